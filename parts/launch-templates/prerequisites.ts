import type { Prerequisite } from '../../contract/part.ts';
import { AUTOSCALER } from '../../lib/cluster-api.ts';
import { annotation, findObject, ofKind, type KubeObject, type ObjectType } from '../../lib/kube.ts';
import { inIam } from '../aws/ec2-prerequisites.ts';
import { MACHINE_POOL } from '../machines/kinds.ts';
import { launchTemplateIn } from './kinds.ts';

/** What the cloud pools of one kind need. */
export function forCloudPools(objects: readonly KubeObject[], kind: ObjectType): Prerequisite[] {
  if (!findObject(objects, kind)) return [];
  const launches = ofKind(objects, kind).flatMap((pool) => launchTemplateIn(pool) ?? []);
  const keys = launches.flatMap(({ rootVolume, nonRootVolumes = [] }) =>
    [rootVolume, ...nonRootVolumes].flatMap((volume) => volume?.encryptionKey ?? []),
  );
  const found: Prerequisite[] = [
    { category: 'feature-gate', text: 'MachinePool on the AWS provider (EXP_MACHINE_POOL=true)' },
    ...keys.map((key) =>
      inIam(`For AWSServiceRoleForAutoScaling: the use of the KMS key ${key}, in that key's policy`),
    ),
  ];
  if (ofKind(objects, MACHINE_POOL).some((pool) => annotation(pool, AUTOSCALER.external)))
    found.push({
      category: 'add-on',
      text: 'In the cluster: the cluster autoscaler with its AWS provider, and a role that may resize Auto Scaling groups',
    });
  return found;
}

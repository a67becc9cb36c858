import type { Prerequisite } from '../../contract/part.ts';
import { findObject, ofKind, specOf, templateSpecOf, type KubeObject } from '../../lib/kube.ts';
import { toV1beta1, V1BETA1 } from './api-versions.ts';
import { CRON_JOB, MACHINE_TEMPLATE, OPENSTACK_CLUSTER } from './kinds.ts';
import { ZONE_MARK } from './layout.ts';
import { policy } from './objects.ts';
import { referenceIn, type ClusterSpec, type MachineSpec, type Param } from './types.ts';

function resources(
  what: string,
  params: (Param | undefined)[],
  category: Prerequisite['category'] = 'cloud',
): Prerequisite[] {
  return params
    .flatMap((value) => referenceIn(value) ?? [])
    .map((name) => ({ category, text: `OpenStack ${what} ${name}` }));
}

function forMachine(machine: MachineSpec): Prerequisite[] {
  const ports = (machine.ports ?? []).filter(({ description }) => description !== ZONE_MARK);
  return [
    ...resources('image', [machine.image], 'image'),
    ...resources('flavor', [{ id: machine.flavor ?? machine.flavorID }]),
    ...resources('key pair', [{ id: machine.sshKeyName }]),
    ...resources('server group', [machine.serverGroup]),
    ...resources('security group', machine.securityGroups ?? []),
    ...resources(
      'network',
      ports.map(({ network }) => network),
    ),
    ...resources(
      'subnet',
      ports.map(({ fixedIPs }) => fixedIPs?.[0]?.subnet),
    ),
  ];
}

export function prerequisites(objects: readonly KubeObject[]): Prerequisite[] {
  const infrastructure = findObject(objects, OPENSTACK_CLUSTER);
  if (!infrastructure) return [];
  const {
    identityRef,
    network,
    subnets = [],
    externalNetwork,
    router,
    controlPlaneEndpoint,
  } = specOf<ClusterSpec>(toV1beta1(infrastructure));
  const machines = ofKind(objects, MACHINE_TEMPLATE).map((template) =>
    templateSpecOf<MachineSpec>(toV1beta1(template)),
  );
  const vip = machines.flatMap(({ ports }) => ports?.[0]?.allowedAddressPairs ?? [])[0]?.ipAddress;
  const secret = `Secret ${infrastructure.metadata.namespace}/${identityRef.name}`;
  const found: Prerequisite[] = [
    {
      category: 'provider',
      text: `OpenStack provider ${infrastructure.apiVersion === V1BETA1 ? '0.14 or later' : '0.15 or later'}, with the OpenStack Resource Controller (ORC)`,
    },
    identityRef.type === 'ClusterIdentity'
      ? {
          category: 'identity',
          text: `OpenStackClusterIdentity ${identityRef.name}, whose Secret has the cloud "${identityRef.cloudName}"`,
        }
      : {
          category: 'secret',
          text: `${secret} with the key clouds.yaml, which has the cloud "${identityRef.cloudName}"`,
        },
    ...resources('network', [network]),
    ...resources('subnet', subnets),
    ...resources('external network', [externalNetwork]),
    ...resources('router', [router]),
    ...machines.flatMap(forMachine),
  ];
  if (policy(objects)) {
    found.push({
      category: 'policy',
      text: 'The zone-ports admission policy, before the cluster. It needs Kubernetes 1.36; on 1.34 and 1.35 take v1beta1, with the MutatingAdmissionPolicy feature gate',
      command: 'kubectl apply -k "$(npm root -g)/capifold/kustomize/zone-ports/v1"',
    });
  }
  if (findObject(objects, CRON_JOB)) {
    found.push({
      category: 'secret',
      text: `${secret}: an application credential in it needs auth_type: v3applicationcredential, for the monitor's CronJob`,
    });
  }
  if (vip && network)
    found.push({
      category: 'cloud',
      text: `The address ${vip}, held by a spare port or outside the subnet's allocation pools`,
    });
  if (!vip && controlPlaneEndpoint && !specOf<ClusterSpec>(toV1beta1(infrastructure)).apiServerLoadBalancer) {
    found.push({
      category: 'cloud',
      text: `A load balancer at ${controlPlaneEndpoint.host}:${controlPlaneEndpoint.port} that registers the control-plane machines itself`,
    });
  }
  return found;
}

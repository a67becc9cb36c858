import type { Prerequisite } from '../../contract/part.ts';
import type { MachineDeploymentSpec } from '../../lib/cluster-api.ts';
import { findObject, ofKind, specOf, templateSpecOf, type KubeObject } from '../../lib/kube.ts';
import { CHART_PROXY } from '../addons/kinds.ts';
import type { HelmChartProxySpec } from '../addons/types.ts';
import { MACHINE_DEPLOYMENT } from '../machine-deployments/kinds.ts';
import { identityPrerequisites, PROVIDER_RELEASE } from './account.ts';
import { EBS_CHART } from './addons.ts';
import { AWS_CLUSTER, MACHINE_TEMPLATE } from './kinds.ts';
import type { ClusterSpec, MachineSpec } from './types.ts';
import { parseZone } from './zones.ts';

function forMachine(machine: MachineSpec, region: string): Prerequisite[] {
  const image = machine.ami?.id ?? `${machine.imageLookupFormat} of the account ${machine.imageLookupOrg}`;
  const groups = machine.additionalSecurityGroups ?? [];
  const resources = [
    machine.sshKeyName && `key pair ${machine.sshKeyName}`,
    ...groups.map(({ id, filters }) => `security group ${id ?? filters?.[0]?.values[0]}`),
  ];
  return [
    { category: 'image', text: `AMI ${image} in ${region}` },
    { category: 'iam', text: `Instance profile ${machine.iamInstanceProfile}` },
    ...resources.flatMap((text): Prerequisite[] =>
      text ? [{ category: 'cloud', text: `EC2 ${text} in ${region}` }] : [],
    ),
  ];
}

function optIn(name: string | undefined): Prerequisite[] {
  const { group, region } = parseZone(name) ?? {};
  if (!group) return [];
  const command = `aws ec2 modify-availability-zone-group --region ${region} --group-name ${group} --opt-in-status opted-in`;
  return [{ category: 'cloud', text: `Opt-in to the zone group ${group}`, command }];
}

export function prerequisites(objects: readonly KubeObject[]): Prerequisite[] {
  const infrastructure = findObject(objects, AWS_CLUSTER);
  if (!infrastructure) return [];
  const { region = '', identityRef, network } = specOf<ClusterSpec>(infrastructure);
  const subnets = network?.subnets ?? [];
  const zones = [
    ...subnets.map(({ availabilityZone }) => availabilityZone),
    ...ofKind(objects, MACHINE_DEPLOYMENT).map(
      (object) => specOf<MachineDeploymentSpec>(object).template.spec.failureDomain,
    ),
  ];
  const found: Prerequisite[] = [
    { category: 'provider', text: PROVIDER_RELEASE },
    {
      category: 'iam',
      text: "The provider's IAM policies, roles and default instance profiles",
      command: 'clusterawsadm bootstrap iam create-cloudformation-stack',
    },
    ...identityPrerequisites(identityRef, infrastructure.metadata.namespace),
    ...zones.flatMap(optIn),
    ...ofKind(objects, MACHINE_TEMPLATE).flatMap((template) => forMachine(templateSpecOf(template), region)),
  ];
  if (network?.vpc?.id && !network.vpc.cidrBlock) {
    found.push({
      category: 'cloud',
      text: `VPC ${network.vpc.id} with its gateways and routes; each public subnet needs a route table of its own`,
    });
  }
  if (
    subnets.some(({ availabilityZone, isPublic }) => isPublic && parseZone(availabilityZone)?.type === 'wavelength')
  ) {
    found.push({
      category: 'iam',
      text: 'For the provider: ec2:CreateCarrierGateway, ec2:DeleteCarrierGateway and ec2:DescribeCarrierGateways',
    });
  }
  if (ofKind(objects, CHART_PROXY).some((proxy) => specOf<HelmChartProxySpec>(proxy).chartName === EBS_CHART)) {
    found.push({
      category: 'iam',
      text: "On the control plane's instance profile: the EBS driver's own policy, since that of clusterawsadm lacks some of its actions",
    });
  }
  return found;
}

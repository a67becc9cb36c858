import { specOf, templateSpecOf, type KubeObject } from '../../lib/kube.ts';
import { FROZEN_TEMPLATE, type Updates } from '../updates.ts';
import { toV1beta1 } from './api-versions.ts';
import { CLUSTER_KIND, TEMPLATE_KIND, type ClusterSpec, type MachineSpec } from './types.ts';

const spec = (object: KubeObject) => specOf<ClusterSpec>(object);
const hasBalancer = (object: KubeObject) => spec(object).apiServerLoadBalancer !== undefined;

export const updates: Updates = {
  imageOf: (template) => templateSpecOf<MachineSpec>(template).image,
  kinds: {
    [CLUSTER_KIND]: {
      normalize: toV1beta1,
      defaulted: {
        'identityRef.type': 'Secret',
        'managedSecurityGroups.allowAllInClusterTraffic': false,
        'apiServerLoadBalancer.enabled': true,
        'bastion.enabled': true,
      },
      written: (object) => [
        'bastion.spec.ports',
        ...(hasBalancer(object) || !spec(object).disableAPIServerFloatingIP ? ['controlPlaneEndpoint'] : []),
      ],
      words: {
        'apiServerLoadBalancer.allowedCIDRs': 'api.allowedCIDRs',
        'apiServerLoadBalancer.monitor': 'health monitor',
        'apiServerLoadBalancer.provider': 'openstack.loadBalancer',
        apiServerLoadBalancer: 'load balancer',
        apiServerPort: 'api.port',
        controlPlaneAvailabilityZones: 'controlPlane.zones',
        controlPlaneEndpoint: 'API endpoint',
        disableAPIServerFloatingIP: 'no floating address',
        'managedSecurityGroups.*': 'firewall rule',
        'managedSubnets.*.cidr': 'network.nodes',
        'managedSubnets.*.dnsNameservers': 'network.dns',
        networkMTU: 'network.mtu',
        subnets: 'subnet',
      },
      rules: [
        { fields: ['identityRef.region'], effect: 'refused' },
        { fields: ['identityRef'], effect: 'in-place' },
        {
          fields: ['bastion'],
          effect: 'refused',
          because: 'a bastion must be disabled in one commit and removed in the next',
          when: (_, before, after) =>
            !('bastion' in spec(after)) &&
            (spec(before) as { bastion?: { enabled?: boolean } }).bastion?.enabled !== false,
        },
        { fields: ['bastion', 'primarySubnet', 'controlPlaneOmitAvailabilityZone'], effect: 'in-place' },
        {
          fields: ['controlPlaneAvailabilityZones'],
          effect: 'in-place',
          because: 'existing machines stay where they are',
        },
        {
          fields: ['managedSecurityGroups'],
          effect: 'in-place',
          when: (_change, _before, after) => spec(after).managedSecurityGroups !== undefined,
        },
        {
          fields: ['apiServerLoadBalancer.allowedCIDRs', 'apiServerLoadBalancer.monitor'],
          effect: 'in-place',
          when: (_, before, after) => hasBalancer(before) && hasBalancer(after),
        },
        { fields: ['managedSubnets.*.dnsNameservers'], effect: 'in-place' },
        { fields: [''], effect: 'refused', because: 'this field of an OpenStackCluster cannot change' },
      ],
    },
    [TEMPLATE_KIND]: {
      normalize: toV1beta1,
      defaulted: {
        'template.spec.identityRef.type': 'Secret',
        'template.spec.rootVolume.availabilityZone.from': 'Name',
        'template.spec.additionalBlockDevices.*.storage.volume.availabilityZone.from': 'Name',
      },
      words: {
        'template.spec.flavorID': 'flavor',
        'template.spec.rootVolume.sizeGiB': 'disk (Gi)',
        'template.spec.rootVolume': 'disk',
        'template.spec.additionalBlockDevices': 'disk',
        'template.spec.ports.*.fixedIPs': 'subnet',
        'template.spec.ports': 'port',
      },
      rules: [FROZEN_TEMPLATE],
    },
  },
};

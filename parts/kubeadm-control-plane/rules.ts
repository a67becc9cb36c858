import { boundsOf } from '../../intent/group.ts';
import { checkFlagsAreSingle, WRITTEN_TWICE } from '../../intent/rules/nodes.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { contains, rangeOf } from '../../lib/cidr.ts';
import type { Path } from '../../lib/paths.ts';
import { BOOTSTRAP_LIMIT, checkFlagLimits, checkLimit, UPSTREAM_LIMIT } from '../kubeadm-bootstrap/rules.ts';
import { COMPONENTS, mountsOf, type ComponentName, type Kubeadm } from './schema.ts';
import { componentFlags } from './setup.ts';

/** What else listens on a control-plane machine. */
const TAKEN_PORTS = [22, 2379, 2380, 2381, 10248, 10249, 10250, 10256, 10257, 10259];

/** Flags that kubeadm derives from another field. */
const DERIVED_FLAGS: Partial<Record<ComponentName, Record<string, string>>> = {
  apiServer: { 'secure-port': 'api.port', 'service-cluster-ip-range': 'network.services' },
  controllerManager: { 'cluster-cidr': 'network.pods', 'service-cluster-ip-range': 'network.services' },
};

export const RULES: Rule<Kubeadm>[] = [
  {
    id: 'control-plane-missing',
    why: 'The control plane has no default machine.',
    fix: 'add controlPlane with its machine',
    cluster({ spec }, report) {
      if (!spec.controlPlane) report('controlPlane', 'controlPlane is missing');
    },
  },
  {
    id: 'control-plane-even',
    why: 'etcd runs on the control plane, and the webhook refuses an even number of members.',
    fix: 'use 1, 3, 5 or 7',
    cluster({ controlPlane }, report) {
      const { replicas } = controlPlane.spec;
      if (typeof replicas === 'number' && replicas % 2 === 0) {
        report('controlPlane.replicas', `the control plane needs an odd number of replicas, not ${replicas}`);
      }
    },
  },
  {
    id: 'control-plane-rollout',
    why: 'The control plane rolls one machine at a time: it adds one first, or with three or more may remove one first.',
    fix: 'set maxSurge to 1',
    cluster({ controlPlane }, report) {
      const { maxSurge } = controlPlane.spec.rollout ?? {};
      if (maxSurge !== undefined && maxSurge !== 0 && maxSurge !== 1) {
        report('controlPlane.rollout.maxSurge', `the control plane's maxSurge must be 0 or 1, not ${maxSurge}`);
      } else if (maxSurge === 0 && boundsOf(controlPlane.size).min < 3) {
        report('controlPlane.rollout.maxSurge', 'maxSurge 0 needs a control plane of at least 3 replicas');
      }
    },
  },
  {
    id: 'range-size',
    why: 'kubeadm takes a pod range from /8 to /24 and a Service range from /12 to /28.',
    fix: 'choose a range of that size',
    cluster(cluster, report) {
      for (const [name, widest, narrowest] of [
        ['pods', 8, 24],
        ['services', 12, 28],
      ] as const) {
        const { prefix } = rangeOf(cluster[name]);
        if (prefix < widest || prefix > narrowest) {
          report(['network', name], `network.${name} must be from /${widest} to /${narrowest}, not /${prefix}`);
        }
      }
    },
  },
  {
    id: 'pod-range-small',
    severity: 'warning',
    why: 'Each node takes a /24 of the pod range, and one that finds none left never becomes ready.',
    fix: 'widen network.pods before the cluster is created',
    cluster(cluster, report) {
      const room = rangeOf(cluster.pods).size / 256;
      const most = cluster.groups.reduce((sum, { size }) => sum + (typeof size === 'number' ? size : size.max), 0);
      if (room >= 1 && most > room)
        report('network.pods', `the pod range has room for ${room} nodes, but the cluster can have ${most}`);
    },
  },
  {
    id: 'api-address',
    why: "The API's address cannot be one of pods or Services, and its port must be free on the control plane.",
    fix: 'choose another one',
    cluster(cluster, report) {
      const { endpoint, apiPort, spec } = cluster;
      const field = spec.api?.vip ? 'api.vip.address' : 'api.endpoint';
      const taken =
        endpoint &&
        /^[\d.]+$/.test(endpoint.host) &&
        [cluster.pods, cluster.services].find((range) => contains(range, endpoint.host));
      if (taken) report(field, `the API's address ${endpoint.host} overlaps the cluster's own range ${taken}`);
      if (TAKEN_PORTS.includes(apiPort)) {
        report(
          spec.api?.port ? 'api.port' : field,
          `the API servers cannot listen on ${apiPort}, which is taken`,
          'set api.port to 6443',
        );
      }
    },
  },
  {
    id: 'component-setting',
    why: 'Some settings are admitted, and then stop a control-plane component from starting or are ignored.',
    fix: 'remove it',
    cluster({ controlPlane, spec }, report) {
      const args = controlPlane.spec.apiServer?.args ?? {};
      const at = (name: string): Path => controlPlane.at('apiServer', 'args', name);
      if ('cloud-provider' in args)
        report(at('cloud-provider'), 'from Kubernetes 1.33 the API server exits on the flag cloud-provider');
      if ('authentication-config' in args && spec.api?.oidc) {
        report(
          at('authentication-config'),
          'the API server refuses authentication-config beside the flags of api.oidc',
        );
      }
      for (const component of COMPONENTS) {
        const paths = new Set<string>();
        for (const [name, { hostPath, mountPath = hostPath }] of mountsOf(controlPlane, component)) {
          if (paths.has(mountPath))
            report(controlPlane.at(component, 'mounts', name), `${component} mounts two volumes at ${mountPath}`);
          paths.add(mountPath);
        }
      }
    },
  },
  {
    ...WRITTEN_TWICE,
    cluster({ controlPlane }, report) {
      for (const name of COMPONENTS)
        checkFlagsAreSingle(name, componentFlags(controlPlane, name), DERIVED_FLAGS[name] ?? {}, report);
    },
  },
  {
    ...BOOTSTRAP_LIMIT,
    cluster({ controlPlane }, report) {
      for (const name of COMPONENTS) {
        const mounts = mountsOf(controlPlane, name).length;
        checkFlagLimits(controlPlane, name, componentFlags(controlPlane, name), report);
        checkLimit(controlPlane.at(name, 'mounts'), `mounts of ${name}`, mounts, UPSTREAM_LIMIT.mounts, report);
      }
    },
  },
];

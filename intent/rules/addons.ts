import { credentialUnder } from '../../lib/credentials.ts';
import { isObject, type Json } from '../../lib/json.ts';
import { DNS_LABEL } from '../../lib/names.ts';
import { dotted, type Path } from '../../lib/paths.ts';
import { minorsAhead } from '../../lib/versions.ts';
import { nearest } from '../../lib/wording.ts';
import type { Report, Rule } from './rule.ts';

export const BUILT_IN_ADDONS = ['cilium', 'calico', 'cloudController', 'csi', 'autoscaler'];
const LONGEST_RELEASE_NAME = 53;
const FIRST_CALICO_WITHOUT_CRDS = 'v3.32.0';

function findCredentials(value: Json | undefined, path: Path, report: Report): void {
  if (typeof value === 'string') {
    const credential = credentialUnder(String(path.at(-1)), value);
    if (credential) report(path, `${dotted(path)} holds ${credential}`);
  } else if (Array.isArray(value)) value.forEach((item, index) => findCredentials(item, [...path, index], report));
  else if (isObject(value)) for (const key in value) findCredentials(value[key], [...path, key], report);
}

function checkAutoscalerValues(values: Json, report: Report): void {
  const at = ['addons', 'autoscaler', 'values'];
  const isFlat = (map: Json | undefined) => isObject(map) && Object.values(map).every((v) => typeof v !== 'object');
  for (const [key, value] of Object.entries(values ?? {}) as [string, Json][]) {
    const isImage =
      isObject(value) && Object.keys(value).join() === 'repository' && typeof value.repository === 'string';
    if (key === 'extraArgs' ? isFlat(value) : key === 'image' && isImage) continue;
    report(
      [...at, key],
      `the autoscaler is no chart, and takes only the values extraArgs and image.repository`,
      'change the rest with a patch on its Deployment',
    );
  }
}

export const ADDON_RULES: Rule[] = [
  {
    id: 'addon-chart',
    why: 'An add-on is one of the built-in five, or a chart with its repository under a name that Helm takes.',
    fix: 'give repo and chart',
    cluster({ spec }, report) {
      for (const [name, addon] of Object.entries(spec.addons ?? {})) {
        const at = ['addons', name];
        if (addon.resourceSet && name !== 'cloudController' && name !== 'csi') {
          report([...at, 'resourceSet'], 'only cloudController and csi take a resourceSet', 'remove it');
        }
        if (BUILT_IN_ADDONS.includes(name)) continue;
        const meant = nearest(name, BUILT_IN_ADDONS);
        if (!addon.repo || !addon.chart) {
          report(
            at,
            `the add-on ${name} is not built in, and lacks ${addon.repo ? 'chart' : 'repo'}`,
            meant && `did you mean ${meant}? Otherwise give repo and chart`,
          );
        } else if (!DNS_LABEL.test(name) || name.length > LONGEST_RELEASE_NAME) {
          report(
            at,
            `${name} cannot name a Helm release`,
            `use at most ${LONGEST_RELEASE_NAME} lower-case letters, digits and hyphens`,
          );
        }
      }
    },
  },
  {
    id: 'addon-cni',
    why: '`network.cni` decides the firewall rules, so it must name the CNI that is installed.',
    fix: 'set network.cni',
    cluster(cluster, report) {
      for (const cni of ['cilium', 'calico'] as const) {
        if (cluster.addon(cni) && !cluster.cnis.includes(cni)) {
          const fix = `set network.cni to ${cni}, or to [cilium, calico] during a migration`;
          report(
            ['addons', cni],
            `the add-on ${cni} is installed, but network.cni is ${cluster.cnis.join(' and ')}`,
            fix,
          );
        }
      }
      const calico = cluster.addon('calico');
      if (calico && minorsAhead(calico.version, FIRST_CALICO_WITHOUT_CRDS) >= 0) {
        report(
          'addons.calico.version',
          'from 3.32, the chart of Calico no longer installs its CRDs',
          'use a 3.31 release',
        );
      }
    },
  },
  {
    id: 'addon-autoscaler',
    why: 'The autoscaler runs as a Deployment on the management cluster, not as a chart.',
    fix: 'remove it',
    cluster(cluster, report) {
      const addon = cluster.addon('autoscaler');
      if (!addon) return;
      for (const field of ['repo', 'chart', 'namespace'] as const) {
        if (addon[field]) report(['addons', 'autoscaler', field], `the autoscaler is no chart, and has no ${field}`);
      }
      if (!/^v?1\./.test(addon.version) || addon.version.includes('+')) {
        const message = `the autoscaler's version is the tag of its image, which ${addon.version} is not`;
        report(
          'addons.autoscaler.version',
          message,
          `use the release for Kubernetes ${cluster.version.replace(/\.\d+$/, '')}`,
        );
      }
      checkAutoscalerValues(addon.values ?? {}, report);
    },
  },
  {
    id: 'credential-in-values',
    why: 'Intents and manifests live in Git, so they may only refer to Secrets.',
    fix: 'keep it in a Secret and name that; most charts have a value such as existingSecret',
    cluster({ spec }, report) {
      for (const [name, { values }] of Object.entries(spec.addons ?? {}))
        findCredentials(values, ['addons', name, 'values'], report);
      spec.patches?.forEach((patch, index) => findCredentials(patch, ['patches', index], report));
    },
  },
  {
    id: 'patch-form',
    why: 'A patch has one of `merge` and `json`, and each operation has the members that RFC 6902 gives it.',
    fix: 'give either merge or json',
    cluster({ spec }, report) {
      spec.patches?.forEach(({ merge, json }, index) => {
        if (!merge === !json)
          report(['patches', index], `the patch has ${merge ? 'both merge and json' : 'neither merge nor json'}`);
        json?.forEach((operation, position) => {
          const needs = {
            value: ['add', 'replace', 'test'].includes(operation.op),
            from: ['move', 'copy'].includes(operation.op),
          };
          for (const member of ['value', 'from'] as const) {
            if (needs[member] === member in operation) continue;
            const verb = needs[member] ? 'needs' : 'takes no';
            report(
              ['patches', index, 'json', position],
              `the operation ${operation.op} ${verb} ${member}`,
              `${needs[member] ? 'add' : 'remove'} ${member}`,
            );
          }
        });
      });
    },
  },
];

import { builtInAddons } from '../../intent/dialect.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import type { Addon } from '../../intent/schema/addons.ts';
import { SCHEMA_RULES } from '../../intent/schema/issues.ts';
import {
  checkForgottenSwitch,
  checkPlaceholders,
  FORGOTTEN_SWITCH,
  namesOf,
  UNKNOWN_PLACEHOLDER,
} from '../../intent/substitution.ts';
import { sortedEntries } from '../../lib/collections.ts';
import { DNS_LABEL } from '../../lib/names.ts';
import { valueAt, type Path } from '../../lib/paths.ts';
import { minorOf, withV } from '../../lib/versions.ts';
import { nearest } from '../../lib/wording.ts';
import { namesInValues } from './values.ts';

const LONGEST_RELEASE_NAME = 53;
const CHART_FIELDS = ['version', 'values', 'repo', 'chart', 'namespace'] as const;

/** For the map of add-ons at this path. */
export const versionMapRule = (at: Path): Rule => ({
  id: 'addon-version',
  why: "An add-on's map of versions needs one entry for the cluster's minor release.",
  fix: 'add the release to the map',
  cluster(cluster, report) {
    const addons = valueAt(cluster.spec, at) as Record<string, Pick<Addon, 'version'>> | undefined;
    for (const [name, { version }] of sortedEntries(addons)) {
      if (typeof version !== 'object') continue;
      const minor = minorOf(cluster.version);
      const count = Object.keys(version).filter((key) => withV(key) === minor).length;
      const message = `the version of ${name} has ${count ? 'two entries' : 'no entry'} for ${minor}`;
      if (count !== 1) report([...at, name, 'version'], message, count ? 'remove one' : `add ${minor} to the map`);
    }
  },
});

export const RULES: Rule[] = [
  {
    ...SCHEMA_RULES.missing,
    cluster({ spec }, report) {
      for (const [name, { version, manifests }] of sortedEntries(spec.addons)) {
        if (version === undefined && !manifests)
          report(
            ['addons', name, 'version'],
            `addons.${name}.version is missing`,
            'add version: an exact version of three numbers, as text',
          );
      }
    },
  },
  versionMapRule(['addons']),
  {
    ...UNKNOWN_PLACEHOLDER,
    cluster(cluster, report) {
      for (const [name, { substitute, values, manifests }] of sortedEntries(cluster.spec.addons)) {
        if (!substitute) continue;
        const names = name === 'autoscaler' ? namesOf(cluster) : namesInValues(cluster);
        checkPlaceholders(values, ['addons', name, 'values'], names, report);
        checkPlaceholders(manifests, ['addons', name, 'manifests'], namesOf(cluster), report);
      }
    },
  },
  {
    ...FORGOTTEN_SWITCH,
    cluster({ spec }, report) {
      for (const [name, { substitute, values, manifests }] of sortedEntries(spec.addons))
        if (substitute === undefined) checkForgottenSwitch({ values, manifests }, ['addons', name], report);
    },
  },
  {
    id: 'addon-chart',
    why: 'An add-on is one of the built-in five, a chart with its repository under a name that Helm takes, or manifests.',
    fix: 'give repo and chart',
    cluster({ spec, dialect }, report) {
      const builtIn = builtInAddons(dialect);
      for (const [name, addon] of Object.entries(spec.addons ?? {})) {
        const at = ['addons', name];
        if (addon.resourceSet && name !== 'cloudController' && name !== 'csi') {
          report([...at, 'resourceSet'], 'only cloudController and csi take a resourceSet', 'remove it');
        }
        if (addon.manifests) {
          if (builtIn.includes(name))
            report([...at, 'manifests'], `${name} is built in, and takes no manifests`, 'give the add-on another name');
          for (const field of CHART_FIELDS.filter((each) => addon[each] !== undefined))
            report(
              [...at, field],
              `the add-on ${name} has manifests in place of a chart, and so no ${field}`,
              'remove it',
            );
        }
        if (builtIn.includes(name) || addon.manifests) continue;
        const meant = nearest(name, builtIn);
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
];

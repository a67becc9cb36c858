import { builtInAddons } from '../../intent/dialect.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { DNS_LABEL } from '../../lib/names.ts';
import { nearest } from '../../lib/wording.ts';

const LONGEST_RELEASE_NAME = 53;
export const RULES: Rule[] = [
  {
    id: 'addon-chart',
    why: 'An add-on is one of the built-in five, or a chart with its repository under a name that Helm takes.',
    fix: 'give repo and chart',
    cluster({ spec, dialect }, report) {
      const builtIn = builtInAddons(dialect);
      for (const [name, addon] of Object.entries(spec.addons ?? {})) {
        const at = ['addons', name];
        if (addon.resourceSet && name !== 'cloudController' && name !== 'csi') {
          report([...at, 'resourceSet'], 'only cloudController and csi take a resourceSet', 'remove it');
        }
        if (builtIn.includes(name)) continue;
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

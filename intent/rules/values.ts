import { credentialUnder } from '../../lib/credentials.ts';
import { isObject, type Json } from '../../lib/json.ts';
import { dotted, type Path } from '../../lib/paths.ts';
import type { Report, Rule } from './rule.ts';

function findCredentials(value: Json | undefined, path: Path, report: Report): void {
  if (typeof value === 'string') {
    const credential = credentialUnder(String(path.at(-1)), value);
    if (credential) report(path, `${dotted(path)} holds ${credential}`);
  } else if (Array.isArray(value)) value.forEach((item, index) => findCredentials(item, [...path, index], report));
  else if (isObject(value)) for (const key in value) findCredentials(value[key], [...path, key], report);
}

/** Rules on what the schema leaves free: add-on values and patches. */
export const VALUE_RULES: Rule[] = [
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

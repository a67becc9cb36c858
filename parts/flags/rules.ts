import { Group } from '../../intent/group.ts';
import type { Report, Rule } from '../../intent/rules/rule.ts';
import type { Fields } from '../../intent/schema/own-fields.ts';
import type { RuleInfo } from '../../lib/diagnostics.ts';
import type { KubeObject } from '../../lib/kube.ts';
import { show } from '../../lib/wording.ts';
import { CommandLine, isBoolean, isFalse } from './command-line.ts';
import { checkedMinor, KNOWN } from './known.ts';
import { checkPairs } from './pairs.ts';
import { expectedOf } from './values.ts';

export interface FlagRule extends RuleInfo {
  check(line: CommandLine, report: Report, group: Group): void;
}

const titleOf = ({ program }: CommandLine, minor: number) =>
  `${program} ${program === 'etcd' ? 'of Kubernetes ' : ''}1.${minor}`;

/** For a check that needs the tables. It passes a release that they lack. */
const byTables =
  (check: (line: CommandLine, minor: number, report: Report) => void) => (line: CommandLine, report: Report) => {
    const minor = checkedMinor(line.version);
    if (minor !== undefined) check(line, minor, report);
  };

function checkGate(line: CommandLine, entry: string, minor: number, report: Report): void {
  // Only the API server, the controller manager and the scheduler take a component before the name.
  const [gate = '', value = ''] = entry
    .replace(line.program === 'kubelet' ? '' : /^\s*kube:/, '')
    .split('=')
    .map((side) => side.trim());
  const [at, lock] = [line.at('feature-gates'), KNOWN.gates.detailOf(gate, minor)];
  if (lock === undefined)
    report(at, `${titleOf(line, minor)} has no feature gate ${gate}`, KNOWN.gates.advice(gate, minor));
  else if (!isBoolean(value)) report(at, `the feature gate ${gate} must be true or false`, `write ${gate}=true`);
  else if (lock === String(isFalse(value)))
    report(at, `in Kubernetes 1.${minor} the feature gate ${gate} is locked to ${lock}`, 'remove it');
}

/** What a program itself refuses. */
const FLAG_RULES: FlagRule[] = [
  {
    id: 'flag-unknown',
    waivable: true,
    why: 'A program exits on a flag that its release lacks. A release that is newer than capifold is not checked.',
    fix: 'correct or remove the flag',
    check: byTables((line, minor, report) => {
      const known = KNOWN.flags[line.program];
      for (const name of line.names) {
        if (known.detailOf(name, minor) === undefined)
          report(line.at(name), `${titleOf(line, minor)} has no flag ${name}`, known.advice(name, minor));
      }
    }),
  },
  {
    id: 'feature-gate',
    waivable: true,
    why: 'A program exits on a feature gate that its release lacks, or that is locked to the other value.',
    fix: 'correct or remove the gate',
    check: byTables((line, minor, report) => {
      if (line.program !== 'etcd')
        for (const entry of line.list('feature-gates') ?? []) checkGate(line, entry, minor, report);
    }),
  },
  {
    id: 'admission-plugin-unknown',
    waivable: true,
    why: 'The API server exits on an admission plugin that its release lacks.',
    fix: 'correct or remove the name',
    check: byTables((line, minor, report) => {
      for (const flag of ['enable-admission-plugins', 'disable-admission-plugins']) {
        for (const plugin of line.list(flag) ?? []) {
          if (KNOWN.plugins.detailOf(plugin, minor) !== undefined) continue;
          report(
            line.at(flag),
            `${titleOf(line, minor)} has no admission plugin ${show(plugin)}`,
            KNOWN.plugins.advice(plugin.trim(), minor),
          );
        }
      }
    }),
  },
  {
    id: 'flag-value',
    waivable: true,
    why: 'A program exits on a value that it cannot read.',
    fix: 'correct the value',
    check: byTables((line, minor, report) => {
      const { program } = line;
      for (const name of line.names) {
        const [kind, value] = [KNOWN.flags[program].detailOf(name, minor), line.text(name)];
        const expected = kind !== undefined && value !== undefined && expectedOf(program, name, kind, value);
        if (expected) report(line.at(name), `the ${program} flag ${name} must be ${expected}, not ${show(value)}`);
      }
      const flag = program === 'etcd' ? 'cipher-suites' : 'tls-cipher-suites';
      for (const suite of line.list(flag) ?? []) {
        if (KNOWN.ciphers.detailOf(suite, minor) === undefined)
          report(
            line.at(flag),
            `${program} has no cipher suite ${show(suite)}`,
            KNOWN.ciphers.advice(suite.trim(), minor),
          );
      }
    }),
  },
  {
    id: 'flag-pair',
    waivable: true,
    why: 'A program exits on a flag that needs another, or that contradicts one.',
    fix: 'make the flags agree',
    check: checkPairs,
  },
];

/** Where a part finds the command lines that it sets up: in the intent, and in an object after patches. */
export interface Lines<F extends Fields> {
  of(group: Group<F>): CommandLine[];
  in(object: KubeObject, group: Group<F>): CommandLine[];
}

export function flagRules<F extends Fields>(lines: Lines<F>, further: FlagRule[]): Rule<F>[] {
  return [...FLAG_RULES, ...further].map(({ check, ...info }) => ({
    ...info,
    group(group, report) {
      for (const line of lines.of(group)) check(line, report, group);
    },
    patched(object, report, _, cluster) {
      const group = cluster.groupOf(object);
      if (group) for (const line of lines.in(object, group)) check(line, report, group);
    },
  }));
}

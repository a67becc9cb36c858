import type { Registry } from '../contract/registry.ts';
import { INPUT_RULES } from '../intent/input-rules.ts';
import { COMMON_RULES } from '../intent/rules/index.ts';
import { SCHEMA_RULES } from '../intent/schema/issues.ts';
import type { RuleInfo } from '../lib/diagnostics.ts';
import { YAML_RULES } from '../lib/yaml/rules.ts';
import { STAGE_RULES } from './stage-rules.ts';

/** Every rule, by the part of the input that it is about. */
export const catalogueOf = ({ providers }: Registry): [section: string, rules: readonly RuleInfo[]][] => [
  ['Files and documents', [YAML_RULES, SCHEMA_RULES, INPUT_RULES].flatMap((rules): RuleInfo[] => Object.values(rules))],
  ['Every provider', COMMON_RULES],
  ...providers.map(({ title, rules }): [string, readonly RuleInfo[]] => [title, rules]),
  ['Patches and output', Object.values(STAGE_RULES)],
];

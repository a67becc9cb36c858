import type { Part } from '../../contract/part.ts';
import { CHART_PROXY, RESOURCE_SET } from './kinds.ts';
import { prerequisites } from './prerequisites.ts';
import { RULES } from './rules.ts';

/** Charts, which every cluster can have. Each built-in add-on is listed by the part that can install it. */
export const addonsPart: Part = {
  title: 'add-ons',
  honours: ['addons.*.version', 'addons.*.values', 'addons.*.repo', 'addons.*.chart', 'addons.*.namespace'],
  rules: RULES,
  kinds: [CHART_PROXY, RESOURCE_SET],
  prerequisites,
};

import type { Part } from '../../contract/part.ts';
import { CHART_PROXY, CONFIG_MAP, RESOURCE_SET } from './kinds.ts';
import { MANIFEST_RULES, MANIFESTS_REVIEW } from './manifests.ts';
import { prerequisites } from './prerequisites.ts';
import { RULES } from './rules.ts';
import { CLASSES_REVIEW } from './storage-classes.ts';

/** Charts and manifests, which every cluster can have. Each built-in add-on is listed by the part that can install it. */
export const addonsPart: Part = {
  title: 'add-ons',
  honours: [
    'addons.*.version',
    'addons.*.values',
    'addons.*.repo',
    'addons.*.chart',
    'addons.*.namespace',
    'addons.*.manifests',
    'addons.*.substitute',
  ],
  rules: [...RULES, ...MANIFEST_RULES],
  reviews: [MANIFESTS_REVIEW, CLASSES_REVIEW],
  kinds: [CHART_PROXY, RESOURCE_SET, CONFIG_MAP],
  prerequisites,
};

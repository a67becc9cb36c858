import type { RuleInfo } from '../diagnostics.ts';

export const YAML_RULES = {
  unreadable: {
    id: 'file-unreadable',
    why: 'A file that cannot be read may hold a cluster, and leaving a cluster out would delete it.',
    fix: 'save the file as UTF-8 text that this user can read, or move it away',
  },
  syntax: {
    id: 'yaml-syntax',
    why: 'The text is not valid YAML, or uses a feature that Kubernetes tools do not share.',
    fix: 'correct the YAML at this place or just above it',
  },
  duplicateKey: {
    id: 'yaml-duplicate-key',
    why: 'Of two equal keys, most readers silently keep one.',
    fix: 'rename or remove one of the two',
  },
  limit: {
    id: 'yaml-limit',
    why: 'Size, nesting and alias expansion are limited, so that no file can exhaust the machine.',
    fix: 'split the file, and share values through profiles',
  },
  ambiguous: {
    id: 'yaml-ambiguous',
    why: 'YAML readers disagree on unquoted values such as `0644`, `1.30` and `yes`.',
    fix: 'quote the value if it is text',
  },
} satisfies Record<string, RuleInfo>;

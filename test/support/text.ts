import fc from 'fast-check';

/** Strings that some YAML reader takes for something else, and random ones. */
export const awkwardText = fc.oneof(
  fc.constantFrom(
    ...'yes No y N on OFF ~ null 0644 0o14 0X1F 0B1 1_000 1e3 12:30 2024-01-01 .inf -.5 << = a: --- ...'.split(' '),
  ),
  fc.constantFrom(
    'a: b',
    'a #b',
    '- a',
    ' a\nb',
    'a\n\n',
    'a \nb',
    '---\n',
    'a\n---\nb',
    '\u0085',
    '\u2028',
    'k'.repeat(1100),
  ),
  fc.string(),
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...'a \n:#-|\'"') }),
);

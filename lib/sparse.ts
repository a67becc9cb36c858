import { equal, type Json } from './json.ts';

// Objects and intents say only what they must. These give `undefined` for whatever can be left out.

/** Cluster API v1beta2 refuses empty lists and maps, so builders leave them out. */
export function nonEmpty<T extends object>(value: T | undefined): T | undefined {
  for (const key in value) if (value[key] !== undefined) return value;
  return undefined;
}

/** A value, unless it is the one that would apply anyway. */
export function unless<T extends Json | undefined>(implied: Json | undefined, value: T): T | undefined {
  return equal(value, implied) ? undefined : value;
}

/** The value that all have, if they have the same. */
export function shared<T extends Json | undefined>(values: readonly T[]): T | undefined {
  return values.every((value) => equal(value, values[0])) ? values[0] : undefined;
}

import type { FieldChange } from '../contract/updates.ts';
import { own, sortedSet } from '../lib/collections.ts';
import { equal, isObject, type Json, type JsonObject } from '../lib/json.ts';
import { isAt, isWithin, type Path } from '../lib/paths.ts';

export const LIST_KEYS = ['id', 'name', 'path', 'description'];

export interface DiffOptions {
  defaulted?: Readonly<Record<string, Json>>;
  written?: readonly string[];
}

/** The entries of a list by the member that tells them apart, if they have one. */
function keyed(list: Json[], key: string): JsonObject | undefined {
  const entries = list.flatMap((entry) =>
    isObject(entry) && typeof entry[key] === 'string' ? [[entry[key], entry] as const] : [],
  );
  const map = Object.fromEntries(entries);
  return Object.keys(map).length === list.length ? map : undefined;
}

/** The fields in which two specs differ, leaving out what the server and controllers put into the older one. */
export function diffSpecs(
  before: Json | undefined,
  after: Json | undefined,
  { defaulted = {}, written = [] }: DiffOptions,
): FieldChange[] {
  const changes: FieldChange[] = [];
  const defaults = Object.entries(defaulted);
  const defaultAt = (path: Path) => defaults.find(([pattern]) => isAt(path, pattern))?.[1];

  const compareLists = (a: Json[], b: Json[], path: Path): boolean => {
    for (const key of LIST_KEYS) {
      const [left, right] = [keyed(a, key), keyed(b, key)];
      if (!left || !right) continue;
      const count = changes.length;
      for (const name of new Set([...Object.keys(left), ...Object.keys(right)])) {
        const [old, next] = [own(left, name), own(right, name)];
        if (old && next) compare(old, next, [...path, name]);
        else changes.push({ path: [...path, name], before: old, after: next });
      }
      const isReordered = changes.length === count && !equal(Object.keys(left), Object.keys(right));
      // The server keeps the entries of a list that controllers write into in an order of its own.
      if (isReordered && !written.some((pattern) => pattern.startsWith(`${path.join('.')}.*`)))
        changes.push({ path, before: a, after: b });
      return true;
    }
    if (a.length !== b.length || !a.every(isObject)) return false;
    a.forEach((entry, index) => compare(entry, b[index], [...path, index]));
    return true;
  };

  const compare = (given: Json | undefined, wanted: Json | undefined, path: Path): void => {
    if (equal(given, wanted)) return;
    if ((wanted ?? undefined) === undefined && written.some((pattern) => isWithin(path, pattern))) return;
    // The server drops a null, as if it were absent.
    const [a, b] = [given ?? defaultAt(path), wanted ?? defaultAt(path)];
    if (equal(a, b)) return;
    const [left, right] = [a ?? (Array.isArray(b) ? [] : {}), b ?? (Array.isArray(a) ? [] : {})];
    if (isObject(left) && isObject(right) && !equal(left, right)) {
      for (const key of sortedSet([...Object.keys(left), ...Object.keys(right)]))
        compare(own(left, key), own(right, key), [...path, key]);
    } else if (!(
      Array.isArray(left) &&
      Array.isArray(right) &&
      !equal(left, right) &&
      compareLists(left, right, path)
    )) {
      changes.push({ path, before: a, after: b });
    }
  };

  compare(before ?? {}, after ?? {}, []);
  return changes;
}

export type Json = string | number | boolean | null | Json[] | JsonObject;

/** A member that is `undefined` counts as absent everywhere. */
export interface JsonObject {
  [key: string]: Json | undefined;
}

export type Path = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Code-unit order, which unlike `localeCompare` is the same on every machine. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function sortedSet(values: Iterable<string> = []): string[] {
  return [...new Set(values)].sort();
}

export function sortedEntries<T>(record: Readonly<Record<string, T>> = {}): [string, T][] {
  return Object.entries(record).sort(([a], [b]) => byText(a, b));
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function toList<T>(value: T | T[] | undefined): T[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

/** Looks a user's word up in a table, where `constructor` must find nothing. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Cluster API v1beta2 refuses empty lists and maps, so builders leave them out. */
export function nonEmpty<T extends object>(value: T | undefined): T | undefined {
  for (const key in value) if (value[key] !== undefined) return value;
  return undefined;
}

/** A deep copy without `undefined` members. */
export function copy<T extends Json | undefined>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copy) as T;
  const object: JsonObject = value;
  const result: JsonObject = {};
  for (const key in object) {
    const member = object[key];
    if (member !== undefined && key !== '__proto__') result[key] = copy(member);
  }
  return result as T;
}

/** JSON with sorted keys and no white space. Content hashes rest on it, so it can never change. */
export function canonical(value: Json | undefined): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  let members = '';
  for (const key of Object.keys(value).sort()) {
    const member = value[key];
    if (member !== undefined) members += `${members && ','}${JSON.stringify(key)}:${canonical(member)}`;
  }
  return `{${members}}`;
}

export function equal(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => equal(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  for (const key in a) if (!equal(a[key], own(b, key))) return false;
  for (const key in b) if (b[key] !== undefined && own(a, key) === undefined) return false;
  return true;
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const step of path) {
    if (Array.isArray(value)) value = value[Number(step)];
    else if (isObject(value)) value = own(value, String(step));
    else return undefined;
  }
  return value;
}

/** Every path that exists under `root` and fits a dotted pattern, in which `*` is any key or index. */
export function matchingPaths(root: Json | undefined, pattern: string): Path[] {
  const found: Path[] = [];
  const steps = pattern.split('.');
  const descend = (value: Json | undefined, path: Path): void => {
    const step = steps[path.length];
    if (value === undefined) return;
    if (step === undefined) found.push(path);
    else if (typeof value === 'object' && value !== null) {
      for (const key of step === '*' ? Object.keys(value) : [step]) {
        const member = valueAt(value, [key]);
        if (member !== undefined) descend(member, [...path, Array.isArray(value) ? Number(key) : key]);
      }
    }
  };
  descend(root, []);
  return found;
}

/** Whether a path is the place that a dotted pattern names, or lies below it. */
export function isWithin(path: Path, pattern: string): boolean {
  return pattern.split('.').every((step, i) => i < path.length && (step === '*' || step === String(path[i])));
}

export function removeAt(root: Json, path: Path): void {
  const parent = valueAt(root, path.slice(0, -1));
  if (isObject(parent)) Reflect.deleteProperty(parent, String(path.at(-1)));
}

export function dotted(path: Path): string {
  return path.map((step, i) => (typeof step === 'number' ? `[${step}]` : i ? `.${step}` : step)).join('');
}

export function toPointer(path: Path): string {
  return path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

export function fromPointer(pointer: string): string[] {
  const steps = pointer.split('/').slice(1);
  return steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function someText(value: Json | undefined, test: (text: string) => boolean): boolean {
  if (typeof value === 'string') return test(value);
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value)) return value.some((item) => someText(item, test));
  for (const key in value) if (test(key) || someText(value[key], test)) return true;
  return false;
}

/** RFC 7386: maps merge by key, a null deletes, and everything else replaces. */
export function mergePatch(target: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return copy(patch);
  const merged: JsonObject = isObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) Reflect.deleteProperty(merged, key);
    else if (value !== undefined) merged[key] = mergePatch(own(merged, key), value);
  }
  return merged;
}

export function setAt(root: JsonObject, path: Path, value: Json): void {
  let parent = root;
  for (const step of path.slice(0, -1)) {
    const child = own(parent, String(step));
    parent = isObject(child) ? child : (parent[step] = {});
  }
  parent[String(path.at(-1))] = value;
}

/** The value that all have, if they have the same. */
export function shared<T extends Json | undefined>(values: readonly T[]): T | undefined {
  return values.every((value) => equal(value, values[0])) ? values[0] : undefined;
}

/** A value, unless it is the one that would apply anyway. */
export function unless<T extends Json | undefined>(implied: Json | undefined, value: T): T | undefined {
  return equal(value, implied) ? undefined : value;
}

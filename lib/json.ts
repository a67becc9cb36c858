import { own } from './collections.ts';

export type Json = string | number | boolean | null | Json[] | JsonObject;

/** A member that is `undefined` counts as absent everywhere. */
export interface JsonObject {
  [key: string]: Json | undefined;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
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

export function someText(value: Json | undefined, test: (text: string) => boolean): boolean {
  if (typeof value === 'string') return test(value);
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value)) return value.some((item) => someText(item, test));
  for (const key in value) if (test(key) || someText(value[key], test)) return true;
  return false;
}

type Steps = readonly (string | number)[];
type Visit = (text: string, path: Steps) => void;

export function eachText(value: Json | undefined, path: Steps, onValue: Visit, onKey?: Visit): void {
  if (typeof value === 'string') onValue(value, path);
  else if (Array.isArray(value)) value.forEach((item, index) => eachText(item, [...path, index], onValue, onKey));
  else if (isObject(value)) {
    for (const key in value) {
      onKey?.(key, [...path, key]);
      eachText(value[key], [...path, key], onValue, onKey);
    }
  }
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

export function merged(base: JsonObject, over: JsonObject): JsonObject {
  return mergePatch(base, over) as JsonObject;
}

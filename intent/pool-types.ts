import { memoized, sortedSet } from '../lib/collections.ts';
import { isObject, type JsonObject } from '../lib/json.ts';
import { dotted, removeAt, stepsOf, valueAt, withParents } from '../lib/paths.ts';
import { honouredBy, type Dialect, type DialectPart, type PoolPart } from './dialect.ts';
import { INPUT_RULES } from './input-rules.ts';
import type { Mistake } from './schema/issues.ts';

// A provider's schema has the fields of all its types of pool, so it cannot refuse one that this pool's type lacks.

const IN_A_POOL = 'pools.*.';

const addedBy = (part: DialectPart | undefined) => Object.keys(part?.fields?.at('pools.*') ?? {});

function fieldsOf(part: PoolPart): string[] {
  const honoured = honouredBy(part).flatMap((field) =>
    field.startsWith(IN_A_POOL) ? field.slice(IN_A_POOL.length) : [],
  );
  return [...honoured, ...addedBy(part)].flatMap(withParents);
}

/** For each type of pool, the fields that only others have, with a map before its members. */
export const lackingFields = memoized(({ pools, roles }: Dialect) => {
  const lackedBy = (part: PoolPart) => {
    const offered = [...pools.flatMap(fieldsOf), ...(part.takes ? addedBy(roles.infrastructure) : [])];
    const own = [...fieldsOf(part), ...(part.takes ?? [])];
    return sortedSet(offered).filter((field) => !own.includes(field));
  };
  return new Map(pools.map((part) => [part, lackedBy(part)]));
});

/** Removes each field that the type of its pool gives no effect. */
export function takeForeignPoolFields(spec: JsonObject, dialect: Dialect): Mistake[] {
  const { pools } = dialect;
  if (pools.length === 1 || !isObject(spec.pools)) return [];
  return Object.entries(spec.pools).flatMap(([name, pool]) => {
    const part = pools.find(({ type }) => type === (valueAt(pool, ['type']) ?? pools[0].type));
    if (!part) return [];
    return (lackingFields(dialect).get(part) ?? []).flatMap((field): Mistake[] => {
      const path = ['pools', name, ...stepsOf(field)];
      if (valueAt(spec, path) === undefined) return [];
      removeAt(spec, path);
      const others = pools.filter((other) => !lackingFields(dialect).get(other)?.includes(field));
      const types = others.map(({ type }) => type).join(' or ');
      const reason = withParents(field)
        .map((each) => part.whyNot?.[each] ?? part.whyNot?.[`${each}.*`])
        .findLast(Boolean);
      const message = `${dotted(path)} is not available on a pool of the type ${part.type}${reason ? `: ${reason}` : ''}`;
      const fix = `keep it to pools of the type ${types}`;
      return [{ rule: INPUT_RULES.unavailable, path, part: 'key', message, fix }];
    });
  });
}

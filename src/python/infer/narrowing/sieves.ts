/** Finding the few members of a wide union that a test concerns, so that a test for each member does not visit them all. */

import { type CacheKey, remember, untilNextChange } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { step } from '../../program/query.js';
import { instanceOf } from '../../types/construct.js';
import { isLiteral } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { mapUnion, membersOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { headerOf } from '../classes/header.js';
import { type Narrower, narrowEach } from './alternatives.js';

/** A test concerns the members that have one of the keys that it wants, and those that have no keys. */
export interface Sieve {
  /** Sieves of one family give each member the same keys. */
  family(): CacheKey;
  keysOf(member: Type): readonly unknown[] | undefined;
  wanted(): readonly unknown[] | undefined;
}

const WIDE_UNION = 16;

export function isWideUnion(type: Type): boolean {
  return type.kind === 'union' && type.args.length >= WIDE_UNION;
}

/** A test for some classes concerns their subclasses and their bases. */
export function sieveOfClasses(engine: Engine, instances: readonly Type[]): Sieve {
  const lineOf = (type: Type): readonly InstanceType[] | undefined => {
    const header = type.kind === 'instance' ? headerOf(engine, type.of) : undefined;
    return header && !header.isProtocol && !header.isTypedDict && !header.hasUnknownBase ? header.mro : undefined;
  };
  // A class's handle stands for all that derives from it, and its instance for the class alone.
  return {
    family: () => 'classes',
    keysOf(member) {
      const line = lineOf(member);
      return line && [instanceOf(engine, line[0]!.of), ...line.map(({ of }) => of)];
    },
    wanted() {
      const lines = instances.map(lineOf);
      if (!lines.every((line) => line !== undefined)) return undefined;
      return lines.flatMap((line) => [line[0]!.of, ...line.map(({ of }) => instanceOf(engine, of))]);
    },
  };
}

/** A comparison with some literals does not concern the other literals of their class. */
export function sieveOfValues(engine: Engine, values: readonly Type[]): Sieve {
  const [first] = values;
  const cls = first?.kind === 'instance' ? first.of : undefined;
  const isOfClass = (type: Type): boolean => type.of === cls && isLiteral(type);
  return {
    family: () => (cls ? instanceOf(engine, cls) : ''),
    keysOf: (member) => (isOfClass(member) ? [member.detail] : undefined),
    wanted: () => (values.every(isOfClass) ? values.map(({ detail }) => detail) : undefined),
  };
}

/** For a test that passes: `type`, perhaps without members that the test does not concern. */
export function sifted(engine: Engine, type: Type, sieve: Sieve): Type {
  const whole = unfold(engine, type);
  const concerned = concernedIn(engine, whole, sieve);
  return concerned ? mapUnion(engine, whole, (member) => (concerned.has(member) ? member : undefined)) : type;
}

/** For a test that fails: `narrowEach`, where `narrow` would keep the members that the test does not concern. */
export function narrowConcerned(engine: Engine, type: Type, sieve: Sieve, narrow: Narrower): Type {
  const whole = unfold(engine, type);
  const concerned = concernedIn(engine, whole, sieve);
  if (!concerned) return narrowEach(engine, type, narrow);
  if (concerned.size === 0) return whole;
  let hasNewMember = false;
  const rest = mapUnion(engine, whole, (member) => {
    const left = concerned.has(member) ? narrowEach(engine, member, narrow) : member;
    if (left.kind === 'never') return undefined;
    hasNewMember ||= left !== member;
    return left;
  });
  if (!hasNewMember) supersets(engine).set(rest, supersets(engine).get(whole) ?? whole);
  return rest;
}

/** What failed tests leave of a union is served by the index of that union. */
function supersets(engine: Engine): Map<object, Type> {
  return untilNextChange(engine, 'supersets');
}

/** Undefined if all must be visited. It may hold more than the union does. */
function concernedIn(engine: Engine, union: Type, sieve: Sieve): ReadonlySet<Type> | undefined {
  const wanted = isWideUnion(union) ? sieve.wanted() : undefined;
  if (!wanted) return undefined;
  const indexed = supersets(engine).get(union) ?? union;
  const byKey = remember(engine, 'sieve', indexed, sieve.family(), () => {
    const index = new Map<unknown, Type[]>();
    for (const member of membersOf(indexed)) {
      step(engine);
      for (const key of sieve.keysOf(member) ?? [undefined])
        if (!index.get(key)?.push(member)) index.set(key, [member]);
    }
    return index;
  });
  return new Set([undefined, ...wanted].flatMap((key) => byKey.get(key) ?? []));
}

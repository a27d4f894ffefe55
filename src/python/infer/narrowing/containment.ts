/** `x in container`, and `"key" in record`. */

import type { Engine } from '../../program/engine.js';
import { isGradual, isLiteral, isNone, isTuple, isVariadic } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { membersOf, unionOf, widenLiterals } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { typeArgumentsOf } from '../classes/generics.js';
import { headerOf, isFinalClass } from '../classes/header.js';
import { isAssignable } from '../relations/assignable.js';
import { type TypedDictShape, typedDictOf } from '../typed-dicts/shape.js';
import { intersectEach, keepEach } from './alternatives.js';
import { excludeSingletons, isSingleton } from './literals.js';

/** The classes whose `in` is known to compare with their elements. */
const CONTAINERS = new Set([
  'builtins.list',
  'builtins.set',
  'builtins.frozenset',
  'builtins.tuple',
  'builtins.dict',
  'collections.deque',
  'collections.defaultdict',
  'collections.OrderedDict',
]);

export function narrowToContained(engine: Engine, type: Type, container: Type): Type {
  if (container.kind !== 'instance' || !CONTAINERS.has(container.of.standardName ?? '')) return type;
  const element = isTuple(container) ? elementOfTuple(engine, container) : typeArgumentsOf(engine, container)[0];
  const elements = element ? membersOf(unfold(engine, element)) : [];
  if (elements.length === 0 || elements.some(isGradual)) return type;
  const areKnown = elements.every(isKnownValue);
  return intersectEach(engine, type, elements, (_, member, each) => {
    if (isGradual(member)) return areKnown ? each : member;
    return overlapOf(engine, member, each);
  });
}

/** Only a tuple says which values it surely holds. */
export function excludeContained(engine: Engine, type: Type, container: Type): Type {
  if (!isTuple(container)) return type;
  return excludeSingletons(engine, type, container.args.filter(isSingleton) as InstanceType[]);
}

/** The TypedDicts that may have `key`, or if `isPresent` is false those that may lack it. */
export function narrowByKey(engine: Engine, type: Type, key: string, isPresent: boolean): Type {
  const keepRecords = (keep: (record: TypedDictShape, instance: InstanceType) => boolean): Type =>
    keepEach(engine, type, (member) => {
      if (member.kind !== 'instance' || !headerOf(engine, member.of).isTypedDict) return true;
      const record = typedDictOf(engine, member);
      return !record || keep(record, member);
    });
  if (!isPresent) return keepRecords((record) => !record.items.get(key)?.isRequired);

  const declaring = keepRecords(
    (record) => ((record.items.get(key) ?? record.extraItems)?.type.kind ?? 'never') !== 'never',
  );
  if (declaring.kind !== 'never') return declaring;
  // Where no member declares the key, the test must be meant for a subclass that does.
  return keepRecords(
    (record, { of: cls }) => !record.items.has(key) && !record.extraItems && !isFinalClass(engine, cls),
  );
}

function elementOfTuple(engine: Engine, { args }: InstanceType): Type {
  const elements = args.map((each) =>
    each.kind === 'repeated' ? each.of : isVariadic(each) ? engine.types.unknown : each,
  );
  return unionOf(engine, elements);
}

/** What is left of `member` if it equals an `element`. */
function overlapOf(engine: Engine, member: Type, element: Type): Type {
  if (isAssignable(engine, member, element)) return member;
  if (isAssignable(engine, element, member)) return isKnownValue(element) ? element : member;
  const { never } = engine.types;
  if (isNone(member) || isNone(element)) return never;
  if (member.kind === 'class' && element.kind === 'class' && element.detail !== 'orSubclass') return never;
  if (member.of === element.of) return isLiteral(member) ? never : member;
  // A member of a `str` enum equals a string, and any other class may define `__eq__`.
  if (!isBuiltin(member) || !(isBuiltin(element) || element.kind === 'class')) return member;
  return isAssignable(engine, member, widenLiterals(engine, element)) ? member : never;
}

function isBuiltin(type: Type): boolean {
  return type.kind === 'instance' && (type.of.standardName?.startsWith('builtins.') ?? false);
}

function isKnownValue(type: Type): boolean {
  return isSingleton(type) || (type.kind === 'class' && type.detail !== 'orSubclass');
}

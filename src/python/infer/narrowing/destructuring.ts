/** How a sequence, mapping or class pattern takes a value apart. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import type * as tree from '../../syntax/tree.js';
import { instanceOf, repeated } from '../../types/construct.js';
import { isGradual, isTuple, isVariadic, stringValueOf } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { mapUnion, membersOf } from '../../types/union.js';
import { readMember } from '../classes/access.js';
import { tupleElementsOf, upcast } from '../classes/generics.js';
import { headerOf, isFinalClass, isSubclass } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import { operandTypeOf } from '../expressions/expression.js';
import { isAssignable } from '../relations/assignable.js';
import { specializeFrom } from '../relations/expected.js';
import { homogeneousTuple, objectType, standardClass, standardInstance, tupleOf } from '../standard.js';
import { typedDictOf } from '../typed-dicts/shape.js';
import {
  type ClassFilter,
  classFiltersOf,
  isSurelyInstance,
  narrowToInstances,
  relatedInstances,
} from './class-tests.js';
import type { Matcher } from './patterns.js';
import { partsAroundStar, withLength } from './tuple-length.js';

export type CompoundPattern = tree.SequencePattern | tree.MappingPattern | tree.ClassPattern;

/** One way in which a value may have the outer form of a pattern. */
export interface Reading {
  readonly type: Type;
  /** Parallel to `subpatternsOf`. For `*rest`, the type of each element that it takes. */
  readonly parts: readonly Type[];
  /** Whether every value of the type has that form, so that only a subpattern can fail. */
  readonly isCertain: boolean;
  /** For a type that can say what its parts were narrowed to. */
  readonly rebuild?: ((parts: readonly Type[]) => Type) | undefined;
}

export function subpatternsOf(pattern: CompoundPattern): readonly tree.Pattern[] {
  return pattern.kind === 'ClassPattern' ? [...pattern.positional, ...pattern.keywordPatterns] : pattern.patterns;
}

/** The readings of one `member` of the subject's type `whole`. */
export function readingsOf(matcher: Matcher, whole: Type, member: Type, pattern: CompoundPattern): Reading[] {
  if (pattern.kind === 'ClassPattern') return readAsClass(matcher, whole, member, pattern);
  const reading =
    pattern.kind === 'SequencePattern'
      ? readAsSequence(matcher.engine, member, pattern)
      : readAsMapping(matcher, member, pattern);
  return reading ? [reading] : [];
}

/** The type of `**rest`. */
export function restOfMapping(engine: Engine, matched: Type): Type {
  return mapUnion(engine, matched, (member) => {
    const mapping =
      member.kind === 'instance' ? upcast(engine, member, standardClass(engine, 'typing.Mapping')) : undefined;
    const filler = isGradual(member) ? member : engine.types.unknown;
    return standardInstance(engine, 'builtins.dict', mapping?.args ?? [filler, filler]);
  });
}

// Sequences

const TEXT_CLASSES = ['builtins.str', 'builtins.bytes', 'builtins.bytearray'];

function readAsSequence(engine: Engine, member: Type, { patterns }: tree.SequencePattern): Reading | undefined {
  const sequence = standardClass(engine, 'typing.Sequence');
  const uniform = (type: Type, element: Type, isCertain: boolean): Reading => ({
    type,
    parts: patterns.map(() => element),
    isCertain,
  });
  const anySequenceOf = (element: Type): Reading => uniform(instanceOf(engine, sequence, [element]), element, false);
  if (isGradual(member)) return anySequenceOf(member);
  if (member.kind !== 'instance') return undefined;
  if (TEXT_CLASSES.some((name) => isSubclass(engine, member.of, standardClass(engine, name)))) return undefined;

  const elements = tupleElementsOf(engine, member);
  if (elements) return readAsTuple(engine, member, elements, patterns);
  const element = upcast(engine, member, sequence)?.args[0];
  if (element) return uniform(member, element, patterns.length === 1 && patterns[0]!.kind === 'StarPattern');
  if (isSubclass(engine, sequence, member.of)) return anySequenceOf(specializeFrom(engine, sequence, member).args[0]!);
  const { isProtocol, hasUnknownBase } = headerOf(engine, member.of);
  if (isProtocol && isAssignable(engine, homogeneousTuple(engine, engine.types.unknown), member))
    return anySequenceOf(engine.types.unknown);
  return hasUnknownBase ? uniform(member, engine.types.unknown, false) : undefined;
}

function readAsTuple(
  engine: Engine,
  member: InstanceType,
  declared: readonly Type[],
  patterns: readonly tree.Pattern[],
): Reading | undefined {
  const star = patterns.findIndex(({ kind }) => kind === 'StarPattern');
  const needed = patterns.length - (star < 0 ? 0 : 1);
  const isOpen = declared.some(isVariadic);
  const shortest = declared.length - (isOpen ? 1 : 0);
  if ((star < 0 && shortest > needed) || (!isOpen && shortest < needed)) return undefined;

  const known = declared.map((each) =>
    each.kind === 'typeVar' && isVariadic(each) ? repeated(engine, objectType(engine)) : each,
  );
  const isCertain = !isOpen || (star >= 0 && shortest >= needed);
  if (star < 0) {
    const rebuild = isTuple(member) ? (parts: readonly Type[]): Type => tupleOf(engine, parts) : undefined;
    return { type: member, parts: withLength(known, needed), isCertain, rebuild };
  }
  return { type: member, parts: partsAroundStar(engine, known, patterns.length, star), isCertain };
}

// Mappings

function readAsMapping({ engine, frame }: Matcher, member: Type, { keys }: tree.MappingPattern): Reading | undefined {
  const uniform = (value: Type, isCertain: boolean): Reading => ({
    type: member,
    parts: keys.map(() => value),
    isCertain,
  });
  if (isGradual(member)) return uniform(member, false);
  if (member.kind !== 'instance') return undefined;
  const { isTypedDict, hasUnknownBase } = headerOf(engine, member.of);
  const record = isTypedDict ? typedDictOf(engine, member) : undefined;
  if (record) {
    const items = keys.map((key) => record.items.get(stringValueOf(operandTypeOf(engine, frame, key)) ?? ''));
    const other =
      record.extraItems?.type ?? (isFinalClass(engine, member.of) ? engine.types.never : objectType(engine));
    return {
      type: member,
      parts: items.map((item) => item?.type ?? other),
      isCertain: items.every((item) => item?.isRequired),
    };
  }
  const mapping = standardClass(engine, 'typing.Mapping');
  const value = upcast(engine, member, mapping)?.args[1];
  if (value) return uniform(value, keys.length === 0);
  return hasUnknownBase || isSubclass(engine, mapping, member.of) ? uniform(engine.types.unknown, false) : undefined;
}

// Classes

/** The builtins whose one positional subpattern matches the whole value, as in `case int(count)`. */
const SELF_MATCHING = [
  'bool',
  'bytearray',
  'bytes',
  'dict',
  'float',
  'frozenset',
  'int',
  'list',
  'set',
  'str',
  'tuple',
];

export function filterOfPattern({ engine, frame }: Matcher, pattern: tree.ClassPattern): ClassFilter | undefined {
  const filters = classFiltersOf(engine, operandTypeOf(engine, frame, pattern.className));
  return filters?.length === 1 ? filters[0] : undefined;
}

function readAsClass(matcher: Matcher, whole: Type, member: Type, pattern: tree.ClassPattern): Reading[] {
  const { engine } = matcher;
  const filter = filterOfPattern(matcher, pattern);
  if (!filter)
    return [{ type: member, parts: subpatternsOf(pattern).map(() => engine.types.unknown), isCertain: false }];

  let instances = relatedInstances(engine, member, [filter]);
  // In `Box(int())` the subpattern is there to choose among boxes, so it implies no common subclass.
  if (instances.kind === 'never' && !isNested(pattern) && !hasRelatedMember(engine, whole, filter))
    instances = narrowToInstances(engine, member, [filter]);
  const cls = filter.instance.kind === 'instance' ? filter.instance : undefined;
  const positional = cls && pattern.positional.length > 0 ? matchArgumentsOf(engine, cls) : [];
  const isCertain = filter.isExact && isSurelyInstance(engine, member, filter.instance);
  return membersOf(instances).map((type) => {
    const read = (name: string | undefined): Type => (name && readMember(engine, type, name)) || engine.types.unknown;
    const parts = [
      ...pattern.positional.map((_, index) => (positional === 'self' ? type : read(positional[index]))),
      ...pattern.keywords.map(({ name }) => read(name)),
    ];
    return { type, parts, isCertain, rebuild: positional === 'self' ? ([self]) => self! : undefined };
  });
}

function hasRelatedMember(engine: Engine, whole: Type, filter: ClassFilter): boolean {
  const hasOne = (): boolean => relatedInstances(engine, whole, [filter]).kind !== 'never';
  return whole.kind === 'union' ? remember(engine, 'hasRelatedMember', whole, filter.instance, hasOne) : hasOne();
}

function isNested({ parent }: tree.Node): boolean {
  return parent?.kind === 'OrPattern' || parent?.kind === 'CapturePattern'
    ? isNested(parent)
    : parent?.kind !== 'MatchCase';
}

/** The attributes that positional subpatterns stand for. */
function matchArgumentsOf(engine: Engine, instance: InstanceType): readonly (string | undefined)[] | 'self' {
  const member = findMember(engine, instance.of, '__match_args__');
  if (!member) {
    const isSelfMatching = SELF_MATCHING.some((name) =>
      isSubclass(engine, instance.of, standardClass(engine, `builtins.${name}`)),
    );
    return isSelfMatching ? 'self' : [];
  }
  // The type of an attribute is inferred with its literals widened, so written names are read from the source.
  const statement = member.synthesized ? undefined : member.symbol?.declarations.at(-1)?.node.parent;
  const value = statement?.kind === 'Assign' || statement?.kind === 'AnnotatedAssign' ? statement.value : undefined;
  if (value?.kind === 'Tuple' || value?.kind === 'List') {
    return value.elements.map((element) => (element.kind === 'String' ? element.value : undefined));
  }
  const names = readMember(engine, instance, '__match_args__');
  return names && isTuple(names) ? names.args.map(stringValueOf) : [];
}

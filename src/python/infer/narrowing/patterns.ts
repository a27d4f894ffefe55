/** What the patterns of a `match` accept, what they leave for later cases, and what they capture. */

import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { ask, type Query } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import type * as tree from '../../syntax/tree.js';
import { isGradual, isInstanceOf, isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf, widenLiterals } from '../../types/union.js';
import { TYPE_CYCLE } from '../cycles.js';
import { operandTypeOf } from '../expressions/expression.js';
import { isAssignable } from '../relations/assignable.js';
import { standardInstance } from '../standard.js';
import { alternativesOf, narrowEach } from './alternatives.js';
import { relatedInstances, withPromotions } from './class-tests.js';
import { narrowByValue } from './conditions.js';
import { type CompoundPattern, filterOfPattern, readingsOf, restOfMapping, subpatternsOf } from './destructuring.js';
import { isSingleton } from './literals.js';
import { narrowConcerned, type Sieve, sieveOfClasses, sieveOfValues, sifted } from './sieves.js';

/** Where the expressions in a pattern are evaluated. */
export interface Matcher {
  readonly engine: Engine;
  readonly frame: Frame;
}

/** The type of a name that a pattern binds. */
export function capturedTypeOf(engine: Engine, frame: Frame, target: tree.Name): Type {
  const matcher = { engine, frame };
  const pattern = target.parent as tree.Pattern;
  const matched = matchPattern(matcher, typeOfferedTo(matcher, pattern), pattern);
  if (pattern.kind === 'MappingPattern') return restOfMapping(engine, matched);
  if (pattern.kind !== 'StarPattern') return matched;
  return standardInstance(engine, 'builtins.list', [
    matched.kind === 'never' ? engine.types.any : widenLiterals(engine, matched),
  ]);
}

/** What the cases before `clause` leave of the subject. */
export function subjectTypeAt(engine: Engine, frame: Frame, clause: tree.MatchCase): Type {
  const { subject, cases } = clause.parent as tree.Match;
  const previous = cases[cases.indexOf(clause) - 1];
  return promotedFor(
    engine,
    clause,
    previous ? ask(engine, UNMATCHED, frame, previous) : operandTypeOf(engine, frame, subject),
  );
}

/** What no case matches. */
export function subjectTypeAfter(engine: Engine, frame: Frame, match: tree.Match): Type {
  const last = match.cases.at(-1);
  return last ? ask(engine, UNMATCHED, frame, last) : operandTypeOf(engine, frame, match.subject);
}

/** The first class pattern is where `float` stops being short for `float | int`. */
export function promotedFor(engine: Engine, clause: tree.MatchCase, subject: Type): Type {
  const promoted = withPromotions(engine, subject);
  if (promoted === subject) return subject;
  return (clause.parent as tree.Match).cases.find(({ pattern }) => testsClass(pattern)) === clause ? promoted : subject;
}

const UNMATCHED: Query<tree.MatchCase, Type> = {
  name: 'unmatched',
  compute(engine, frame, clause) {
    const subject = subjectTypeAt(engine, frame, clause);
    return clause.guard ? subject : excludePattern({ engine, frame }, subject, clause.pattern);
  },
  about: NODES,
  cycle: TYPE_CYCLE,
};

/** What is left of `type` where it matches. */
export function matchPattern(matcher: Matcher, type: Type, pattern: tree.Pattern): Type {
  const { engine } = matcher;
  switch (pattern.kind) {
    case 'StarPattern':
      return type;
    case 'CapturePattern':
      return pattern.pattern ? matchPattern(matcher, type, pattern.pattern) : type;
    case 'OrPattern':
      return matchAlternatives(matcher, type, pattern.patterns);
    case 'ValuePattern':
      return matchValue(matcher, type, pattern);
    default:
      return narrowEach(engine, candidatesFor(matcher, type, pattern), (member) =>
        unionOf(
          engine,
          matchesOf(matcher, type, member, pattern).map((match) => match.type),
        ),
      );
  }
}

/** As with a tuple in `isinstance`, a common subclass is supposed only if no alternative matches without one. */
function matchAlternatives(matcher: Matcher, type: Type, alternatives: readonly tree.Pattern[]): Type {
  const { engine } = matcher;
  const matched = unionOf(
    engine,
    alternatives.map((alternative) => matchPattern(matcher, type, alternative)),
  );
  const isSupposed = (member: Type): boolean =>
    member.kind === 'instance' &&
    member.of.anchor.kind === 'intersection' &&
    !member.of.anchor.making &&
    !membersOf(type).includes(member);
  const plain = mapUnion(engine, matched, (member) => (isSupposed(member) ? undefined : member));
  return plain.kind === 'never' ? matched : plain;
}

/** What is left of `type` where it does not match. */
export function excludePattern(matcher: Matcher, type: Type, pattern: tree.Pattern): Type {
  const { engine, frame } = matcher;
  switch (pattern.kind) {
    case 'StarPattern':
      return engine.types.never;
    case 'CapturePattern':
      return pattern.pattern ? excludePattern(matcher, type, pattern.pattern) : engine.types.never;
    case 'OrPattern':
      return pattern.patterns.reduce((rest, alternative) => excludePattern(matcher, rest, alternative), type);
    case 'ValuePattern':
      return narrowByValue(engine, type, operandTypeOf(engine, frame, pattern.value), {
        isIdentity: false,
        isSame: false,
      });
    default:
      return narrowConcerned(engine, type, sieveOfPattern(matcher, pattern), (member) =>
        excludeCompound(matcher, type, member, pattern),
      );
  }
}

/** A sequence, a mapping or an unknown class concerns every member. */
function sieveOfPattern(matcher: Matcher, pattern: CompoundPattern): Sieve {
  const filter = pattern.kind === 'ClassPattern' ? filterOfPattern(matcher, pattern) : undefined;
  return sieveOfClasses(matcher.engine, [filter?.instance ?? matcher.engine.types.unknown]);
}

/** The members that may match. If none is related to a pattern's class, any may have a subclass that is. */
function candidatesFor(matcher: Matcher, type: Type, pattern: CompoundPattern): Type {
  const { engine } = matcher;
  const concerned = sifted(engine, type, sieveOfPattern(matcher, pattern));
  const filter = concerned !== type && pattern.kind === 'ClassPattern' && filterOfPattern(matcher, pattern);
  return filter && relatedInstances(engine, concerned, [filter]).kind !== 'never' ? concerned : type;
}

interface Match {
  readonly type: Type;
  /** What is offered to each subpattern. */
  readonly parts: readonly Type[];
}

function matchesOf(matcher: Matcher, whole: Type, member: Type, pattern: CompoundPattern): Match[] {
  const subpatterns = subpatternsOf(pattern);
  return readingsOf(matcher, whole, member, pattern).flatMap(({ type, parts, rebuild }) => {
    const matched = subpatterns.map((subpattern, index) => matchPattern(matcher, parts[index]!, subpattern));
    if (matched.some((part, index) => part.kind === 'never' && subpatterns[index]!.kind !== 'StarPattern')) return [];
    return { type: rebuild ? rebuild(matched) : type, parts };
  });
}

function excludeCompound(matcher: Matcher, whole: Type, member: Type, pattern: CompoundPattern): Type | undefined {
  const reading = readingsOf(matcher, whole, member, pattern).find(({ isCertain }) => isCertain);
  if (!reading) return member;
  const { parts, rebuild } = reading;
  const rests = subpatternsOf(pattern).map((subpattern, index) => excludePattern(matcher, parts[index]!, subpattern));
  const failing = rests.flatMap((rest, index) => (rest.kind === 'never' ? [] : index));
  if (failing.length === 0) return undefined;
  if (!rebuild || failing.some((index) => rests[index] === parts[index])) return member;
  // A tuple fails to match if any one of its elements does. Spelling that out is bounded, as each case multiplies it.
  if (failing.length > 1 && membersOf(whole).length * failing.length > MOST_TUPLES) return member;
  return unionOf(
    matcher.engine,
    failing.map((index) => rebuild(parts.with(index, rests[index]!))),
  );
}

const MOST_TUPLES = 64;

function matchValue({ engine, frame }: Matcher, type: Type, pattern: tree.ValuePattern): Type {
  const value = operandTypeOf(engine, frame, pattern.value);
  if (isGradual(value)) return type;
  // An `object` that equals 1 need not be an `int`, but one that matches `True` or an enum member is that very value.
  const isUnique = pattern.value.kind === 'Constant' || pattern.value.kind === 'Attribute';
  return narrowEach(engine, sifted(engine, type, sieveOfValues(engine, [value])), (member) => {
    if (isGradual(member)) return isNone(value) ? value : member;
    if (!isSingleton(value)) return isNone(member) && !isAssignable(engine, member, value) ? undefined : member;
    if (isAssignable(engine, value, member))
      return isUnique || member.of === value.of || isInstanceOf(member, 'typing.LiteralString') ? value : member;
    return mayEqualAcrossClasses(engine, member, value) ? member : undefined;
  });
}

/** A member of a `str` enum equals a string. */
function mayEqualAcrossClasses(engine: Engine, a: Type, b: Type): boolean {
  if (a.of === b.of) return false;
  return isAssignable(engine, a, widenLiterals(engine, b)) || isAssignable(engine, b, widenLiterals(engine, a));
}

/** The type of the value that is tried against a pattern, on the paths where the patterns around it match. */
function typeOfferedTo(matcher: Matcher, pattern: tree.Pattern): Type {
  const { engine, frame } = matcher;
  const parent = pattern.parent as tree.Pattern | tree.MatchCase;
  if (parent.kind === 'MatchCase') return subjectTypeAt(engine, frame, parent);
  const outer = typeOfferedTo(matcher, parent);
  switch (parent.kind) {
    case 'SequencePattern':
    case 'MappingPattern':
    case 'ClassPattern': {
      const index = subpatternsOf(parent).indexOf(pattern);
      if (outer === engine.types.pending) return outer;
      const matches = alternativesOf(engine, candidatesFor(matcher, outer, parent)).flatMap((member) =>
        matchesOf(matcher, outer, member, parent),
      );
      return unionOf(
        engine,
        matches.map(({ parts }) => parts[index]!),
      );
    }
    default:
      return outer;
  }
}

function testsClass(pattern: tree.Pattern): boolean {
  if (pattern.kind === 'OrPattern') return pattern.patterns.some(testsClass);
  return pattern.kind === 'CapturePattern'
    ? !!pattern.pattern && testsClass(pattern.pattern)
    : pattern.kind === 'ClassPattern';
}

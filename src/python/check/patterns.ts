/** `match` statements. */

import { objectionTo } from '../infer/calls/class-tests.js';
import { readMember } from '../infer/classes/access.js';
import { tupleElementsOf } from '../infer/classes/generics.js';
import { headerOf } from '../infer/classes/header.js';
import { report } from '../infer/context.js';
import { subjectTypeAfter } from '../infer/narrowing/patterns.js';
import { isNewTypeItself } from '../infer/relations/class-objects.js';
import type { ClassPattern, Expression, Identifier, Match } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import { isGradual, isInstanceOf, isVariadic } from '../types/predicates.js';
import type { ClassType, InstanceType } from '../types/type.js';
import { membersOf } from '../types/union.js';
import { type Checker, isEnabled, quoted, reject, typeOf } from './checker.js';

/** One positional pattern of these matches the subject itself. */
const SELF_MATCHING = /^builtins\.(?:bool|bytearray|bytes|dict|float|frozenset|int|list|set|str|tuple)$/;

/** These spell types, but a pattern needs a class. */
const NOT_CLASSES = ['typing.TypeAliasType', 'typing.TypeVar', 'types.UnionType'];

export function checkMatch(cx: Checker, node: Match): void {
  for (const { pattern } of node.cases)
    walk(pattern, (part) => void (part.kind === 'ClassPattern' && checkClassPattern(cx, part)));
  if (!isEnabled(cx, 'reportMatchNotExhaustive')) return;
  const rest = subjectTypeAfter(cx.engine, cx.frame, node);
  if (rest.kind !== 'never')
    report(cx, 'reportMatchNotExhaustive', node.subject, `No case matches ${quoted(cx, rest)}`);
}

function checkClassPattern(cx: Checker, { className, positional, keywords }: ClassPattern): void {
  for (const type of membersOf(typeOf(cx, className))) {
    if (isNewTypeItself(cx.engine, type)) reject(cx, className, 'A NewType is not a class, so no pattern can match it');
    if (type.kind !== 'class') {
      if (!isGradual(type) && (!type.carries || NOT_CLASSES.some((name) => isInstanceOf(type, name))))
        reject(cx, className, `${quoted(cx, type)} is not a class`);
      continue;
    }
    if (type.of.kind === 'instance' && type.detail !== 'orSubclass')
      checkMatchable(cx, className, type, type.of, keywords);
    const most = positional.length > 0 ? positionalCountOf(cx, type) : 0;
    const extra = positional[most];
    if (extra) reject(cx, extra, `${quoted(cx, type.of)} takes ${most} positional pattern${most === 1 ? '' : 's'}`);
  }
}

/** A class pattern is an `isinstance` test, and then reads attributes. */
function checkMatchable(
  cx: Checker,
  at: Expression,
  cls: ClassType,
  instance: InstanceType,
  keywords: readonly Identifier[],
): void {
  const reason = isNewTypeItself(cx.engine, cls) ? undefined : objectionTo(cx.engine, 'isinstance', cls, instance);
  if (reason) reject(cx, at, `No pattern can match "${instance.of.name}": ${reason}`);
  if (!SELF_MATCHING.test(instance.of.standardName ?? '')) return;
  for (const keyword of keywords)
    if (!readMember(cx.engine, instance, keyword.name))
      reject(cx, keyword, `${quoted(cx, instance)} has no attribute "${keyword.name}"`);
}

function positionalCountOf({ engine }: Checker, cls: ClassType): number {
  if (cls.of.kind !== 'instance') return Number.POSITIVE_INFINITY;
  const { mro, hasUnknownBase } = headerOf(engine, cls.of.of);
  const names = readMember(engine, cls, '__match_args__');
  if (!names && !hasUnknownBase) return Number(mro.some(({ of }) => SELF_MATCHING.test(of.standardName ?? '')));
  const elements = names && tupleElementsOf(engine, names);
  return elements && !elements.some(isVariadic) ? elements.length : Number.POSITIVE_INFINITY;
}

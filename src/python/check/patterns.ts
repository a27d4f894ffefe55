/** `match` statements. */

import { readMember } from '../infer/classes/access.js';
import { tupleElementsOf } from '../infer/classes/generics.js';
import { headerOf } from '../infer/classes/header.js';
import { report } from '../infer/context.js';
import { subjectTypeAfter } from '../infer/narrowing/patterns.js';
import { isNewTypeItself } from '../infer/relations/class-objects.js';
import type { ClassPattern, Match } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import { isGradual, isVariadic } from '../types/predicates.js';
import type { ClassType } from '../types/type.js';
import { membersOf } from '../types/union.js';
import { type Checker, isEnabled, quoted, reject, typeOf } from './checker.js';

/** One positional pattern of these matches the subject itself. */
const SELF_MATCHING = /^builtins\.(?:bool|bytearray|bytes|dict|float|frozenset|int|list|set|str|tuple)$/;

export function checkMatch(cx: Checker, node: Match): void {
  for (const { pattern } of node.cases)
    walk(pattern, (part) => void (part.kind === 'ClassPattern' && checkClassPattern(cx, part)));
  if (!isEnabled(cx, 'reportMatchNotExhaustive')) return;
  const rest = subjectTypeAfter(cx.engine, cx.frame, node);
  if (rest.kind !== 'never')
    report(cx, 'reportMatchNotExhaustive', node.subject, `No case matches ${quoted(cx, rest)}`);
}

function checkClassPattern(cx: Checker, { className, positional }: ClassPattern): void {
  for (const type of membersOf(typeOf(cx, className))) {
    if (isNewTypeItself(cx.engine, type)) reject(cx, className, 'A NewType is not a class, so no pattern can match it');
    if (type.kind !== 'class') {
      if (!isGradual(type) && !type.carries) reject(cx, className, `${quoted(cx, type)} is not a class`);
      continue;
    }
    const most = positional.length > 0 ? positionalCountOf(cx, type) : 0;
    const extra = positional[most];
    if (extra) reject(cx, extra, `${quoted(cx, type.of)} takes ${most} positional pattern${most === 1 ? '' : 's'}`);
  }
}

function positionalCountOf({ engine }: Checker, cls: ClassType): number {
  if (cls.of.kind !== 'instance') return Number.POSITIVE_INFINITY;
  const { mro, hasUnknownBase } = headerOf(engine, cls.of.of);
  const names = readMember(engine, cls, '__match_args__');
  if (!names && !hasUnknownBase) return Number(mro.some(({ of }) => SELF_MATCHING.test(of.standardName ?? '')));
  const elements = names && tupleElementsOf(engine, names);
  return elements && !elements.some(isVariadic) ? elements.length : Number.POSITIVE_INFINITY;
}

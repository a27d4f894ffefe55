/** Lists, sets, dicts and comprehensions, which take their element types from what is expected if they can. */

import type { Engine } from '../../program/engine.js';
import type { InferenceSwitches } from '../../rules.js';
import type { Comprehension, DictDisplay, DictEntry, Expression, ListDisplay, SetDisplay } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { canonicalOf } from '../../types/canonical.js';
import { instanceOf } from '../../types/construct.js';
import { isGradual } from '../../types/predicates.js';
import { rewrite } from '../../types/substitute.js';
import { Contains, type Type } from '../../types/type.js';
import { isLoose, loosened, mapUnion, membersOf, tightened, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { upperBoundOf } from '../annotations/type-variables.js';
import { headerOf } from '../classes/header.js';
import { accountableFor, adopt, branchOf, type Context, hasMismatch, noteType, report } from '../context.js';
import { widen, withinDepth } from '../declarations/widening.js';
import { printType } from '../print.js';
import { isAssignable, isPlainlyAssignable } from '../relations/assignable.js';
import { argumentsExpectedBy, argumentsGivenTo } from '../relations/expected.js';
import { noneType, standardClass } from '../standard.js';
import { isSwitchedOn } from '../switches.js';
import { withMatchingTag } from '../typed-dicts/tags.js';
import { inferTypedDictDisplay } from '../typed-dicts/use.js';
import { infer, tryInfer } from './expression.js';
import { iterate } from './protocols.js';
import { checkTarget } from './targets.js';

/** Gives, for each type argument of a container, the types of the values that it holds there. */
type Contents = (cx: Context, expected: readonly (Type | undefined)[]) => readonly (readonly Type[])[];

export function inferListOrSet(cx: Context, node: ListDisplay | SetDisplay, expected: Type | undefined): Type {
  return inferContainer(cx, node.kind === 'List' ? 'builtins.list' : 'builtins.set', expected, (trial, [wanted]) => [
    node.elements.map((element) => inferElement(trial, element, wanted)),
  ]);
}

export function inferDict(cx: Context, node: DictDisplay, expected: Type | undefined): Type {
  const contents: Contents = (trial, wanted) => {
    const pairs = node.entries.map((entry) => inferEntry(trial, entry, wanted));
    return [pairs.map(([key]) => key), pairs.map(([, value]) => value)];
  };
  const options = expected ? optionsOf(cx.engine, withMatchingTag(cx.engine, expected, node)) : [];
  for (const option of options) {
    if (option.kind !== 'instance' || !headerOf(cx.engine, option.of).isTypedDict) continue;
    const trial = branchOf(cx);
    const type = inferTypedDictDisplay(trial, node, option);
    if (!type) continue;
    adopt(cx, trial);
    return type;
  }
  return inferContainer(cx, 'builtins.dict', expected, contents);
}

export function inferComprehension(cx: Context, node: Comprehension, expected: Type | undefined): Type {
  const { engine } = cx;
  for (const { iterable, target, conditions } of node.clauses) {
    infer(cx, iterable);
    checkTarget(cx, target);
    for (const condition of conditions) infer(cx, condition);
  }

  const contents: Contents = (trial, wanted) =>
    node.form === 'dict'
      ? inferEntry(trial, { key: node.key, value: node.element }, wanted).map((type) => [type])
      : [[inferElement(trial, node.element, wanted[0])]];
  if (node.form !== 'generator') return inferContainer(cx, `builtins.${node.form}`, expected, contents);

  const isAsync = node.clauses.some((clause) => clause.isAsync) || awaits(node);
  const cls = standardClass(engine, isAsync ? 'typing.AsyncGenerator' : 'typing.Generator');
  const wanted =
    expected &&
    optionsOf(engine, expected)
      .map((option) => argumentsExpectedBy(engine, cls, option)?.[0])
      .find(Boolean);
  const none = noneType(engine);
  const element = withinDepth(engine, inferElement(cx, node.element, wanted));
  return instanceOf(engine, cls, isAsync ? [element, none] : [element, none, none]);
}

/** The outermost iterable does not count: it is evaluated before the generator is made. */
function awaits(node: Comprehension): boolean {
  let isFound = false;
  walk(node, (part) => {
    if (part === node.clauses[0]?.iterable) return false;
    isFound ||= part.kind === 'Await';
    return !isFound;
  });
  return isFound;
}

/** The members of an expected type that could tell a display something. */
export function optionsOf(engine: Engine, expected: Type): readonly Type[] {
  const type = unfold(engine, expected);
  const bounded = type.kind === 'typeVar' && type.of.generation > 0 ? upperBoundOf(engine, type) : type;
  return membersOf(bounded).filter((member) => member.kind === 'instance');
}

/** Whether part of an expected type is still open. */
export function isUnsolved(engine: Engine, type: Type): boolean {
  const { unsolved, unknown } = engine.types;
  return rewrite(engine, type, Contains.Unknown, (leaf) => (leaf === unsolved ? unknown : leaf)) !== type;
}

const STRICTNESS: Readonly<Record<string, keyof InferenceSwitches>> = {
  'builtins.list': 'strictListInference',
  'builtins.set': 'strictSetInference',
  'builtins.dict': 'strictDictionaryInference',
};

function inferContainer(cx: Context, className: string, expected: Type | undefined, contents: Contents): Type {
  const { engine } = cx;
  const cls = standardClass(engine, className);
  const refused: { trial: Context; held: ReturnType<Contents> }[] = [];
  for (const option of expected ? optionsOf(engine, expected) : []) {
    const wanted = argumentsExpectedBy(engine, cls, option)?.map((type) => type && unfold(engine, type));
    if (!wanted?.some(Boolean)) continue;
    const isGuessed = wanted.some((type) => type && isLoose(type));
    const fits = isGuessed ? isPlainlyAssignable : isAssignable;
    const trial = branchOf(cx);
    const held = contents(trial, wanted);
    if (!held.every((types, i) => !wanted[i] || types.every((type) => fits(engine, type, wanted[i]!)))) {
      if (!isGuessed) refused.push({ trial, held });
      continue;
    }
    adopt(cx, trial);
    const own = held.map((types, i) => ownArgument(engine, types, wanted[i]));
    // Where the expected type is covariant, as `Sequence[object]` is, the elements' own type fits too and says more.
    const fitsAlone = (i: number): boolean =>
      option.of !== cls &&
      isAssignable(
        engine,
        instanceOf(
          engine,
          cls,
          own.map((type, j) => (j === i ? type : (wanted[j] ?? type))),
        ),
        option,
      );
    const args = own.map((type, i) => {
      const asked = wanted[i];
      if (!asked || isUnsolved(engine, asked)) return type;
      return held[i]!.length > 0 && !(type.flags & Contains.Unknown) && fitsAlone(i) && asked.kind !== 'any'
        ? type
        : asked;
    });
    return instanceOf(engine, cls, args);
  }
  // One element that does not fit is no reason for the others, such as lambdas, to forget what is expected of them.
  const only = refused.length === 1 && !isUnsolved(engine, expected!) ? refused[0] : undefined;
  if (only) adopt(cx, only.trial);
  const args = (only?.held ?? contents(cx, [])).map((types) => {
    if (types.length === 0 && expected?.kind === 'any') return expected;
    const own = ownArgument(engine, types, undefined);
    // Elements that were asked to be of one type, and are not, are a fault rather than a guess.
    const isStrict = isLoose(own) && isSwitchedOn(engine, cx.frame.module, STRICTNESS[className]!);
    return refused.length > 0 || isStrict ? tightened(engine, own) : own;
  });
  return instanceOf(engine, cls, args);
}

/** Literals give way to their class, unless only they are what was asked for. */
function ownArgument(engine: Engine, types: readonly Type[], wanted: Type | undefined): Type {
  if (types.length === 0) return engine.types.empty;
  const each = types.map((type) => widen(engine, type));
  const widened = withinDepth(engine, unionOf(engine, each));
  if (widened.kind === 'never') return engine.types.empty;
  if (!wanted)
    return each.every((type) => canonicalOf(engine, type) === canonicalOf(engine, widened))
      ? widened
      : loosened(engine, widened);
  return isAssignable(engine, widened, wanted) ? widened : unionOf(engine, types);
}

function inferElement(cx: Context, node: Expression, expected: Type | undefined): Type {
  if (node.kind === 'Starred') return iterate(cx, infer(cx, node), node.value, false);
  if (!expected) return infer(cx, node);
  const trial = tryInfer(cx, node, expected);
  adopt(cx, trial);
  noteType(cx, node, expected, 'expected');
  return trial.type;
}

function inferEntry(
  cx: Context,
  { key, value }: Pick<DictEntry, 'key' | 'value'>,
  [keys, values]: readonly (Type | undefined)[],
): [Type, Type] {
  if (key) return [inferElement(cx, key, keys), inferElement(cx, value, values)];
  const { engine } = cx;
  const mapping = standardClass(engine, '_typeshed.SupportsKeysAndGetItem');
  const evaluation = tryInfer(cx, value, keys && values && instanceOf(engine, mapping, [keys, values]));
  adopt(cx, hasMismatch(evaluation) ? tryInfer(cx, value) : evaluation);
  const argumentAt = (index: number): Type =>
    mapUnion(engine, evaluation.type, (member) => {
      const args = isGradual(member) ? [member, member] : argumentsGivenTo(engine, mapping, member);
      if (!args && index === 0)
        report(
          accountableFor(cx, evaluation.type),
          'reportGeneralTypeIssues',
          value,
          () => `"${printType(engine, member)}" is not a mapping, so "**" cannot unpack it`,
        );
      return args?.[index] === engine.types.empty ? undefined : (args?.[index] ?? engine.types.unknown);
    });
  return [argumentAt(0), argumentAt(1)];
}

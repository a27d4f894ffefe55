/** The functions whose meaning their stubs cannot express. */

import type { Engine } from '../../program/engine.js';
import type { Call, Expression } from '../../syntax/tree.js';
import { instanceOf } from '../../types/construct.js';
import { isFunctionLike, isGradual, isInstanceOf, signaturesOf } from '../../types/predicates.js';
import { classOfInstances } from '../../types/substitute.js';
import { Contains, type Type } from '../../types/type.js';
import { sameElements } from '../../types/type-table.js';
import { isLoose, mapUnion, membersOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { evaluateTypeExpression } from '../annotations/annotation.js';
import { nominalInstanceOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { adopt, branchOf, type Context, noteType, report } from '../context.js';
import { infer } from '../expressions/expression.js';
import { printType } from '../print.js';
import { isSameType } from '../relations/same.js';
import { strType, tupleOf } from '../standard.js';
import { inferTypedDictDisplay } from '../typed-dicts/use.js';
import { checkClassTest } from './class-tests.js';

/** Undefined if the call is an ordinary one. */
export function inferSpecialCall(cx: Context, node: Call, callee: Type, expected: Type | undefined): Type | undefined {
  switch (standardNameOfCallee(callee)) {
    case 'typing.reveal_type':
      return inferRevealType(cx, node, expected);
    case 'typing.assert_type':
      return inferAssertType(cx, node, expected);
    case 'typing.cast':
      return inferCast(cx, node);
    case 'builtins.type':
      return inferTypeOf(cx, node);

    case 'builtins.dict':
      return expected && inferDictAsTypedDict(cx, node, expected);
    default:
      return undefined;
  }
}

/** What more can be said of an ordinary call whose arguments, of these types, fit. Undefined keeps its result. */
export function refineCall(cx: Context, node: Call, callee: Type, [first, second]: readonly Type[]): Type | undefined {
  const name = standardNameOfCallee(callee);
  if (name === 'builtins.tuple' && node.args.length === 0 && callee.detail === 'bare') return tupleOf(cx.engine, []);
  const isClassTest = name === 'builtins.isinstance' || name === 'builtins.issubclass';
  if (isClassTest && first && second && !node.args[0]!.star)
    checkClassTest(cx, node, name.slice('builtins.'.length), first, second);
  return undefined;
}

function standardNameOfCallee(callee: Type): string | undefined {
  if (isFunctionLike(callee)) return signaturesOf(callee)[0]!.of.declaration?.standardName;
  const isNamedClass = callee.kind === 'class' && callee.detail !== 'orSubclass' && callee.of.kind === 'instance';
  return isNamedClass ? callee.of.of.standardName : undefined;
}

/** The arguments, if there are exactly `count` and all are positional. */
function plainArguments({ args }: Call, count: number): Expression[] | undefined {
  return args.length === count && args.every(({ star, name }) => !star && !name)
    ? args.map(({ value }) => value)
    : undefined;
}

function inferRevealType(cx: Context, node: Call, expected: Type | undefined): Type | undefined {
  const [value] = plainArguments(node, 1) ?? [];
  if (!value) return undefined;
  const type = infer(cx, value, expected);
  const source = cx.frame.module.file.text.slice(value.start, value.end);
  report(cx, 'revealType', value, () => `Type of "${source}" is "${printType(cx.engine, type)}"`);
  return type;
}

function inferAssertType(cx: Context, node: Call, expected: Type | undefined): Type | undefined {
  const { engine } = cx;
  const [value, annotation] = plainArguments(node, 2) ?? [];
  if (node.args.some(({ star }) => star))
    report(cx, 'reportCallIssue', node, '"assert_type" takes a value and a type, written out');
  if (!value || !annotation) return undefined;
  const type = infer(cx, value, expected);
  const asserted = evaluateTypeExpression(cx, annotation);
  if (!(type.flags & Contains.Pending) && !isSameType(engine, asSpellable(engine, type), asserted)) {
    const message = (): string => `The type is "${printType(engine, type)}", not "${printType(engine, asserted)}"`;
    report(cx, 'reportAssertTypeFailure', value, message);
  }
  return type;
}

/** No annotation spells a class that a library makes, so its first base stands for it. */
function asSpellable(engine: Engine, type: Type): Type {
  return mapUnion(engine, type, (member) => {
    // It only keeps a loose union open.
    if (member.kind === 'unknown' && isLoose(type) && type.args.length === 2) return undefined;
    if (member.kind !== 'instance') return member;
    const { anchor } = member.of;
    if (anchor.kind === 'intersection' && anchor.making) return asSpellable(engine, anchor.bases[0]!);
    const args = member.args.map((argument) => asSpellable(engine, argument));
    return sameElements(args, member.args) ? member : instanceOf(engine, member.of, args);
  });
}

function inferCast(cx: Context, { args }: Call): Type | undefined {
  const argumentFor = (keyword: string, position: number): Call['args'][number] | undefined =>
    args.find(({ name, star }, i) => !star && (name ? name.name === keyword : i === position));
  const annotation = argumentFor('typ', 0);
  const value = argumentFor('val', 1);
  if (args.length !== 2 || !annotation || !value) return undefined;
  const type = evaluateTypeExpression(cx, annotation.value);
  const original = infer(cx, value.value);
  if (value.name) noteType(cx, value.name, original);
  return unfold(cx.engine, type);
}

function inferTypeOf(cx: Context, node: Call): Type | undefined {
  const [value] = plainArguments(node, 1) ?? [];
  return value && mapUnion(cx.engine, infer(cx, value), (member) => classOf(cx.engine, member));
}

function classOf(engine: Engine, value: Type): Type {
  if (value === engine.types.pending) return value;
  if (isInstanceOf(value, 'typing.LiteralString')) return classOfInstances(engine, strType(engine));
  // An unknown base may bring a metaclass.
  if (value.kind === 'class' && value.of.kind === 'instance' && headerOf(engine, value.of.of).hasUnknownBase)
    return classOfInstances(engine, engine.types.unknown);
  const isInstance = value.kind === 'instance' || value.kind === 'typeVar' || isGradual(value);
  return classOfInstances(engine, isInstance ? value : (nominalInstanceOf(engine, value) ?? engine.types.unknown));
}

function inferDictAsTypedDict(cx: Context, node: Call, expected: Type): Type | undefined {
  if (node.args.some(({ name }) => !name)) return undefined;
  for (const member of membersOf(unfold(cx.engine, expected))) {
    if (member.kind !== 'instance' || !headerOf(cx.engine, member.of).isTypedDict) continue;
    const branch = branchOf(cx);
    const type = inferTypedDictDisplay(branch, node, member);
    if (!type) continue;
    adopt(cx, branch);
    return type;
  }
  return undefined;
}

/** The type of an expression: the entry point, and the dispatch to each kind. */

import type { Engine } from '../../program/engine.js';
import { type Frame, frameAt } from '../../program/frame.js';
import { Limit } from '../../program/limits.js';
import { type MarkedLimit, noteLimit } from '../../program/marks.js';
import { ask, type Query, step } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import { isLink, type Link } from '../../syntax/enclosing.js';
import type { Call, Expression, FormattedString } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { isInstanceOf } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { inferCall } from '../calls/call.js';
import { branchOf, type Context, createContext, type Evaluation, noteType } from '../context.js';
import { TYPE_CYCLE } from '../cycles.js';
import { declaredTypeOfTarget } from '../declarations/assignment.js';
import { inferName } from '../flow/reference.js';
import { standardInstance, strType } from '../standard.js';
import { inferAttribute, inferSuperCall, isSuperCall } from './attributes.js';
import { inferConditional, inferLogical } from './conditions.js';
import { constantTypeOf } from './constants.js';
import { inferComprehension, inferDict, inferListOrSet } from './displays.js';
import { inferAwait, inferYield, inferYieldFrom } from './generators.js';
import { inferLambda } from './lambdas.js';
import { inferBinary, inferCompare, inferUnary } from './operators.js';
import { inferSlice, inferSubscript } from './subscripts.js';
import { inferTuple, isUnpackedAtOnce } from './tuples.js';
import { asTypeForm, inferTypeDefinition } from './type-values.js';
import { veiledIfForeign } from './veiled-constants.js';

/** `expected` is a hint, for displays, lambdas and generic calls; it is for the caller to check that the result fits. */
export function infer(cx: Context, node: Expression, expected?: Type): Type {
  const { engine } = cx;
  if (cx.trials.premises) return cx.trials.premises.typeOf(node);
  const form = expected && asTypeForm(cx, node, expected);
  if (form) return form;
  engine.runner.depth++;
  // A chain is walked in a loop, as generated code makes them thousands of links long.
  let current = node;
  while (isLink(current)) current = leftOf(current);
  const isRepeated =
    current.parent === node && node.kind === 'Binary' && (node.operator === '*' || node.operator === '+');
  let type = noted(cx, current, inferHead(cx, current, current === node || isRepeated ? expected : undefined));
  while (current !== node) {
    current = current.parent as Link;
    type = noted(cx, current, inferLink(cx, current, type, current === node ? expected : undefined));
  }
  engine.runner.depth--;
  return type;
}

/** One step of evaluation, in a context whose premises give the types of the node's parts. */
export function inferFromParts(cx: Context, node: Expression): Type {
  return isLink(node) ? inferLink(cx, node, infer(cx, leftOf(node)), undefined) : inferHead(cx, node, undefined);
}

/** Evaluates without consequence. Trying the same again costs nothing. */
export function tryInfer(cx: Context, node: Expression, hint?: Type): Evaluation {
  const { trials } = cx;
  const expected = hint && (isContextSensitive(node) || mayBeTypeForm(hint)) ? hint : undefined;
  if (!expected && isPath(node)) {
    const trial = branchOf(cx);
    return { type: infer(trial, node), notes: trial.notes };
  }
  trials.results ??= new Map();
  let results = trials.results.get(node);
  if (!results) {
    results = new Map();
    trials.results.set(node, results);
  }
  let result = results.get(expected);
  if (!result) {
    const limit = results.size >= Limit.trials ? 'trials' : trials.openCalls >= Limit.nestedCalls && 'nestedCalls';
    if (expected && limit) return untried(cx, node, limit);
    const trial = branchOf(cx);
    const isCall = node.kind === 'Call';
    if (isCall && ++trials.openCalls === Limit.nestedCalls) tryInnermostFirst(cx, node);
    result = { type: infer(trial, node, expected), notes: trial.notes };
    if (isCall) trials.openCalls--;
    results.set(expected, result);
  }
  return result;
}

/** A constant, a name or `name.member`: inferring it again is quicker than keeping it. */
function isPath(node: Expression): boolean {
  const { kind } = node.kind === 'Attribute' ? node.value : node;
  return kind === 'Name' || kind === 'String' || kind === 'Number' || kind === 'Constant';
}

/** Without its expected type the expression might not fit, so what it gives is not known. Its own faults stand. */
function untried(cx: Context, node: Expression, limit: MarkedLimit): Evaluation {
  noteLimit(cx.engine, limit);
  return { type: cx.engine.types.unknown, notes: tryInfer(cx, node).notes };
}

/** `f(f(f(…)))` takes a dozen frames a level, and 200 levels do not fit the stack of a browser's worker. */
function tryInnermostFirst(cx: Context, outer: Expression): void {
  const calls: Call[] = [];
  walk(outer, (node) => {
    if (node !== outer && node.kind === 'Call' && node.parent?.kind === 'Argument') calls.push(node);
    // A lambda's body is evaluated in a frame of its own.
    return node.kind !== 'Lambda';
  });
  for (const call of calls.reverse()) tryInfer(cx, call);
}

/** Whether an expected type can change the expression's own. */
export function isContextSensitive(node: Expression): boolean {
  switch (node.kind) {
    case 'List':
    case 'Set':
    case 'Dict':
    case 'Comprehension':
    case 'Lambda':
    case 'Call':
      return true;
    case 'Tuple':
      return node.elements.some(isContextSensitive);
    case 'Logical':
      return node.operands.some(isContextSensitive);
    case 'Conditional':
      return isContextSensitive(node.whenTrue) || isContextSensitive(node.whenFalse);
    case 'Binary':
      return node.left.kind === 'List' || node.right.kind === 'List' || node.right.kind === 'Dict';
    case 'Await':
    case 'Walrus':
      return isContextSensitive(node.value);
    default:
      return false;
  }
}

/** The type of a sub-expression on its own. It does not ask for the expression around it, which may be asking for it. */
export function operandTypeOf(engine: Engine, frame: Frame, node: Expression): Type {
  const constant = frame.module.isVeiled ? undefined : constantTypeOf(engine, node);
  return constant ?? ask(engine, OPERAND, frameAt(frame, node.start), node);
}

export function mayBeTypeForm(expected: Type): boolean {
  return expected.kind === 'union' ? expected.args.some(mayBeTypeForm) : isInstanceOf(expected, 'typing.TypeForm');
}

const OPERAND: Query<Expression, Type> = {
  name: 'operand',
  about: NODES,
  cycle: TYPE_CYCLE,
  compute(engine: Engine, frame: Frame, node: Expression): Type {
    const cx = createContext(engine, frame);
    if (!isLongChain(node)) return infer(cx, node);
    // Whoever asks about each link of a chain would otherwise walk all of it each time.
    return noted(cx, node, inferLink(cx, node, operandTypeOf(engine, frame, leftOf(node)), undefined));
  },
};

const LINKS_WORTH_REMEMBERING = 16;

function isLongChain(node: Expression): node is Link {
  let links = 0;
  for (let part = node; isLink(part) && links < LINKS_WORTH_REMEMBERING; part = leftOf(part)) links++;
  return links === LINKS_WORTH_REMEMBERING;
}

function leftOf(link: Link): Expression {
  if (link.kind === 'Binary') return link.left;
  return link.kind === 'Call' ? link.callee : link.value;
}

function noted(cx: Context, node: Expression, type: Type): Type {
  step(cx.engine);
  if (type.depth <= Limit.expressionTypeDepth) return noteType(cx, node, unfold(cx.engine, type));
  noteLimit(cx.engine, 'expressionTypeDepth');
  return noteType(cx, node, cx.engine.types.unknown);
}

function inferLink(cx: Context, node: Link, left: Type, expected: Type | undefined): Type {
  switch (node.kind) {
    case 'Attribute':
      return inferAttribute(cx, node, left);
    case 'Subscript':
      return inferSubscript(cx, node, left);
    case 'Binary':
      return inferBinary(cx, node, left, expected);
    case 'Call':
      if (isSuperCall(left)) return inferSuperCall(cx, node);
      return inferTypeDefinition(cx, node, left) ?? inferCall(cx, node, left, expected);
  }
}

function inferHead(cx: Context, node: Exclude<Expression, Link>, expected: Type | undefined): Type {
  switch (node.kind) {
    case 'Name':
      return inferName(cx, node);
    case 'Number':
    case 'String':
    case 'Constant':
      return veiledIfForeign(cx, node, constantTypeOf(cx.engine, node)!, expected);
    case 'FormattedString':
      return inferFormattedString(cx, node);
    case 'Unary':
      return inferUnary(cx, node);
    case 'Compare':
      return inferCompare(cx, node);
    case 'Logical':
      return inferLogical(cx, node, expected);
    case 'Conditional':
      return inferConditional(cx, node, expected);
    case 'List':
    case 'Set':
      return node.kind === 'List' && isUnpackedAtOnce(node)
        ? inferTuple(cx, node, expected)
        : inferListOrSet(cx, node, expected);
    case 'Dict':
      return inferDict(cx, node, expected);
    case 'Tuple':
      return inferTuple(cx, node, expected);
    case 'Comprehension':
      return inferComprehension(cx, node, expected);
    case 'Lambda':
      return inferLambda(cx, node, expected);
    case 'Slice':
      return inferSlice(cx, node);
    case 'Await':
      return inferAwait(cx, node, expected);
    case 'Yield':
      return inferYield(cx, node);
    case 'YieldFrom':
      return inferYieldFrom(cx, node);
    case 'Walrus': {
      const wanted = declaredTypeOfTarget(cx.engine, cx.frame, node.target) ?? expected;
      return noteType(cx, node.target, infer(cx, node.value, wanted));
    }
    case 'Starred':
      return infer(cx, node.value);
    case 'Missing':
      return cx.engine.types.unknown;
  }
}

function inferFormattedString(cx: Context, node: FormattedString): Type {
  const { engine } = cx;
  const fields = node.fields.map((field) => infer(cx, field));
  if (node.form === 'template') {
    return engine.target.version >= 314
      ? standardInstance(engine, 'string.templatelib.Template')
      : engine.types.unknown;
  }
  const isLiteralText = (type: Type): boolean =>
    isInstanceOf(type, 'typing.LiteralString') || (isInstanceOf(type, 'builtins.str') && type.detail !== undefined);
  const isLiteralString = fields.every((field) => membersOf(field).every(isLiteralText));
  return isLiteralString ? standardInstance(engine, 'typing_extensions.LiteralString') : strType(engine);
}

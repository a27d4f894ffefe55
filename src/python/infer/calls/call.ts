/** The ways into a call, and the noting of what came of it. */

import { type Engine, standardModule } from '../../program/engine.js';
import type { Call, Node } from '../../syntax/tree.js';
import { isGradual, signaturesOf } from '../../types/predicates.js';
import type { FunctionType, Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { adopt, type Context, createContext, noteType, report } from '../context.js';
import { firstAnswerOf, frameworksOfCallee } from '../framework.js';
import { inferFactoryCall } from '../synthesis/factories.js';
import { checkAbstractCall } from './abstract.js';
import { callValue } from './dispatch.js';
import {
  type CallArgument,
  callArgumentsOf,
  createSite,
  evaluateArgument,
  type Outcome,
  type Passed,
  type Site,
} from './site.js';
import { inferSpecialCall, refineCall } from './special-calls.js';

export type { CallArgument } from './site.js';

export interface CallResult {
  readonly type: Type;
  readonly ok: boolean;
}

/** A call as written, whose callee has the given type. */
export function inferCall(cx: Context, node: Call, callee: Type, expected?: Type): Type {
  const frameworks = frameworksOfCallee(cx.engine, callee);
  const special =
    firstAnswerOf(frameworks, (framework) => framework.call?.(cx, node, callee, expected)) ??
    inferFactoryCall(cx, node, callee) ??
    inferSpecialCall(cx, node, callee, expected);
  if (special) return special;
  const args = callArgumentsOf(node.args);
  const site = createSite(cx, args, node, expected);
  const outcome = callValue(site, callee);
  const types = noteOutcome(site, args, callee, outcome);
  if (callee.kind === 'function' || (callee.kind === 'overloaded' && !callee.of))
    checkAbstractCall(cx, node, signaturesOf(callee)[0]!);
  const { type, problems } = outcome;
  if (problems.length > 0) return type;
  const refined = firstAnswerOf(frameworks, (framework) =>
    framework.result?.(cx, { node, callee, argumentTypes: types, type }),
  );
  return refined ?? refineCall(cx, node, callee, types) ?? type;
}

/** A call that the code only implies, such as that of an operator or a decorator. */
export function callWith(
  cx: Context,
  callee: Type,
  args: readonly CallArgument[],
  at: Node,
  expected?: Type,
): CallResult {
  const site = createSite(cx, args, at, expected);
  const outcome = callValue(site, callee);
  noteOutcome(site, args, undefined, outcome);
  return { type: outcome.type, ok: outcome.problems.length === 0 };
}

/** The result of a call with positional arguments of these types, or undefined if they do not fit. */
export function tryCall(engine: Engine, callee: Type, argumentTypes: readonly Type[]): Type | undefined {
  const builtins = standardModule(engine, 'builtins');
  const args = argumentTypes.map((type): CallArgument => ({ star: '', type }));
  const site = createSite(createContext(engine, builtins.frame), args, builtins.bound.moduleScope.node, undefined);
  const { type, problems } = callValue(site, callee);
  return problems.length === 0 ? type : undefined;
}

/** Returns the type of each argument. `named` is the callee if the code names it. */
function noteOutcome(site: Site, args: readonly CallArgument[], named: Type | undefined, outcome: Outcome): Type[] {
  const { cx, at } = site;
  const passed = inOrderOf(args, outcome.passed);
  const types = args.map((argument, i) => noteArgument(site, argument, passed[i]));
  for (const signature of outcome.signatures) {
    cx.notes.push({ kind: 'call', node: at, type: signature });
    if (signature.of.deprecation !== undefined && !(named && membersOf(named).includes(signature))) {
      reportDeprecation(cx, at, signature);
    }
  }
  if (outcome.problems.length + outcome.remarks.length === 0) return types;
  // `**options` may fail many parameters, and a union of callees fail alike, but each place gets one problem.
  const problems = outcome.problems.filter(
    ({ node, rule }, i, all) => all.findIndex((other) => other.node === node && other.rule === rule) === i,
  );
  cx.notes.push(...problems, ...outcome.remarks);
  return types;
}

/** For each argument, the last of its values that was passed. */
function inOrderOf(args: readonly CallArgument[], passed: readonly Passed[]): readonly (Passed | undefined)[] {
  if (passed.length === args.length && passed.every(({ actual }, i) => actual.argument === args[i])) return passed;
  const byArgument = new Map(passed.map((one) => [one.actual.argument, one]));
  return args.map((argument) => byArgument.get(argument));
}

function noteArgument(site: Site, argument: CallArgument, passed: Passed | undefined): Type {
  const { cx } = site;
  const { node } = argument;
  if (argument.type || !node) return argument.type ?? cx.engine.types.unknown;

  const evaluation = passed?.evaluation ?? evaluateArgument(site, node, undefined);
  adopt(cx, evaluation);
  const expected = argument.star ? undefined : passed?.expected;
  if (expected) noteType(cx, node, expected, 'expected');
  const keyword = node.parent?.kind === 'Argument' ? node.parent.name : undefined;
  if (keyword) noteType(cx, keyword, expected && !isGradual(expected) ? expected : evaluation.type);
  return evaluation.type;
}

/** A deprecated function is reported where it is named, which leaves overloads and special methods to the call. */
function reportDeprecation(cx: Context, at: Node, { of: { name, deprecation } }: FunctionType): void {
  const message = `This use of "${name}" is deprecated${deprecation ? `: ${deprecation}` : ''}`;
  report(cx, 'reportDeprecated', at.kind === 'Call' ? at.callee : at, message);
}

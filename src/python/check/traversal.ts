/** The order of checking: each statement that can run is a task of its own, so that a long body can be paused. */
import { isForOtherTarget } from '../binding/static-tests.js';
import { report } from '../infer/context.js';
import { traitsOf } from '../infer/declarations/traits.js';
import { isReachable } from '../infer/flow/reachability.js';
import { standardNameOf } from '../infer/names/resolve.js';
import { step } from '../program/query.js';
import type { ClassDef, Expression, FunctionDef, Span, Statement } from '../syntax/tree.js';
import { blocksOf } from '../syntax/walk.js';
import type { Checker } from './checker.js';
import { checkScope, checkStatement } from './statement.js';
import type { Task } from './unit-check.js';

export type Block = readonly Statement[];

/** What became of a statement. A `safeguard` cannot run either, but is not reported for that. */
export type Verdict = 'checked' | 'exempt' | 'unreachable' | 'safeguard';

/** Checks a statement, without the blocks that it holds. */
export function judge(cx: Checker, statement: Statement): Verdict {
  step(cx.engine);
  if (!isReachable(cx.engine, cx.frame, statement)) return isMeantToRun(cx, statement) ? 'unreachable' : 'safeguard';
  if (isExempt(cx, statement)) return 'exempt';
  checkStatement(cx, statement);
  return 'checked';
}

/** Notes the code that a verdict on `block[index]` leaves unchecked, and returns whether the rest of the block is run. */
export function heed(cx: Checker, verdict: Verdict, block: Block, index: number): boolean {
  if (verdict === 'checked') return true;
  const { start } = block[index]!;
  const skipped = { start, end: block[verdict === 'exempt' ? index : block.length - 1]!.end };
  cx.unchecked.push(skipped);
  if (verdict === 'unreachable') {
    if (isForOtherTarget(cx.module.bound.pointAt(block[index]!)))
      report(cx, 'otherTarget', skipped, 'This code is ruled out by the version, the platform or a constant');
    else report(cx, 'reportUnreachable', skipped, 'This code cannot run');
  }
  return verdict === 'exempt';
}

export function tasksOfBody(node: FunctionDef | ClassDef): Task[] {
  return [...tasksOfBlock(node.body.statements), { run: (cx) => checkScope(cx, cx.module.bound.scopeInside(node)) }];
}

/** What a statement's own task is about: a compound one's may be very long. */
export function openingOf(statement: Statement): Span {
  const isDefinition = statement.kind === 'FunctionDef' || statement.kind === 'ClassDef';
  const end = isDefinition ? statement.name.end : blocksOf(statement).length > 0 ? statement.start : statement.end;
  return { start: statement.start, end };
}

function tasksOfBlock(block: Block, index = 0): Task[] {
  const statement = block[index];
  if (!statement) return [];
  const run = (cx: Checker): Task[] => {
    const verdict = judge(cx, statement);
    const rest = heed(cx, verdict, block, index) ? tasksOfBlock(block, index + 1) : [];
    if (verdict !== 'checked') return rest;
    if (statement.kind === 'FunctionDef' || statement.kind === 'ClassDef') return [...tasksOfBody(statement), ...rest];
    const blocks = blocksOf(statement);
    return blocks.length === 0 ? rest : [...blocks.flatMap((each) => tasksOfBlock(each)), ...rest];
  };
  return [{ at: statement, run }];
}

/** `raise` and `assert_never(x)` are written for the case that the types rule out. */
function isMeantToRun(cx: Checker, node: Statement): boolean {
  if (cx.module.bound.isRuledOut(node)) return true;
  if (!cx.policy.switches.enableReachabilityAnalysis) return false;
  if (node.kind !== 'ExpressionStatement') return node.kind !== 'Raise';
  return node.value.kind !== 'Call' || !names(cx, node.value.callee, 'typing.assert_never');
}

function isExempt(cx: Checker, node: Statement): boolean {
  if (node.kind === 'ClassDef') return node.decorators.some((each) => names(cx, each, 'typing.no_type_check'));
  if (node.kind !== 'FunctionDef') return false;
  const isAnnotated = node.returns !== undefined || node.parameters.some(({ annotation }) => annotation);
  if (!isAnnotated && !cx.policy.switches.analyzeUnannotatedFunctions) return true;
  return traitsOf(cx.engine, cx.module, node).isUnchecked;
}

function names({ engine, module }: Checker, node: Expression, standardName: string): boolean {
  return standardNameOf(engine, module, node) === standardName;
}

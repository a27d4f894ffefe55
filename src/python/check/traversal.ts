/** The order of checking: each statement that can run is a task of its own, so that a long file can be paused. */
import { adopt, report } from '../infer/context.js';
import { traitsOf } from '../infer/declarations/traits.js';
import { isReachable } from '../infer/flow/reachability.js';
import { standardNameOf } from '../infer/names/resolve.js';
import type { Module } from '../program/module.js';
import { step } from '../program/query.js';
import type { Expression, Span, Statement } from '../syntax/tree.js';
import type { Checker } from './checker.js';
import { checkSuppressionsNeeded, type Directives } from './directives.js';
import { checkDunderAll } from './imports.js';
import { checkScope, checkStatement } from './statement.js';
import { checkSyntax } from './syntax.js';
import { checkUnusedNames } from './unused-names.js';

/** Reports into `cx`, and gives the tasks that are to follow it. It may be abandoned and run again. */
// biome-ignore lint/suspicious/noConfusingVoidType: most checks have nothing to follow them
export type Task = ((cx: Checker) => readonly Task[] | void) & { at?: Span };

type Block = readonly Statement[];

export function tasksOfModule(module: Module, directives: Directives): Task[] {
  return [
    (cx) => adopt(cx, { notes: directives.problems }),
    checkSyntax,
    ...tasksOfBlock(directives, module.file.module.statements),
    (cx) => checkScope(cx, module.bound.moduleScope),
    checkDunderAll,
    checkUnusedNames,
    (cx) => checkSuppressionsNeeded(cx, directives),
  ];
}

function tasksOfBlock(directives: Directives, block: Block, index = 0): Task[] {
  const statement = block[index];
  if (!statement) return [];
  const task: Task = (cx) => {
    step(cx.engine);
    if (!isReachable(cx.engine, cx.frame, statement)) {
      reportUnreachable(cx, block.slice(index));
      directives.unchecked.push(linesOf(cx, statement, block.at(-1)!));
      return [];
    }
    const rest = tasksOfBlock(directives, block, index + 1);
    if (isExempt(cx, statement)) {
      directives.unchecked.push(linesOf(cx, statement, statement));
      return rest;
    }
    checkStatement(cx, statement);
    const inner = blocksOf(statement).flatMap((each) => tasksOfBlock(directives, each));
    const isDefinition = statement.kind === 'FunctionDef' || statement.kind === 'ClassDef';
    if (isDefinition) inner.push((later) => checkScope(later, later.module.bound.scopeInside(statement)));
    return [...inner, ...rest];
  };
  task.at = statement;
  return [task];
}

function reportUnreachable(cx: Checker, statements: Block): void {
  const first = statements[0]!;
  const isCertain = cx.module.bound.isRuledOut(first);
  if (!isCertain && (!cx.policy.switches.enableReachabilityAnalysis || isSafeguard(cx, first))) return;
  report(cx, 'reportUnreachable', { start: first.start, end: statements.at(-1)!.end }, 'This code cannot run');
}

/** `raise` and `assert_never(x)` are written for the case that the types rule out. */
function isSafeguard(cx: Checker, node: Statement): boolean {
  if (node.kind !== 'ExpressionStatement') return node.kind === 'Raise';
  return node.value.kind === 'Call' && names(cx, node.value.callee, 'typing.assert_never');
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

export function linesOf({ module }: Checker, first: Span, last: Span): Span {
  const { lines } = module.file;
  return { start: first.start, end: lines.endOf(lines.lineAt(last.end)) };
}

export function blocksOf(node: Statement): Block[] {
  switch (node.kind) {
    case 'FunctionDef':
    case 'ClassDef':
      return [node.body.statements];
    case 'If':
      return [...node.branches.map(({ statements }) => statements), node.otherwise];
    case 'While':
    case 'For':
      return [node.statements, node.otherwise];
    case 'Try':
      return [node.statements, ...node.handlers.map(({ statements }) => statements), node.otherwise, node.finalizer];
    case 'With':
      return [node.statements];
    case 'Match':
      return node.cases.map(({ statements }) => statements);
    default:
      return [];
  }
}

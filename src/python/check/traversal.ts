/** The order of checking: each statement that can run, as a task of its own, so that a long file can be paused. */
import { adopt, report } from '../infer/context.js';
import { traitsOf } from '../infer/declarations/traits.js';
import { isReachable } from '../infer/flow/reachability.js';
import type { Module } from '../infer/module.js';
import { step } from '../infer/query.js';
import type { FunctionDef, Statement } from '../syntax/tree.js';
import type { Checker } from './checker.js';
import type { Directives } from './directives.js';
import { checkStatement } from './statement.js';
import { checkScopeErrors, checkSyntax } from './syntax.js';

/** Reports into `cx`, and gives the tasks that are to follow it. It may be abandoned and run again. */
// biome-ignore lint/suspicious/noConfusingVoidType: most checks have nothing to follow them
export type Task = (cx: Checker) => readonly Task[] | void;

export function tasksOfModule(module: Module, directives: Directives): Task[] {
  return [
    (cx) => adopt(cx, { notes: directives.problems }),
    checkSyntax,
    (cx) => checkScopeErrors(cx, module.bound.moduleScope),
    ...tasksOfBlock(module.file.module.statements),
  ];
}

function tasksOfBlock(block: readonly Statement[], index = 0): Task[] {
  const statement = block[index];
  if (!statement) return [];
  const task: Task = (cx) => {
    step(cx.engine);
    if (!isReachable(cx.engine, cx.frame, statement)) {
      report(cx, 'reportUnreachable', { start: statement.start, end: block.at(-1)!.end }, 'This code cannot run');
      return [];
    }
    const rest = tasksOfBlock(block, index + 1);
    if (statement.kind === 'FunctionDef' && isExempt(cx, statement)) return rest;
    checkStatement(cx, statement);
    return [...blocksOf(statement).flatMap((inner) => tasksOfBlock(inner)), ...rest];
  };
  return [task];
}

function isExempt({ engine, module, policy }: Checker, node: FunctionDef): boolean {
  const isAnnotated = node.returns !== undefined || node.parameters.some(({ annotation }) => annotation);
  return (!isAnnotated && !policy.switches.analyzeUnannotatedFunctions) || traitsOf(engine, module, node).isUnchecked;
}

function blocksOf(node: Statement): (readonly Statement[])[] {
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

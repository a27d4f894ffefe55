/** The expressions of a statement. The engine notes most of their problems as it infers them. */
import type { Problem } from '../infer/context.js';
import { isReachable } from '../infer/flow/reachability.js';
import { evaluationOf, isExpression, type Root } from '../infer/roots.js';
import type { Node, Statement } from '../syntax/tree.js';
import { forEachChild, forEachHeaderChild } from '../syntax/walk.js';
import type { Checker } from './checker.js';

export function checkRootsOf(cx: Checker, statement: Statement): void {
  const visit = (node: Node): void => {
    if (isExpression(node)) checkRoot(cx, node);
    else if (
      /Pattern$|^(?:Argument|Parameter|TypeParameter|IfBranch|ExceptHandler|WithItem|MatchCase)$/.test(node.kind)
    )
      forEachChild(node, visit);
  };
  if (statement.kind === 'AugmentedAssign') for (const root of [statement, statement.target]) checkRoot(cx, root);
  else if (statement.kind === 'FunctionDef' || statement.kind === 'ClassDef') forEachHeaderChild(statement, visit);
  else forEachChild(statement, visit);
}

function checkRoot(cx: Checker, root: Root): void {
  if (cx.module.bound.isRuledOut(root)) return;
  for (const note of evaluationOf(cx.engine, cx.frame, root).notes) {
    if (note.kind === 'problem' && canArise(cx, note)) cx.notes.push(note);
  }
}

/** Part of a statement may be out of reach, as in `sys.platform == "win32" and os.startfile(path)`. */
function canArise({ engine, frame }: Checker, { node }: Problem): boolean {
  return !('kind' in node) || isReachable(engine, frame, node as Node);
}

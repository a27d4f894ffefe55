/** Checks one statement, without the blocks that it holds. */
import { enterContext } from '../infer/declarations/assigned-values.js';
import { decorationOf } from '../infer/declarations/decorators.js';
import type { Statement } from '../syntax/tree.js';
import { adoptProblems, type Checker } from './checker.js';
import { checkClass } from './classes/class.js';
import { checkRootsOf } from './expressions.js';
import { checkScopeErrors } from './syntax.js';

export function checkStatement(cx: Checker, node: Statement): void {
  checkRootsOf(cx, node);
  switch (node.kind) {
    case 'FunctionDef':
    case 'ClassDef':
      checkScopeErrors(cx, cx.module.bound.scopeInside(node));
      if (node.decorators.length > 0) adoptProblems(cx, decorationOf(cx.engine, cx.module, node));
      if (node.kind === 'ClassDef') checkClass(cx, node);
      break;
    case 'With':
      for (const item of node.items) if (!item.target) enterContext(cx, item);
      break;
  }
}

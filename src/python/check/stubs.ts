/** What a stub should not hold, since it never runs. */

import { dunderAllStepsOf } from '../binding/dunder-all.js';
import { report } from '../infer/context.js';
import { enclosingBody } from '../syntax/enclosing.js';
import type { Statement } from '../syntax/tree.js';
import type { Checker } from './checker.js';
import { openingOf } from './traversal.js';

const RUNNING_STATEMENT = /^(?:For|While|Try|With|Assert|Raise|Delete|Return|Global|Nonlocal|Match|AugmentedAssign)$/;

export function checkStubStatement(cx: Checker, node: Statement): void {
  if (node.kind === 'FunctionDef' && node.name.name === '__getattr__' && !enclosingBody(node))
    report(
      cx,
      'reportIncompleteStub',
      node.name,
      'This stub is incomplete: its "__getattr__" hides the misspelling of any name',
    );
  const runs = RUNNING_STATEMENT.test(node.kind) || (node.kind === 'ExpressionStatement' && node.value.kind === 'Call');
  if (runs && !dunderAllStepsOf(node))
    report(cx, 'reportInvalidStubStatement', openingOf(node), 'A stub never runs, so this statement does nothing');
}

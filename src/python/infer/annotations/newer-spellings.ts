/** Spellings of types that an older Python parses, but fails to evaluate. */

import type { Binary, Node, Subscript } from '../../syntax/tree.js';
import { type Context, report } from '../context.js';
import { standardNameOf } from '../names/resolve.js';

const SUBSCRIPTED_SINCE_3_9 =
  /^(?:builtins\.(?:list|dict|set|frozenset|tuple|type)|collections\.(?:deque|defaultdict|OrderedDict|Counter|ChainMap))$/;

export function checkUnionOperator(cx: Context, node: Binary): void {
  if (cx.engine.target.version < 310 && isSureToRun(cx, node))
    report(cx, 'reportGeneralTypeIssues', node, '"|" between types needs Python 3.10; use "Union"');
}

export function checkSubscriptedClass(cx: Context, { value }: Subscript): void {
  if (cx.engine.target.version >= 309 || !isSureToRun(cx, value)) return;
  const name = standardNameOf(cx.engine, cx.frame.module, value) ?? '';
  if (SUBSCRIPTED_SINCE_3_9.test(name))
    report(
      cx,
      'reportIndexIssue',
      value,
      `Subscripting "${name.split('.')[1]}" needs Python 3.9; use its alias in "typing"`,
    );
}

/** An `if` or a `try` may keep it from the older versions, as `if TYPE_CHECKING:` does. */
function isSureToRun({ frame }: Context, node: Node): boolean {
  for (let outer = node.parent; outer; outer = outer.parent)
    if (outer.kind === 'If' || outer.kind === 'Try') return false;
  return !frame.module.isStub;
}

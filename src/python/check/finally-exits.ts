/** A `return`, `break` or `continue` that leaves a `finally` block drops the exception under way (PEP 765). */
import type { Break, Continue, Node, Return } from '../syntax/tree.js';
import { type Checker, reject } from './checker.js';

const FIRST_VERSION_TO_WARN = 314;

export function checkFinallyExit(cx: Checker, node: Return | Break | Continue): void {
  if (cx.engine.target.version < FIRST_VERSION_TO_WARN) return;
  for (let inner: Node = node, outer = node.parent; outer; inner = outer, outer = outer.parent) {
    const holds = (block: readonly Node[]): boolean => block.includes(inner);
    if (outer.kind === 'FunctionDef' || outer.kind === 'ClassDef') return;
    if (node.kind !== 'Return' && (outer.kind === 'For' || outer.kind === 'While') && holds(outer.statements)) return;
    if (outer.kind === 'Try' && holds(outer.finalizer)) {
      reject(cx, node, `"${node.kind.toLowerCase()}" leaves a "finally" block, and so drops any exception`);
      return;
    }
  }
}

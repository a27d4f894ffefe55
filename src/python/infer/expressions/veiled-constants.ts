/** The constants of a module that may give its types but not its values. See `workspace/confinement.ts`. */
import type { Expression } from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { membersOf, widenLiterals } from '../../types/union.js';
import type { Context } from '../context.js';

/** A literal stays where a declared type already spells it, and where it only selects: `row["id"]`, `kind == "a"`. */
export function veiledIfForeign(cx: Context, node: Expression, type: Type, expected: Type | undefined): Type {
  if (!cx.frame.module.isVeiled || node.kind === 'Constant') return type;
  const selects = /^(?:Subscript|Compare)$|Pattern$/.test(node.parent!.kind);
  return selects || (expected && membersOf(expected).includes(type)) ? type : widenLiterals(cx.engine, type);
}

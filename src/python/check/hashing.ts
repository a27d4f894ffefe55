/** The members of a set and the keys of a dict must be hashable. */
import { findMember, genericTypeOf } from '../infer/classes/members.js';
import { report } from '../infer/context.js';
import type { Engine } from '../program/engine.js';
import type { Comprehension, DictDisplay, Expression, SetDisplay } from '../syntax/tree.js';
import { isNone } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { membersOf } from '../types/union.js';
import { type Checker, quoted, typeOf } from './checker.js';

export function checkHashable(cx: Checker, node: SetDisplay | DictDisplay | Comprehension): void {
  for (const key of keysOf(node)) {
    if (/^(?:String|Number|Constant|Starred)$/.test(key.kind)) continue;
    const culprit = membersOf(typeOf(cx, key)).find((member) => isUnhashable(cx.engine, member));
    if (culprit) report(cx, 'reportUnhashable', key, `${quoted(cx, culprit)} is not hashable`);
  }
}

function keysOf(node: SetDisplay | DictDisplay | Comprehension): readonly Expression[] {
  if (node.kind === 'Set') return node.elements;
  if (node.kind === 'Dict') return node.entries.flatMap(({ key }) => key ?? []);
  return node.form === 'set' ? [node.element] : node.key ? [node.key] : [];
}

function isUnhashable(engine: Engine, type: Type): boolean {
  const hash = type.kind === 'instance' ? findMember(engine, type.of, '__hash__') : undefined;
  return hash !== undefined && !hash.isMethod && isNone(genericTypeOf(engine, hash));
}

/** After `if isinstance(text, str):`, a `str` may stand where an `AnyStr` is declared. */

import type { Engine } from '../../program/engine.js';
import { enclosingFunction } from '../../syntax/enclosing.js';
import type { Node } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { substitute, substitutionOf, typeVariablesIn } from '../../types/substitute.js';
import type { Type } from '../../types/type.js';
import { boundsOf } from '../annotations/type-variables.js';
import { isAssignable } from './assignable.js';

export function fitsOneConstraint(engine: Engine, node: Node, given: Type, wanted: Type): boolean {
  const fits = typeVariablesIn(engine, wanted).some((variable) =>
    boundsOf(engine, variable).constraints.some((constraint) =>
      isAssignable(engine, given, substitute(engine, wanted, substitutionOf([variable], [constraint]))),
    ),
  );
  return fits && followsClassTest(node);
}

function followsClassTest(node: Node): boolean {
  const holder = enclosingFunction(node);
  if (!holder) return false;
  let isFound = false;
  walk(holder, (part) => {
    if (part.start >= node.end) return false;
    isFound ||= part.kind === 'ClassPattern' || (part.kind === 'Name' && part.name === 'isinstance');
    return !isFound;
  });
  return isFound;
}

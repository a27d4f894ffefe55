/** Making an inferred type general enough to stand for later values too. */

import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { noteLimit } from '../../program/marks.js';
import { isInstanceOf, isTuple } from '../../types/predicates.js';
import { Contains, type Type } from '../../types/type.js';
import { mapUnion, widenLiterals } from '../../types/union.js';
import { strType, tupleOf } from '../standard.js';

/** Literals become their classes, in tuples too: `[(1, "a")]` is a `list[tuple[int, str]]`. */
export function widen(engine: Engine, type: Type): Type {
  if (isInstanceOf(type, 'typing.LiteralString')) return strType(engine);
  if (!(type.flags & Contains.Literal)) return type;
  return mapUnion(engine, widenLiterals(engine, type), (member) =>
    isTuple(member) && !member.alias
      ? tupleOf(
          engine,
          member.args.map((element) => widen(engine, element)),
        )
      : member,
  );
}

export function withinDepth(engine: Engine, type: Type): Type {
  if (type.depth <= Limit.typeDepth) return type;
  noteLimit(engine, 'typeDepth');
  return mapUnion(engine, type, (member) => (member.depth <= Limit.typeDepth ? member : engine.types.unknown));
}

/** Making an inferred type general enough to stand for later values too. */

import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { noteLimit } from '../../program/marks.js';
import type { Expression } from '../../syntax/tree.js';
import { instanceOf } from '../../types/construct.js';
import { isInstanceOf, isLiteral, isNone, isTuple, isTypeGuard } from '../../types/predicates.js';
import { Contains, type Type } from '../../types/type.js';
import { isLoose, loosened, mapUnion, unionOf, widenLiterals } from '../../types/union.js';
import { boolType, strType, tupleOf } from '../standard.js';

/** Literals become their classes, in tuples too: `[(1, "a")]` is a `list[tuple[int, str]]`. */
export function widen(engine: Engine, type: Type): Type {
  if (isInstanceOf(type, 'typing.LiteralString')) return strType(engine);
  if (!(type.flags & Contains.Literal)) return type;
  if (isLiteral(type)) return widenLiterals(engine, type);
  return mapUnion(engine, widenLiterals(engine, type), (member) =>
    isTuple(member) && !member.alias
      ? tupleOf(
          engine,
          member.args.map((element) => widen(engine, element)),
        )
      : member,
  );
}

/** What a type guard returns tells of its argument only where it is called. Anywhere else it is a `bool`. */
export function withGuardsAsBool(engine: Engine, type: Type): Type {
  return mapUnion(engine, type, (member) => (isTypeGuard(member) ? boolType(engine) : member));
}

/** `slots = [None] * 3` and `fields = {"name": None}` only hold places for values that are yet to come. */
export function withRoomToFill(engine: Engine, value: Expression, type: Type): Type {
  const held = type.kind === 'instance' ? type.args.at(-1) : undefined;
  if (type.kind !== 'instance' || !held || !isNone(held)) return type;
  const display = value.kind === 'Binary' ? [value.left, value.right].find(({ kind }) => kind === 'List') : value;
  if (!display || !/^(List|Dict|Comprehension)$/.test(display.kind) || type.of.module.name !== 'builtins') return type;
  return instanceOf(engine, type.of, type.args.with(-1, loosened(engine, unionOf(engine, [held, engine.types.empty]))));
}

export function isRoomToFill(type: Type): boolean {
  return isLoose(type) && type.args.length === 2 && isNone(type.args[0]!) && type.args[1]!.detail === 'empty';
}

export function withinDepth(engine: Engine, type: Type): Type {
  if (type.depth <= Limit.typeDepth) return type;
  noteLimit(engine, 'typeDepth');
  return mapUnion(engine, type, (member) => (member.depth <= Limit.typeDepth ? member : engine.types.unknown));
}

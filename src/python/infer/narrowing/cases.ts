/** Narrows a place that the subject of a `match` mentions: the subject itself, its owner, or an element of a tuple. */
import type { PatternPoint, Place } from '../../binding/flow.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import type * as tree from '../../syntax/tree.js';
import { isTuple, isVariadic } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf, unionOf } from '../../types/union.js';
import { fieldAccessOf, refersTo } from './conditions.js';
import { narrowByField } from './discriminants.js';
import { isSingleton } from './literals.js';
import { excludePattern, matchPattern, promotedFor, subjectTypeAt } from './patterns.js';

export function narrowByCase(engine: Engine, frame: Frame, place: Place, point: PatternPoint, type: Type): Type {
  const clause = point.node;
  const { subject } = clause.parent as tree.Match;
  const narrow = (input: Type): Type =>
    (point.isPositive ? matchPattern : excludePattern)({ engine, frame }, input, clause.pattern);
  if (refersTo(place, frame, subject)) return narrow(promotedFor(engine, clause, type));

  const access = fieldAccessOf(place, frame, subject);
  if (access) {
    return narrowByField(
      engine,
      type,
      access,
      (field) => !membersOf(field).every(isSingleton) || narrow(field).kind !== 'never',
    );
  }
  if (subject.kind !== 'Tuple' || subject.elements.some(({ kind }) => kind === 'Starred')) return type;
  const index = subject.elements.findIndex((element) => refersTo(place, frame, element));
  const tuples = membersOf(narrow(subjectTypeAt(engine, frame, clause)));
  if (index < 0 || !tuples.every((tuple) => isTuple(tuple) && !tuple.args.some(isVariadic))) return type;
  return unionOf(
    engine,
    tuples.map((tuple) => tuple.args[index]!),
  );
}

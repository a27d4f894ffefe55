/** Whether an attribute that a type lacks is known to be there all the same. */

import type { FlowPoint, Place } from '../../binding/flow.js';
import { findPlace } from '../../binding/places.js';
import type { Frame } from '../../program/frame.js';
import type { Attribute, Expression } from '../../syntax/tree.js';

/** True if every path to `value.name` has passed `hasattr(value, "name")`. */
export function isAttributePresent({ module: { bound } }: Frame, node: Attribute): boolean {
  let head: Expression = node.value;
  while (head.kind === 'Attribute' || head.kind === 'Subscript') head = head.value;
  const placeOf = (value: Expression): Place | undefined => findPlace(bound.scopeAround(value), value);
  const subject = head.kind === 'Name' && placeOf(node.value);
  if (!subject) return false;

  for (let point: FlowPoint | undefined = bound.pointAt(head); point; point = point.previous) {
    const test = point.node;
    if (point.kind === 'assign' && isReplacedAt(point, subject)) return false;
    if (!point.isPositive || test.kind !== 'Call' || test.callee.kind !== 'Name' || test.callee.name !== 'hasattr')
      continue;
    const [tested, name] = test.args.map(({ value }) => value);
    if (name?.kind === 'String' && name.value === node.member.name && placeOf(tested!) === subject) return true;
  }
  return false;
}

function isReplacedAt(point: FlowPoint, place: Place | undefined): boolean {
  return place !== undefined && (point.places.includes(place) || isReplacedAt(point, place.parent));
}

/** Whether an attribute that a type lacks is known to be there all the same. */

import type { FlowPoint } from '../../binding/flow.js';
import type { Frame } from '../../program/frame.js';
import type { Attribute, Expression, Span } from '../../syntax/tree.js';

/** True if every path to `value.name` has passed `hasattr(value, "name")`. */
export function isAttributePresent({ module: { bound, file } }: Frame, node: Attribute): boolean {
  const spell = ({ start, end }: Span): string => file.text.slice(start, end);
  let head: Expression = node.value;
  while (head.kind === 'Attribute' || head.kind === 'Subscript') head = head.value;
  if (head.kind !== 'Name') return false;

  for (let point: FlowPoint | undefined = bound.pointAt(head); point; point = point.previous) {
    const test = point.node;
    if (point.kind === 'assign' && spell(test) === spell(node.value)) return false;
    if (!point.isPositive || test.kind !== 'Call' || test.callee.kind !== 'Name' || test.callee.name !== 'hasattr')
      continue;
    const [subject, name] = test.args.map(({ value }) => value);
    if (name?.kind === 'String' && name.value === node.member.name && spell(subject!) === spell(node.value))
      return true;
  }
  return false;
}

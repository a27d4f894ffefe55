/** `@total_ordering` needs one comparison method to derive the others from. */

import { ORDERING_METHODS, writtenComparisonsOf } from '../../infer/classes/comparisons.js';
import { report } from '../../infer/context.js';
import { type CheckedClass, findDecorator } from './checked-class.js';

export function checkTotalOrdering({ cx, engine, module, node, cls, header }: CheckedClass): void {
  const mark = findDecorator(engine, module, node, 'functools.total_ordering');
  if (!mark || header.hasUnknownBase || writtenComparisonsOf(engine, cls).length > 0) return;
  report(cx, 'reportGeneralTypeIssues', mark, `@total_ordering needs one of ${ORDERING_METHODS.join(', ')}`);
}

/** The arguments of `@dataclass_transform(...)`, whose stub accepts any. */

import { standardNameOf } from '../infer/names/resolve.js';
import { likelySpelling } from '../spelling.js';
import { booleanOf } from '../syntax/idioms.js';
import type { Expression } from '../syntax/tree.js';
import type { Checker } from './checker.js';
import { reject } from './checker.js';

const FLAGS = ['eq_default', 'order_default', 'kw_only_default', 'frozen_default'];
const OPTIONS = [...FLAGS, 'field_specifiers'];

export function checkTransformMark(cx: Checker, decorator: Expression): void {
  if (decorator.kind !== 'Call') return;
  if (standardNameOf(cx.engine, cx.module, decorator.callee) !== 'typing.dataclass_transform') return;
  for (const { name, value } of decorator.args) {
    // `field_descriptors` is the name from a draft of the standard.
    if (!name || name.name === 'field_descriptors') continue;
    if (!OPTIONS.includes(name.name))
      reject(cx, name, `"dataclass_transform" has no option "${name.name}"${likelySpelling(name.name, OPTIONS)}`);
    else if (FLAGS.includes(name.name) && booleanOf(value) === undefined)
      reject(cx, value, `"${name.name}" must be True or False`);
  }
}

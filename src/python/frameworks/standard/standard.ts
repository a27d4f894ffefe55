/** The functions of the standard library that make members or signatures at run time. */

import type { Framework } from '../../infer/framework.js';
import { accessAt } from '../../infer/framework.js';
import { standardInstance } from '../../infer/standard.js';
import { declarationCalled } from '../../infer/synthesis/factories.js';
import { isReadOfMock } from './mocks.js';
import { inferPartial } from './partial.js';
import { inferReplace } from './replace.js';
import { unpackedTypeOf } from './struct-format.js';
import { orderingMembers } from './total-ordering.js';

export const STANDARD_LIBRARY: Framework = {
  packages: ['functools', '_struct', 'dataclasses'],
  members: orderingMembers,
  keepsClass: ({ standardName }) => standardName === 'functools.total_ordering',
  excuses(engine, _, rule, node) {
    const access = accessAt(rule, node);
    return access !== undefined && isReadOfMock(engine, access);
  },
  call(cx, node, callee, expected) {
    const name = declarationCalled(callee)?.standardName;
    if (name === 'dataclasses.replace') return inferReplace(cx, node);
    return name === 'functools.partial' ? inferPartial(cx, node, expected) : undefined;
  },
  result({ engine }, { node, callee, argumentTypes: [format, buffer] }) {
    if (!format || !buffer || node.args[0]!.star) return undefined;
    const name = declarationCalled(callee)?.standardName;
    if (name === '_struct.unpack' || name === '_struct.unpack_from') return unpackedTypeOf(engine, format);
    const row = name === '_struct.iter_unpack' ? unpackedTypeOf(engine, format) : undefined;
    return row && standardInstance(engine, 'typing.Iterator', [row]);
  },
};

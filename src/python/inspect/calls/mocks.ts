/** Mocks that take over the signature of what they stand in for, so that their calls must change when it does. */

import type { Declaration } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import type { Referent } from '../../program/referent.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Expression } from '../../syntax/tree.js';
import { spanOfName } from '../reference-at.js';
import { referentsOf, referentsOfPart } from '../referents/lookup.js';
import { isImportPath } from '../referents/spelled.js';

/** The `Cart` behind the `mock` of `with patch("shop.Cart", autospec=True) as mock` and `mock = create_autospec(Cart)`. */
export function mockedBy(engine: Engine, module: Module, { node: { parent } }: Declaration): Referent[] {
  const call = parent?.kind === 'WithItem' ? parent.manager : parent?.kind === 'Assign' ? parent.value : undefined;
  if (call?.kind !== 'Call') return [];
  const [name, keywords] = [lastNameOf(call.callee), call.args.map((argument) => argument.name?.name)];
  const isPatch = parent?.kind === 'WithItem' && /^(?:patch|object)$/.test(name) && keywords.includes('autospec');
  if (!isPatch && (name !== 'create_autospec' || keywords.includes('instance'))) return [];
  const model = call.args[name === 'object' ? 1 : 0]?.value;
  return model ? namedBy(engine, module, model) : [];
}

function namedBy(engine: Engine, module: Module, node: Expression): Referent[] {
  if (node.kind === 'Attribute') return referentsOf(engine, module, node.member);
  if (node.kind === 'String' && isImportPath(node)) {
    const { start, end } = spanOfName(module.file, node);
    return referentsOfPart(engine, module, node, { start: start + node.value.lastIndexOf('.') + 1, end });
  }
  return node.kind === 'Name' || node.kind === 'String' ? referentsOf(engine, module, node) : [];
}

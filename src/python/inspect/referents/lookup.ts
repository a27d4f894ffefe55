/** What a name in the code refers to, followed through imports. */

import type { Declaration } from '../../binding/scope.js';
import type { Located } from '../../infer/names/lookup.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { distinct, type Referent } from '../../program/referent.js';
import type * as tree from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { inModule } from './imports.js';
import { ofMember } from './members.js';
import { ofIdentifier, ofName, ofSymbol, type Reach } from './names.js';
import { ofString } from './strings.js';

/** A string can be a reference too: in `__all__`, in `__slots__`, in `getattr`, or as the key of a TypedDict. */
export type Reference = tree.Name | tree.Identifier | tree.StringLiteral;

/** Every declaration of the symbol that a node names, in source order. A member of a union may be several symbols. */
export function referentsOf(engine: Engine, module: Module, node: Reference, reach: Reach = 'origin'): Referent[] {
  const search = { engine, reach, open: new Set<Declaration>() };
  if (node.kind === 'Name') return distinct(ofName(search, module, node));
  return distinct(node.kind === 'String' ? ofString(search, module, node) : ofIdentifier(search, module, node));
}

export function referentsOfSymbol(engine: Engine, located: Located): Referent[] {
  return distinct(ofSymbol({ engine, reach: 'origin', open: new Set() }, located));
}

/** What `receiver.name` refers to. The receiver may be a module, a class object or a union. */
export function referentsOfMember(engine: Engine, receiver: Type, name: string): Referent[] {
  return distinct(ofMember({ engine, reach: 'origin', open: new Set() }, receiver, name));
}

/** What `module.name` refers to. */
export function referentsInModule(engine: Engine, module: Module, name: string): Referent[] {
  return distinct(inModule({ engine, reach: 'origin', open: new Set() }, module, name));
}

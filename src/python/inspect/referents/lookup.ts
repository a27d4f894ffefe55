/** What a name in the code refers to, followed through imports. */

import type { Declaration } from '../../binding/scope.js';
import type { Located } from '../../infer/names/lookup.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { distinct, type Referent } from '../../program/referent.js';
import type * as tree from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { inModule } from './imports.js';
import { ofKeyword } from './keywords.js';
import { madeReferentsAt } from './made.js';
import { ofMember } from './members.js';
import { ofIdentifier, ofName, ofSymbol, type Reach } from './names.js';
import { ofSpelledPart } from './spelled.js';
import { ofString } from './strings.js';

/** A string can be a reference too: in `__all__`, in `__slots__`, in `getattr`, or as the key of a TypedDict. */
export type Reference = tree.Name | tree.Identifier | tree.StringLiteral;

/** Every declaration of the symbol that a node names, in source order. A member of a union may be several symbols. */
export function referentsOf(engine: Engine, module: Module, node: Reference, reach: Reach = 'origin'): Referent[] {
  const search = { engine, reach, open: new Set<Declaration>() };
  if (node.kind === 'Name') return distinct(ofName(search, module, node));
  const made = madeReferentsAt(engine, module, node, node.kind === 'String' ? node.value : node.name);
  if (made.length > 0 && (node.kind === 'String' || node.parent?.kind === 'Argument')) return distinct(made);
  return distinct([
    ...(node.kind === 'String' ? ofString(search, module, node) : ofIdentifier(search, module, node)),
    ...made,
  ]);
}

export function referentsOfSymbol(engine: Engine, located: Located): Referent[] {
  return distinct(ofSymbol({ engine, reach: 'origin', open: new Set() }, located));
}

/** What `receiver.name` refers to. The receiver may be a module, a class object or a union. */
export function referentsOfMember(engine: Engine, receiver: Type, name: string): Referent[] {
  return distinct(ofMember({ engine, reach: 'origin', open: new Set() }, receiver, name));
}

/** What `module.name` refers to. */
export function referentsInModule(engine: Engine, module: Module, name: string, reach: Reach = 'origin'): Referent[] {
  return distinct(inModule({ engine, reach, open: new Set() }, module, name));
}

/** What a keyword would name in a call, or among a class's bases. */
export function referentsOfKeyword(engine: Engine, module: Module, holder: tree.Node, name: string): Referent[] {
  return distinct(ofKeyword({ engine, reach: 'alias', open: new Set() }, module, holder, name));
}

/** What a part of a string or of a keyword names, as `Cart` does in `patch("shop.Cart")`. */
export function referentsOfPart(
  engine: Engine,
  module: Module,
  node: tree.StringLiteral | tree.Identifier,
  span: tree.Span,
): Referent[] {
  return distinct(ofSpelledPart({ engine, reach: 'alias', open: new Set() }, module, node, span));
}

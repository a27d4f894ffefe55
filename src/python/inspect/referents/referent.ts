/** From classes and handles to referents, and from a referent to its name and its class. */

import type { Declaration } from '../../binding/scope.js';
import { writtenMemberOf } from '../../infer/classes/members.js';
import type { Engine } from '../../program/engine.js';
import { declarationOf, handleOfNode, moduleOf, nodeOf } from '../../program/handles.js';
import { type DeclaredReferent, declared } from '../../program/referent.js';
import { enclosingClass } from '../../syntax/enclosing.js';
import type * as tree from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';

/** The declarations of a member in one class's own body and methods. */
export function referentsInClass(engine: Engine, cls: Handle, name: string): DeclaredReferent[] {
  const { symbol, stored } = writtenMemberOf(engine, cls, name) ?? {};
  return [...(symbol?.declarations ?? []), ...(stored?.declarations ?? [])].map((each) =>
    declared(moduleOf(cls), each),
  );
}

/** The declaration of a class, a function, an alias or a type variable. */
export function referentOfHandle(engine: Engine, handle: Handle): DeclaredReferent | undefined {
  const module = moduleOf(handle);
  const statement = handle.anchor.kind === 'node' ? nodeOf(engine, handle)?.parent : undefined;
  // `Point = namedtuple(...)` is declared by its target.
  const declaration =
    declarationOf(engine, handle) ??
    (statement?.kind === 'Assign' ? module.bound.declarationAt(statement.targets[0]!) : undefined);
  return declaration && declared(module, declaration);
}

/** The node that spells a declaration's name. */
export function nameNodeOf({ node }: Declaration): tree.Name | tree.Identifier {
  if (node.kind === 'Name') return node;
  if (node.kind === 'Attribute') return node.member;
  return node.kind === 'ImportAlias' ? (node.asName ?? node.parts[0]!) : node.name;
}

/** The class of which a declaration is a member: in its body, or as `self.x` in a method. */
export function ownerOf({ module, declaration: { node, scope } }: DeclaredReferent): Handle | undefined {
  const owner = node.kind === 'Attribute' ? enclosingClass(node) : scope.kind === 'class' ? scope.node : undefined;
  return owner?.kind === 'ClassDef' ? handleOfNode(module, owner) : undefined;
}

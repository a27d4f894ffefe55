/** What a name can refer to: a declaration or a module. */
import type { Declaration } from '../../binding/scope.js';
import { writtenMemberOf } from '../../infer/classes/members.js';
import type { Engine } from '../../program/engine.js';
import { declarationOf, handleOfNode, moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { enclosingClass } from '../../syntax/enclosing.js';
import type * as tree from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';

export type Referent = DeclaredReferent | { readonly kind: 'module'; readonly module: Module };

export interface DeclaredReferent {
  readonly kind: 'declaration';
  readonly module: Module;
  /** An import only if it could not be followed, or if the caller asked to stop at aliases. */
  readonly declaration: Declaration;
}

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

/** The same object for the same referent, until its file is edited. */
export function identityOf(referent: Referent): object {
  return referent.kind === 'module' ? referent.module : referent.declaration;
}

export function distinct<R extends Referent>(referents: readonly R[]): R[] {
  if (referents.length < 2) return referents.slice();
  return [...new Map(referents.map((referent) => [identityOf(referent), referent])).values()];
}

export function declared(module: Module, declaration: Declaration): DeclaredReferent {
  return { kind: 'declaration', module, declaration };
}

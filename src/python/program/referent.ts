/** What a name can refer to: a declaration or a module. It holds until its file is edited; a `SymbolId` outlives that. */

import type { Declaration } from '../binding/scope.js';
import type { Module } from './module.js';

export type Referent = DeclaredReferent | ModuleReferent;

export interface ModuleReferent {
  readonly kind: 'module';
  readonly module: Module;
}

export interface DeclaredReferent {
  readonly kind: 'declaration';
  readonly module: Module;
  /** An import only if it could not be followed, or if the caller asked to stop at aliases. */
  readonly declaration: Declaration;
}

export function declared(module: Module, declaration: Declaration): DeclaredReferent {
  return { kind: 'declaration', module, declaration };
}

/** The same object for the same referent, until its file is edited. */
export function identityOf(referent: Referent): object {
  return referent.kind === 'module' ? referent.module : referent.declaration;
}

export function distinct<R extends Referent>(referents: readonly R[]): R[] {
  if (referents.length < 2) return referents.slice();
  return [...new Map(referents.map((referent) => [identityOf(referent), referent])).values()];
}

/** Types name declarations by handle, never by node, so that an edit which moves a class leaves its types valid. */
import type { InstanceType, Type } from './type.js';

export interface ModuleIdentity {
  readonly id: number;
  readonly name: string;
  readonly path: string;
  /** The same in a copy of the project that lies elsewhere. */
  readonly portablePath: string;
  readonly isLibrary: boolean;
}

/** A class, function, alias or type variable: its module, its qualified name, and which of that name's declarations. */
export interface Handle {
  /** Dense within the module. */
  readonly id: number;
  readonly module: ModuleIdentity;
  /** The class or function that holds it. */
  readonly parent: Handle | undefined;
  readonly name: string;
  readonly anchor: Anchor;
  /** `shop.store.Store.save`. */
  readonly fullName: string;
  /** The full name of a declaration in the standard library, with `typing_extensions` read as `typing`. */
  readonly standardName: string | undefined;
  /** Read through `instanceOf`. A handle goes when its table of types does. */
  plainInstance: InstanceType | undefined;
}

export type Anchor =
  | { readonly kind: 'declaration'; readonly ordinal: number }
  /** A class made by a call such as `namedtuple(...)`, or a declaration in code that a static test rules out. */
  | {
      readonly kind: 'node' /** The key of the piece that the offsets start from; 0 for the file. */;
      readonly piece: number;
      readonly start: number;
      readonly end: number;
    }
  /** The subclass that `isinstance` implies when it tests for an unrelated class, or one that a library makes. */
  | { readonly kind: 'intersection'; readonly bases: readonly InstanceType[]; readonly making?: Making };

/** All that tells one made class from another with the same bases. Only its maker gives the parts a meaning. */
export interface Making {
  /** The library's package. */
  readonly maker: string;
  readonly kind: string;
  readonly parts: ReadonlyMap<string, Type>;
}

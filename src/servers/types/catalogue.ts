// What responses say of a class or a declaration, worked out once for each engine and snapshot.
import { classTraitsOf } from '../../python/inspect/classes.js';
import type { Engine } from '../../python/program/engine.js';
import type { Handle, ModuleIdentity } from '../../python/types/handle.js';
import { type Declaration, TypeFlags } from '../../tsp/protocol.js';
import type { Session } from '../session.js';
import type { Uris } from '../uris.js';
import { encodeDeclaration } from './declarations.js';

export interface ClassEntry {
  readonly declaration: Declaration;
  /** Those that its instances and its class object share. */
  readonly flags: number;
  /** Whether a client can read the class from its declaration. If not, it needs a stub. */
  readonly isWritten: boolean;
  readonly isEnum: boolean;
}

/** A catalogue for each engine, dropped at any change. */
export class Catalogues {
  readonly #uris: Uris;
  readonly #byEngine = new Map<Engine, Catalogue>();

  constructor(session: Session) {
    this.#uris = session.uris;
    session.onChange(() => this.#byEngine.clear());
  }

  of(engine: Engine): Catalogue {
    if (!this.#byEngine.has(engine)) this.#byEngine.set(engine, new Catalogue(engine, this.#uris));
    return this.#byEngine.get(engine)!;
  }
}

export class Catalogue {
  readonly #uris: Uris;
  readonly #declarations = new Map<Handle, Declaration>();
  readonly #classes = new Map<Handle, ClassEntry>();

  constructor(
    readonly engine: Engine,
    uris: Uris,
  ) {
    this.#uris = uris;
  }

  uriOf(module: ModuleIdentity): string {
    return this.#uris.uriOf(module.path);
  }

  declaration(handle: Handle): Declaration {
    let declaration = this.#declarations.get(handle);
    if (!declaration) {
      declaration = encodeDeclaration(this.engine, this.#uris, handle);
      this.#declarations.set(handle, declaration);
    }
    return declaration;
  }

  classEntry(cls: Handle): ClassEntry {
    let entry = this.#classes.get(cls);
    if (!entry) {
      entry = this.#describeClass(cls);
      this.#classes.set(cls, entry);
    }
    return entry;
  }

  #describeClass(cls: Handle): ClassEntry {
    const { isProtocol, isGeneric, isCallable, isWritten, isEnum } = classTraitsOf(this.engine, cls);
    const flags =
      (isProtocol ? TypeFlags.Interface : 0) |
      (isGeneric ? TypeFlags.Generic : 0) |
      (isCallable ? TypeFlags.Callable : 0);
    return { declaration: this.declaration(cls), flags, isWritten, isEnum };
  }
}

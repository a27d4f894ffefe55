/** Tells what is read of a file's scopes, so that whoever reads them need not remember to say so. */
import type { FunctionDef } from '../syntax/tree.js';
import type { NameSymbol, Scope } from './scope.js';

/** The scopes that it hears of are the module's and those of classes outside functions. */
export interface Observer {
  /** Also for a name that is absent. */
  readName(scope: Scope, name: string): void;
  /** Which names there are, and nothing else of them. */
  readNames(scope: Scope): void;
  readEverything(scope: Scope): void;
  readBody(node: FunctionDef): void;
  readDunderAll(): void;
}

/** The symbols of a scope that other code can see. */
export class ObservedSymbols<S extends NameSymbol> extends Map<string, S> {
  #scope!: Scope;
  #observer: (() => Observer) | undefined;

  /** Called once the scope is bound: binding it is no reading. */
  report(scope: Scope, observer: () => Observer): void {
    this.#scope = scope;
    this.#observer = observer;
  }

  override get(name: string): S | undefined {
    this.#observer?.().readName(this.#scope, name);
    return super.get(name);
  }

  override has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  override keys(): MapIterator<string> {
    this.#observer?.().readNames(this.#scope);
    return super.keys();
  }

  override values(): MapIterator<S> {
    this.#observer?.().readEverything(this.#scope);
    return super.values();
  }

  override entries(): MapIterator<[string, S]> {
    this.#observer?.().readEverything(this.#scope);
    return super.entries();
  }

  override [Symbol.iterator](): MapIterator<[string, S]> {
    return this.entries();
  }
}

/** The attributes that the methods of one class store through their first parameter. */
import type * as tree from '../syntax/tree.js';
import type { OpenScope } from './binder.js';
import type { Declaration, NameSymbol } from './scope.js';

export class StoredAttributes {
  /** The methods whose notes mention each name. */
  readonly #methods = new Map<string, tree.FunctionDef[]>();
  readonly #symbols = new Map<string, NameSymbol | undefined>();
  readonly #storesByMethod = new Map<tree.FunctionDef, Map<string, Declaration[]>>();

  constructor(
    private readonly classScope: OpenScope,
    private readonly scopeInside: (method: tree.FunctionDef) => OpenScope,
  ) {
    for (const method of classScope.definitions) {
      if (method.kind !== 'FunctionDef' || !hasReceiver(method)) continue;
      for (const name of new Set(method.body.notes.storedAttributes)) append(this.#methods, name, method);
    }
  }

  get names(): string[] {
    return [...this.#methods.keys()];
  }

  find(name: string): NameSymbol | undefined {
    const methods = this.#methods.get(name);
    if (methods && !this.#symbols.has(name)) {
      const scope = this.classScope;
      const declarations = methods.flatMap((method) => this.#storesOf(method).get(name) ?? []);
      this.#symbols.set(
        name,
        declarations.length > 0 ? { id: scope.flow.ids.next++, name, scope, declarations } : undefined,
      );
    }
    return this.#symbols.get(name);
  }

  #storesOf(method: tree.FunctionDef): Map<string, Declaration[]> {
    let stores = this.#storesByMethod.get(method);
    if (stores) return stores;
    stores = new Map();
    const receiver = method.parameters[0]!.name.name;
    for (const store of this.scopeInside(method).attributeStores) {
      if (((store.node as tree.Attribute).value as tree.Name).name === receiver) append(stores, store.name, store);
    }
    this.#storesByMethod.set(method, stores);
    return stores;
  }
}

function hasReceiver({ parameters, decorators }: tree.FunctionDef): boolean {
  const form = parameters[0]?.form;
  if (form !== 'standard' && form !== 'positionalOnly') return false;
  return !decorators.some((decorator) => decorator.kind === 'Name' && decorator.name === 'staticmethod');
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The attributes that the methods of one class store through their first parameter. */
import { DOT, isBlank, isLineBreak, isWordCharacter, OPEN_BRACKET, OPEN_PAREN } from '../syntax/scanning/characters.js';
import type * as tree from '../syntax/tree.js';
import type { OpenScope } from './binder.js';
import type { Declaration, NameSymbol } from './scope.js';

type Definition = tree.FunctionDef | tree.ClassDef;

const MOST_SEARCHES = 32;
const NON_ASCII_MEMBER = /[\x80-\uffff](?<=\.\s*\w*.)/;

export class StoredAttributes {
  /** The methods whose notes mention each name. */
  #methods: Map<string, tree.FunctionDef[]> | undefined;
  readonly #symbols = new Map<string, NameSymbol | undefined>();
  readonly #storesByMethod = new Map<tree.FunctionDef, Map<string, Declaration[]>>();
  /** The class's own part of the file. Undefined if it could spell a name in more than one way, as a ligature can. */
  #text: string | undefined;

  constructor(
    fileText: string,
    private readonly classScope: OpenScope,
    private readonly scopeInside: (method: tree.FunctionDef) => OpenScope,
  ) {
    const text = fileText.slice(classScope.node.start, classScope.node.end);
    this.#text = NON_ASCII_MEMBER.test(text) ? undefined : text;
  }

  /** For a method that has a new body. The attributes that it has no part in stay the same symbols. */
  forgetMethod(fileText: string, method: tree.FunctionDef): void {
    const { start, end } = this.classScope.node;
    const isPlain = this.#text !== undefined && !NON_ASCII_MEMBER.test(fileText.slice(method.start, method.end));
    this.#text = isPlain ? fileText.slice(start, end) : undefined;
    this.#methods = undefined;
    for (const name of [...(this.#storesByMethod.get(method)?.keys() ?? []), ...method.body.notes.storedAttributes])
      this.#symbols.delete(name);
    this.#storesByMethod.delete(method);
  }

  get names(): string[] {
    return [...this.#methodsByName().keys()];
  }

  get methods(): tree.FunctionDef[] {
    return [...new Set([...this.#methodsByName().values()].flat())];
  }

  find(name: string): NameSymbol | undefined {
    if (!this.#symbols.has(name)) {
      const methods = this.#methodsThatStore(name);
      const scope = this.classScope;
      const declarations = methods.flatMap((method) => this.#storesOf(method).get(name) ?? []);
      this.#symbols.set(
        name,
        declarations.length > 0 ? { id: scope.flow.ids.next++, name, scope, declarations } : undefined,
      );
    }
    return this.#symbols.get(name);
  }

  #methodsByName(): Map<string, tree.FunctionDef[]> {
    if (this.#methods) return this.#methods;
    const methods = new Map<string, tree.FunctionDef[]>();
    for (const method of this.classScope.definitions.filter(isMethod))
      for (const name of method.body.notes.storedAttributes) append(methods, name, method);
    this.#methods = methods;
    return methods;
  }

  /** For the first few names, a search of the text is quicker than reading the tokens of every method. */
  #methodsThatStore(name: string): readonly tree.FunctionDef[] {
    const { definitions, node } = this.classScope;
    const text = this.#text;
    if (this.#methods || this.#symbols.size > MOST_SEARCHES || !text || !name)
      return this.#methodsByName().get(name) ?? [];
    const found = new Set<Definition>();
    let index = 0;
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
      if (!mayBeStoredAt(text, at, at + name.length)) continue;
      while (index < definitions.length && definitions[index]!.end <= node.start + at) index++;
      if (index < definitions.length) found.add(definitions[index]!);
    }
    return [...found].filter(isMethod).filter(({ body }) => body.notes.storedAttributes.includes(name));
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

function isMethod(definition: Definition): definition is tree.FunctionDef {
  return definition.kind === 'FunctionDef' && seemsToHaveReceiver(definition);
}

/** Whether a word has no trailer, and follows a dot or else starts a line, which a dot may have ended. */
function mayBeStoredAt(text: string, start: number, end: number): boolean {
  const next = text.charCodeAt(end);
  if (isWordCharacter(next) || next === DOT || next === OPEN_PAREN || next === OPEN_BRACKET) return false;
  let before = start - 1;
  while (isBlank(text.charCodeAt(before))) before--;
  return text.charCodeAt(before) === DOT || isLineBreak(text.charCodeAt(before));
}

/** By spelling, since binding resolves no names. */
function seemsToHaveReceiver({ parameters, decorators }: tree.FunctionDef): boolean {
  const form = parameters[0]?.form;
  if (form !== 'standard' && form !== 'positionalOnly') return false;
  return !decorators.some((decorator) => decorator.kind === 'Name' && decorator.name === 'staticmethod');
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

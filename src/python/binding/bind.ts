/** Binds a file: the module's own code at once, and each class, function and lambda when it is first asked for. */

import type { LazyBody } from '../syntax/body.js';
import { IdTable } from '../syntax/id-table.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { Splice } from '../syntax/splice.js';
import type { Target } from '../syntax/target.js';
import type * as tree from '../syntax/tree.js';
import {
  addToScope,
  createBinder,
  createDeclaration,
  createScope,
  define,
  type FileTables,
  type OpenScope,
  type OpenSymbol,
} from './binder.js';
import { bindComprehension, bindExpression } from './expressions.js';
import type { FlowPoint } from './flow.js';
import { FlowBuilder } from './flow-builder.js';
import { ObservedSymbols, type Observer } from './observer.js';
import type { BoundFile, Declaration, DunderAllStep, NameSymbol, Scope, ScopeNode } from './scope.js';
import { isSectionScope } from './scope.js';
import { bindStatements } from './statements.js';
import { StoredAttributes } from './stored-attributes.js';

/** `observer` hears what is read of the scopes. It is asked for each time, since it may be replaced. */
export function bindFile(file: ParsedFile, target: Target, observer?: () => Observer): BoundFile {
  return new LazyBoundFile(file, target, observer);
}

type Generic = tree.FunctionDef | tree.ClassDef | tree.TypeAlias;

class LazyBoundFile implements BoundFile {
  readonly moduleScope: OpenScope;
  readonly hasFutureAnnotations: boolean;
  #file: ParsedFile;
  readonly #observer: (() => Observer) | undefined;
  readonly #tables: FileTables;
  readonly #typeParameterScopes = new Map<Generic, OpenScope>();
  readonly #storedAttributes = new Map<tree.ClassDef, StoredAttributes>();
  #latest: { readonly node: tree.Node; readonly scope: OpenScope } | undefined;

  constructor(file: ParsedFile, target: Target, observer: (() => Observer) | undefined) {
    const { isStub, module } = file;
    this.#file = file;
    this.#observer = observer;
    this.#tables = {
      target,
      isStub,
      ids: { next: 0 },
      moduleAliases: new Map(),
      scopesInside: new IdTable(),
      scopesAround: new IdTable(),
      points: new IdTable(),
      declarations: new IdTable(),
      dunderAll: undefined,
    };
    this.hasFutureAnnotations = module.statements.some(importsFutureAnnotations);
    this.moduleScope = this.#openBody('module', module, undefined);
    bindStatements(createBinder(this.#tables, this.moduleScope), module.statements);
    this.#close(this.moduleScope);
  }

  get dunderAll(): readonly DunderAllStep[] | undefined {
    this.#observer?.().readDunderAll();
    return this.#tables.dunderAll;
  }

  scopeInside(node: Exclude<ScopeNode, tree.TypeAlias>): OpenScope {
    if (node.kind === 'FunctionDef') this.#observer?.().readBody(node);
    return this.#scopeInside(node);
  }

  #scopeInside(node: Exclude<ScopeNode, tree.TypeAlias>): OpenScope {
    const { scopesInside } = this.#tables;
    const known = scopesInside.get(node.id);
    if (known || node.kind === 'Module') return known ?? this.moduleScope;
    const parent =
      node.kind === 'Lambda' || node.kind === 'Comprehension' ? this.scopeAround(node) : this.#headerScope(node);
    // Binding the scope around may have bound this one.
    return scopesInside.get(node.id) ?? this.#bindBody(node, parent);
  }

  scopeAround(node: tree.Node): OpenScope {
    const known = this.#tables.scopesAround.get(node.id);
    if (known) return known;
    // Questions about a node come several at a time.
    if (node !== this.#latest?.node) this.#latest = { node, scope: this.#findScopeAround(node) };
    return this.#latest.scope;
  }

  lookUp(scope: OpenScope, name: string): NameSymbol | undefined {
    return findSymbol(scope, name, scope.remoteness > 0);
  }

  lookUpFrom(node: tree.Node, name: string): NameSymbol | undefined {
    const scope = this.scopeAround(node);
    const symbol = findSymbol(scope, name, true);
    const isOfSideBranch = symbol !== undefined && symbol.scope.sideSymbols?.get(name) === symbol;
    return isOfSideBranch && !this.isRuledOut(node) ? findSymbol(scope, name, false) : symbol;
  }

  declarationAt(node: tree.Node): Declaration | undefined {
    const { declarations } = this.#tables;
    const known = declarations.get(node.id);
    if (known) return known;
    if (node.kind === 'Parameter') this.#scopeInside(node.parent as tree.FunctionDef | tree.Lambda);
    else this.scopeAround(node);
    return declarations.get(node.id);
  }

  storedAttribute(classNode: tree.ClassDef, name: string): NameSymbol | undefined {
    // Whoever finds none rests on the name.
    this.#scopeInside(classNode).symbols.get(name);
    return this.#tables.isStub ? undefined : this.#attributesOf(classNode).find(name);
  }

  storedAttributeNames(classNode: tree.ClassDef): readonly string[] {
    return this.#tables.isStub ? [] : this.#attributesOf(classNode).names;
  }

  forgetBody({ file, node, replaced }: Splice): void {
    this.#file = file;
    this.#unbind(node, replaced);
    for (const [holder, attributes] of this.#storedAttributes)
      if (holder.start < node.start && node.end <= holder.end) attributes.forgetMethod(file.text, node);
  }

  dropBody(node: tree.FunctionDef): boolean {
    const scope = this.#tables.scopesInside.get(node.id);
    // Other scopes hold what a body declares for them, and types may name what it defines.
    if (!scope || scope.attributeStores.length + scope.outerNames.size + scope.definitions.length > 0) return false;
    if (!(node.body as LazyBody).drop()) return false;
    this.#unbind(node, node.body);
    return true;
  }

  /** One node that is left in a table would keep its whole tree, and the text that its strings were cut from. */
  #unbind(node: tree.FunctionDef | tree.ClassDef, { ids }: tree.Body): void {
    const { scopesInside, scopesAround, points, declarations } = this.#tables;
    const scope = scopesInside.get(node.id);
    this.#latest = undefined;
    if (!scope) return;
    for (const inner of scope.definitions) {
      this.#unbind(inner, inner.body);
      this.#typeParameterScopes.delete(inner);
      if (inner.kind === 'ClassDef') this.#storedAttributes.delete(inner);
    }
    if (node.kind === 'FunctionDef') for (const { id } of node.parameters) declarations.set(id, undefined);
    for (const table of [scopesInside, scopesAround, points, declarations]) table.clear(ids.start, ids.end);
    scopesInside.set(node.id, undefined);
  }

  storingMethods(classNode: tree.ClassDef): readonly tree.FunctionDef[] {
    return this.#tables.isStub ? [] : this.#attributesOf(classNode).methods;
  }

  pointAt(node: tree.Node): FlowPoint {
    const { points } = this.#tables;
    const known = points.get(node.id);
    if (known) return known;
    const scope = this.scopeAround(node);
    for (let current: tree.Node | undefined = node; current; current = current.parent) {
      const point = points.get(current.id);
      if (point) return point;
    }
    return scope.flow.start;
  }

  isReadInPlace(node: tree.Name): boolean {
    this.scopeAround(node);
    return this.#tables.scopesAround.get(node.id) !== undefined;
  }

  isRuledOut(node: tree.Node): boolean {
    return this.pointAt(node).remoteness > 0 || this.scopeAround(node).remoteness > 0;
  }

  #findScopeAround(node: tree.Node): OpenScope {
    let grandchild: tree.Node | undefined;
    for (let child = node; child.parent; grandchild = child, child = child.parent) {
      const scope = this.#scopeOpenedBy(child.parent, child, grandchild);
      if (scope) return scope;
    }
    return this.moduleScope;
  }

  /** The scope of `child` if `parent` gives it a new one. */
  #scopeOpenedBy(parent: tree.Node, child: tree.Node, grandchild: tree.Node | undefined): OpenScope | undefined {
    switch (parent.kind) {
      case 'FunctionDef':
      case 'ClassDef':
        if (child === parent.name || parent.decorators.includes(child as tree.Expression)) return undefined;
        if (child.kind === 'Parameter') {
          return grandchild && grandchild === child.defaultValue ? undefined : this.#headerScope(parent);
        }
        if (child.kind === 'TypeParameter' || child.kind === 'Argument') return this.#headerScope(parent);
        return parent.kind === 'FunctionDef' && child === parent.returns
          ? this.#headerScope(parent)
          : this.#scopeInside(parent);
      case 'TypeAlias':
        return child === parent.name ? undefined : this.#headerScope(parent);
      case 'Lambda':
        return child === parent.body ? this.#scopeInside(parent) : undefined;
      case 'Comprehension': {
        const first = parent.clauses[0];
        return child === first && grandchild === first.iterable ? undefined : this.#scopeInside(parent);
      }
      default:
        return undefined;
    }
  }

  /** The scope of a definition's annotations and bases. */
  #headerScope(node: Generic): OpenScope {
    if (node.typeParameters.length === 0) return this.scopeAround(node);
    const parent = this.scopeAround(node);
    let scope = this.#typeParameterScopes.get(node);
    if (scope) return scope;
    scope = createScope('typeParameters', node, parent, parent.flow);
    this.#typeParameterScopes.set(node, scope);
    for (const parameter of node.typeParameters) {
      addToScope(scope, createDeclaration(this.#tables, scope, 'typeParameter', parameter.name.name, parameter));
    }
    return scope;
  }

  #openBody(kind: Scope['kind'], node: ScopeNode, parent: OpenScope | undefined): OpenScope {
    const remoteness = parent ? parent.remoteness + this.pointAt(node).remoteness : 0;
    const symbols = this.#observer && isSectionScope({ kind, parent }) ? new ObservedSymbols<OpenSymbol>() : undefined;
    const scope = createScope(kind, node, parent, new FlowBuilder(this.#tables.ids, node), remoteness, symbols);
    this.#tables.scopesInside.set(node.id, scope);
    return scope;
  }

  #bindBody(node: Exclude<ScopeNode, tree.TypeAlias | tree.Module>, parent: OpenScope): OpenScope {
    if (node.kind === 'Comprehension') {
      // It lies in a stub or an annotation, which no flow passes through.
      bindComprehension(createBinder(this.#tables, this.#openBody('lambda', node, parent)), node);
      return this.#scopeInside(node);
    }
    const kind = node.kind === 'ClassDef' ? 'class' : node.kind === 'Lambda' ? 'lambda' : 'function';
    const scope = this.#openBody(kind, node, parent);
    const binder = createBinder(this.#tables, scope);
    if (node.kind !== 'ClassDef') {
      for (const parameter of node.parameters) define(binder, 'parameter', parameter.name.name, parameter);
    }
    if (node.kind === 'Lambda') {
      this.#tables.points.set(node.body.id, binder.flow.end);
      bindExpression(binder, node.body);
    } else {
      bindStatements(binder, node.body.statements);
    }
    this.#close(scope);
    return scope;
  }

  #close(scope: OpenScope): void {
    this.#bindOuterStores(scope);
    if (scope.symbols instanceof ObservedSymbols) scope.symbols.report(scope, this.#observer!);
  }

  /** Binds the nested bodies that may declare names of outer scopes, so that no symbol grows after it is seen. */
  #bindOuterStores(scope: OpenScope): void {
    const isInFunction = liesInFunction(scope);
    for (const definition of scope.definitions) {
      const { body } = definition;
      const mentions = (word: string): boolean => this.#file.text.slice(body.start, body.end).includes(word);
      const hasGlobals = definition.kind === 'ClassDef' ? body.notes.mayDeclareGlobals : body.notes.globals.length > 0;
      if (hasGlobals || (isInFunction && mentions('nonlocal'))) this.#scopeInside(definition);
    }
  }

  #attributesOf(classNode: tree.ClassDef): StoredAttributes {
    let attributes = this.#storedAttributes.get(classNode);
    if (!attributes) {
      attributes = new StoredAttributes(this.#file.text, this.#scopeInside(classNode), (method) =>
        this.#scopeInside(method),
      );
      this.#storedAttributes.set(classNode, attributes);
    }
    return attributes;
  }
}

function findSymbol(scope: OpenScope, name: string, seesSideBranches: boolean): NameSymbol | undefined {
  // A class's names are seen only by its own code, and by the type parameters of its members.
  let seesClass = true;
  for (let current: OpenScope | undefined = scope; current; current = current.parent) {
    if (seesClass || current.kind !== 'class') {
      const owner: OpenScope = (current.outerNames.size > 0 && current.outerNames.get(name)) || current;
      const symbol = owner.symbols.get(name) ?? (seesSideBranches ? owner.sideSymbols?.get(name) : undefined);
      if (symbol || owner !== current) return symbol;
    }
    seesClass &&= current.kind === 'typeParameters';
  }
  return undefined;
}

function liesInFunction(scope: Scope | undefined): boolean {
  return scope !== undefined && (scope.kind === 'function' || liesInFunction(scope.parent));
}

function importsFutureAnnotations(statement: tree.Statement): boolean {
  if (statement.kind !== 'ImportFrom' || statement.module.parts[0]?.name !== '__future__') return false;
  return statement.aliases.some((alias) => alias.parts[0]?.name === 'annotations');
}

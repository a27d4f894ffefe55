/** The state of binding one body, and the filing of its declarations. */
import type { IdTable } from '../syntax/id-table.js';
import type * as tree from '../syntax/tree.js';
import type { AssignedNode, FlowPoint, IdSource } from './flow.js';
import type { FlowBuilder } from './flow-builder.js';
import { ensureNamedPlace } from './places.js';
import type { Declaration, DunderAllStep, NameSymbol, Scope, ScopeError, ScopeNode } from './scope.js';
import type { StaticFacts } from './static-tests.js';

/** What the bodies of one file share. The tables are by node id. */
export interface FileTables extends StaticFacts {
  readonly isStub: boolean;
  readonly ids: IdSource;
  readonly moduleAliases: Map<string, string>;
  readonly scopesInside: IdTable<OpenScope>;
  /** For names that are read; others are found from their parents. */
  readonly scopesAround: IdTable<OpenScope>;
  readonly points: IdTable<FlowPoint>;
  readonly declarations: IdTable<Declaration>;
  dunderAll: DunderAllStep[] | undefined;
}

/** A scope as its binder sees it. */
export interface OpenScope extends Scope {
  readonly parent: OpenScope | undefined;
  readonly symbols: Map<string, OpenSymbol>;
  sideSymbols: Map<string, OpenSymbol> | undefined;
  /** How many side branches lead to its definition. */
  readonly remoteness: number;
  readonly returns: tree.Return[];
  readonly yields: (tree.Yield | tree.YieldFrom)[];
  readonly raises: tree.Raise[];
  readonly wildcardImports: tree.ImportFrom[];
  readonly outerNames: Map<string, OpenScope>;
  readonly errors: ScopeError[];
  readonly flow: FlowBuilder;
  /** The functions and classes defined directly in it. */
  readonly definitions: (tree.FunctionDef | tree.ClassDef)[];
  /** The declarations of the form `name.attribute`. */
  readonly attributeStores: Declaration[];
}

export interface OpenSymbol extends NameSymbol {
  readonly declarations: Declaration[];
}

export interface Jumps {
  readonly breaks: FlowPoint[];
  readonly continues: FlowPoint[];
}

export interface Binder {
  readonly file: FileTables;
  readonly flow: FlowBuilder;
  /** The body's own scope, or that of a comprehension in it. */
  scope: OpenScope;
  /** The paths that have left the innermost loop's body so far. */
  jumps: Jumps | undefined;
  readonly namesRead: tree.Name[];
}

export function createScope(
  kind: Scope['kind'],
  node: ScopeNode,
  parent: OpenScope | undefined,
  flow: FlowBuilder,
  remoteness = parent?.remoteness ?? 0,
  symbols = new Map<string, OpenSymbol>(),
): OpenScope {
  return {
    kind,
    id: flow.ids.next++,
    node,
    parent,
    symbols,
    sideSymbols: undefined,
    remoteness,
    returns: [],
    yields: [],
    raises: [],
    wildcardImports: [],
    outerNames: new Map(),
    errors: [],
    flow,
    places: new Map(),
    definitions: [],
    attributeStores: [],
  };
}

export function createBinder(file: FileTables, scope: OpenScope): Binder {
  return { file, flow: scope.flow, scope, jumps: undefined, namesRead: [] };
}

/** Declares a name and gives it a value. */
export function define(
  binder: Binder,
  kind: Declaration['kind'],
  name: string,
  node: Declaration['node'] & AssignedNode,
): void {
  declare(binder, binder.scope, createDeclaration(binder.file, binder.scope, kind, name, node));
  assignName(binder, name, node);
}

export function assignName(binder: Binder, name: string, node: AssignedNode): void {
  if (!binder.file.isStub) binder.flow.add('assign', node, [ensureNamedPlace(binder.scope, name)]);
}

export function declare(binder: Binder, scope: OpenScope, declaration: Declaration): void {
  const owner = scope.outerNames.get(declaration.name) ?? scope;
  // A function on a side branch is bound late or never, so it may not add to symbols that others have seen.
  if (owner.remoteness !== scope.remoteness) return;
  if (binder.flow.isReachable || scope.kind === 'comprehension') {
    addToScope(owner, declaration);
  } else {
    owner.sideSymbols ??= new Map();
    addToScope(owner, declaration, owner.sideSymbols);
  }
}

export function addToScope(scope: OpenScope, declaration: Declaration, symbols = scope.symbols): void {
  const { name } = declaration;
  const declarations = symbols.get(name)?.declarations;
  if (!declarations) {
    if (name) symbols.set(name, { id: scope.flow.ids.next++, name, scope, declarations: [declaration] });
    return;
  }
  // A store through `global` or `nonlocal` is bound after the statements that follow it.
  let index = declarations.length;
  while (index > 0 && declarations[index - 1]!.node.start > declaration.node.start) index--;
  declarations.splice(index, 0, declaration);
}

export function createDeclaration(
  file: FileTables,
  scope: Scope,
  kind: Declaration['kind'],
  name: string,
  node: Declaration['node'],
  annotation?: tree.Expression,
): Declaration {
  const declaration = { kind, id: file.ids.next++, name, node, scope, annotation } as Declaration;
  file.declarations.set(node.id, declaration);
  return declaration;
}

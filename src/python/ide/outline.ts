/** The symbols that a file declares, and the items that stand for a definition in lists and trees. */

import type { Declaration, NameSymbol, Scope } from '../binding/scope.js';
import { declaredKindOf, type Kind } from '../inspect/kinds.js';
import { isMarked } from '../inspect/marks.js';
import { nameNodeOf } from '../inspect/referents/referent.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import { declared, type Referent } from '../program/referent.js';
import type { ClassDef, Node } from '../syntax/tree.js';
import { type File, type Location, TOP } from './file.js';
import { matchQuality } from './matching.js';

export interface Item extends Location {
  readonly referent: Referent;
  readonly name: string;
  readonly kind: Kind;
}

export interface OutlineItem extends Item {
  readonly children: readonly OutlineItem[];
}

export interface FoundSymbol extends Item {
  /** The class around it, or else the module. */
  readonly container: string;
  /** Lower is better. */
  readonly quality: number;
}

/** In source order. Of a function's own names it has the definitions, but not the variables. */
export function outlineOf({ engine, module }: File): OutlineItem[] {
  const outline = (scope: Scope): OutlineItem[] =>
    declarationsListedIn(engine, module, scope).map((declaration) => {
      const { node } = declaration;
      const isScope = node.kind === 'ClassDef' || node.kind === 'FunctionDef';
      return {
        ...itemOf(engine, declared(module, declaration)),
        children: isScope ? outline(module.bound.scopeInside(node)) : [],
      };
    });
  return outline(module.bound.moduleScope);
}

/** The symbols of a module and of its classes whose names match a query. */
export function symbolsMatching({ engine, module }: File, query: string): FoundSymbol[] {
  const search = (scope: Scope, container: string): FoundSymbol[] =>
    declarationsListedIn(engine, module, scope).flatMap((declaration) => {
      const { node, name } = declaration;
      const quality = matchQuality(query, name);
      const own =
        quality === undefined ? [] : [{ ...itemOf(engine, declared(module, declaration)), container, quality }];
      return node.kind === 'ClassDef' ? [...own, ...search(module.bound.scopeInside(node), name)] : own;
    });
  return search(module.bound.moduleScope, module.name);
}

export function itemOf(engine: Engine, referent: Referent): Item {
  const { module } = referent;
  if (referent.kind === 'module') {
    const [span, extent] = [TOP, module.file.module];
    return { referent, module, name: module.name, kind: 'module', span, extent };
  }
  const { declaration } = referent;
  return {
    referent,
    module,
    name: declaration.name,
    kind: declaredKindOf(engine, referent),
    span: nameNodeOf(declaration),
    extent: extentOf(declaration.node),
  };
}

function extentOf(node: Node): Node {
  const { parent } = node;
  return parent?.kind === 'Assign' || parent?.kind === 'AnnotatedAssign' ? parent : node;
}

function declarationsListedIn(engine: Engine, module: Module, scope: Scope): Declaration[] {
  const stored = scope.kind === 'class' ? storedAttributesOf(module, scope.node as ClassDef, scope) : [];
  const listed = [...scope.symbols.values(), ...stored].flatMap(({ declarations }) => {
    const definitions = declarations.filter(
      ({ kind }) => kind === 'class' || kind === 'function' || kind === 'typeAlias',
    );
    if (definitions.length === 1) return definitions;
    const bodies = definitions.filter((each) => !isMarked(engine, declared(module, each), 'overload'));
    if (definitions.length > 0) return bodies.length > 0 ? bodies : definitions.slice(0, 1);
    return scope.kind !== 'function' && declarations[0]?.kind === 'variable' ? declarations[0] : [];
  });
  return listed.filter(({ name }) => name && name !== '_').sort((a, b) => a.node.start - b.node.start);
}

function storedAttributesOf({ bound }: Module, node: ClassDef, scope: Scope): NameSymbol[] {
  const names = bound.storedAttributeNames(node).filter((name) => !scope.symbols.has(name));
  return names.flatMap((name) => bound.storedAttribute(node, name) ?? []);
}

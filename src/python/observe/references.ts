/** The expressions that read a variable, a function or a class. */

import type { AssignedNode } from '../binding/flow.js';
import type { NameSymbol } from '../binding/scope.js';
import { resolveReference } from '../infer/names/resolve.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Expression } from '../syntax/tree.js';
import type { Site } from './evidence.js';
import { definitionsReaching } from './flow.js';
import { mentionsOf, namesOf, Spelling, wholeOf } from './mentions.js';
import { kept } from './rounds.js';

/** The reads that may see what one assignment, parameter or definition gives its name. */
export function readsOf(engine: Engine, module: Module, definition: AssignedNode): readonly Site<Expression>[] {
  return kept(engine, 'reads', definition, () => {
    const { bound } = module;
    const declaration = bound.declarationAt(definition);
    const symbol = declaration && bound.lookUp(declaration.scope, declaration.name);
    if (!symbol) return [];
    const own = namesOf(engine, module, symbol).filter((node) => {
      if (bound.declarationAt(node) && node.parent?.kind !== 'AugmentedAssign') return false;
      if (symbol.declarations.length === 1) return true;
      return kept(engine, 'reaching', node, () => definitionsReaching(module, node))?.includes(definition) ?? true;
    });
    const isShared =
      symbol.scope.kind === 'module' || (symbol.scope.kind === 'class' && definition.kind === 'ClassDef');
    return [...own.map((node) => ({ module, node })), ...(isShared ? readsFromOutside(engine, module, symbol) : [])];
  });
}

function readsFromOutside(engine: Engine, home: Module, symbol: NameSymbol): Site<Expression>[] {
  const means = (module: Module, node: Expression): boolean => {
    const resolution = resolveReference(engine, module, node);
    if (resolution.kind === 'declaration') return resolution.symbol === symbol;
    return symbol.scope.kind === 'class';
  };
  return mentionsOf(engine, home, symbol.name, Spelling.any).flatMap(
    ({ module, node: mention }): Site<Expression>[] => {
      const node = wholeOf(mention);
      if (node.kind === 'Attribute' || (node.kind === 'Name' && module !== home))
        return means(module, node) ? [{ module, node }] : [];
      const alias =
        node.parent?.kind === 'ImportAlias' && node.parent.asName ? module.bound.declarationAt(node.parent) : undefined;
      const local = alias && alias.name !== symbol.name && module.bound.lookUp(alias.scope, alias.name);
      return (local ? namesOf(engine, module, local) : []).flatMap((name) =>
        means(module, name) ? { module, node: name } : [],
      );
    },
  );
}

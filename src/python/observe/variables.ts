/** What an assignment, a loop or a `with` gives to a variable. */

import type { AssignedNode } from '../binding/flow.js';
import { computedTypeOf } from '../infer/answers.js';
import { elementTypeOf, tupleElementsOf } from '../infer/classes/generics.js';
import type { Located } from '../infer/names/lookup.js';
import { resolveImport } from '../infer/names/resolve.js';
import { standardInstance } from '../infer/standard.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import { enclosingFunction } from '../syntax/enclosing.js';
import type { Expression, ListDisplay, Name, TupleDisplay } from '../syntax/tree.js';
import { isVariadic } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { fillsOf } from './containers.js';
import { clueFrom, conclude, consult, type Finding, tells } from './evidence.js';
import { observe } from './expressions.js';
import { observeName } from './flow.js';
import { guessFromUses } from './guesses/uses.js';
import { alternativesOf, isOpen, isTelling, merge } from './merge.js';
import { observeParameter } from './parameters.js';
import { readsOf } from './references.js';
import { observeElement, observeSpecialCall } from './returns.js';
import { mayGuess, type View } from './rounds.js';

/** What code elsewhere sees: all that is assigned. */
export function observeSymbol(view: View, { module, symbol }: Located): Type {
  const definitions = symbol.declarations
    .slice(0, Limit.callers)
    .flatMap(({ node }) => (node.kind === 'TypeParameter' ? [] : node));
  return merge(
    view.engine,
    definitions.map((node) => observeDefinition(view, module, node)),
  );
}

export function observeDefinition(view: View, module: Module, node: AssignedNode): Type {
  const { engine } = view;
  if (node.kind === 'Parameter') return observeParameter(view, module, node);
  if (node.kind === 'ImportAlias') {
    const declaration = module.bound.declarationAt(node);
    const origin = declaration?.kind === 'import' ? resolveImport(engine, module, declaration) : undefined;
    if (origin?.kind !== 'declaration' || origin.module.isLibrary) return engine.types.unknown;
    const variables = origin.symbol.declarations.flatMap((each) => (each.kind === 'variable' ? each.node : []));
    return merge(
      engine,
      variables.map((each) => observeDefinition(view, origin.module, each)),
    );
  }
  const plain =
    computedTypeOf(engine, module, 'name' in node && node.kind !== 'Name' ? node.name : node) ?? engine.types.unknown;
  if (node.kind !== 'Name' || !isOpen(plain) || module.isLibrary || module.isStub) return plain;
  const binding = view.binding && enclosingFunction(node) === view.binding.node ? view.binding : undefined;
  return consult(view, 'variable', node, binding?.types, (inner) => {
    inner.binding = binding;
    return findVariable(inner, module, node, plain);
  });
}

/** The value that reaches a target. */
export function observeAssigned(view: View, module: Module, target: Expression): Type {
  const { engine } = view;
  const holder = target.parent!;
  switch (holder.kind) {
    case 'Assign':
    case 'AnnotatedAssign':
    case 'Walrus':
      return holder.value ? observe(view, module, holder.value) : engine.types.unknown;
    case 'AugmentedAssign': {
      const before = target.kind === 'Name' ? observeName(view, module, target) : engine.types.unknown;
      const isText = holder.operator === '+' && holder.value.kind === 'String';
      return isText && !isTelling(before) ? observe(view, module, holder.value) : before;
    }
    case 'For':
    case 'ForClause':
      return observeElement(view, observe(view, module, holder.iterable));
    case 'WithItem':
      return observeSpecialCall(view, observe(view, module, holder.manager), '__enter__');
    case 'Starred':
      return standardInstance(engine, 'builtins.list', [
        observeElement(view, observeAssigned(view, module, holder.parent as Expression)),
      ]);
    case 'Tuple':
    case 'List':
      return unpacked(view, module, holder, holder.elements.indexOf(target));
    default:
      return engine.types.unknown;
  }
}

function findVariable(view: View, module: Module, node: Name, plain: Type): Finding {
  const { engine } = view;
  const site = { module, node };
  const value = node.parent?.kind === 'Assign' ? node.parent.value : node;
  const clues = [
    clueFrom(view, 'assignment', { module, node: value }, () =>
      merge(engine, [observeAssigned(view, module, node), plain]),
    ),
  ];
  const reads = (): ReturnType<typeof readsOf> => readsOf(engine, module, node);
  clues.push(...fillsOf(view, clues[0]!.type, reads));
  if (!tells(clues) && value.kind !== 'Constant' && mayGuess(view))
    clues.push(...guessFromUses(view, site, node.name, reads()));
  return conclude(engine, { kind: 'variable', name: node.name, site }, clues);
}

function unpacked(view: View, module: Module, targets: TupleDisplay | ListDisplay, index: number): Type {
  const { engine } = view;
  const { elements: parts, parent } = targets;
  const written = parent?.kind === 'Assign' && parent.value.kind === 'Tuple' ? parent.value.elements : [];
  if (written.length === parts.length) return observe(view, module, written[index]!);
  const star = parts.findIndex(({ kind }) => kind === 'Starred');
  const columns = alternativesOf(engine, observeAssigned(view, module, targets)).map((whole) => {
    const elements = tupleElementsOf(engine, whole);
    if (!elements || elements.some(isVariadic)) return observeElement(view, whole);
    const fits = star < 0 ? elements.length === parts.length : elements.length >= parts.length - 1;
    return fits
      ? elementTypeOf(engine, elements.at(star >= 0 && index > star ? index - parts.length : index)!)
      : engine.types.unknown;
  });
  return merge(engine, columns);
}

import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { quotedAnnotationOf } from '../../syntax/quoted-annotation.js';
import type { Expression } from '../../syntax/tree.js';
import { formOf, type Meaning, meaningOf } from './meaning.js';

/** The meanings of the names in some type expressions, in source order, found without evaluating them. */
export function meaningsIn(engine: Engine, module: Module, nodes: readonly Expression[]): Meaning[] {
  const meanings: Meaning[] = [];
  const waiting = nodes.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node.kind === 'Name' || node.kind === 'Attribute') meanings.push(meaningOf(engine, module, node));
    else waiting.push(...typePartsOf(engine, module, node).toReversed());
  }
  return meanings;
}

/** The expressions between a subscript's brackets. */
export function indexesOf({ index }: { readonly index: Expression }): readonly Expression[] {
  return index.kind === 'Tuple' && (!index.parenthesized || index.elements.length > 0) ? index.elements : [index];
}

function typePartsOf(engine: Engine, module: Module, node: Expression): readonly Expression[] {
  switch (node.kind) {
    case 'String': {
      const quoted = quotedAnnotationOf(module.file, node);
      return quoted ? [quoted] : [];
    }
    case 'Subscript': {
      const form = formOf(engine, module, node);
      if (form === 'Literal') return [];
      return form === 'Annotated' ? indexesOf(node).slice(0, 1) : [node.value, node.index];
    }
    case 'Binary':
      return [node.left, node.right];
    case 'Tuple':
    case 'List':
      return node.elements;
    case 'Starred':
      return [node.value];
    default:
      return [];
  }
}

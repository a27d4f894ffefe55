/** What each name in a file is, for colouring. */

import { type Kind, kindOf } from '../inspect/kinds.js';
import { isMarked, type Mark } from '../inspect/marks.js';
import { walkIntoQuotes } from '../inspect/occurrences.js';
import { isDecorator } from '../inspect/reference-at.js';
import { referentsOf } from '../inspect/referents/lookup.js';
import { nameNodeOf } from '../inspect/referents/referent.js';
import type { Engine } from '../program/engine.js';
import type { Referent } from '../program/referent.js';
import type { Identifier, Name, Span } from '../syntax/tree.js';
import type { File } from './file.js';

export type Modifier = 'declaration' | 'readonly' | 'static' | 'deprecated' | 'abstract' | 'async' | 'defaultLibrary';

export interface Token extends Span {
  readonly kind: Kind | 'decorator';
  readonly modifiers: readonly Modifier[];
}

/** The tokens that start within a span, in source order. A name of which nothing is known has none. */
export function tokensIn(file: File, { start, end }: Span): Token[] {
  const tokens: Token[] = [];
  walkIntoQuotes(file, (node) => {
    if (node.end < start || node.start >= end) return false;
    const isName = (node.kind === 'Name' || node.kind === 'Identifier') && node.name && node.start >= start;
    const token = isName && tokenOf(file, node);
    if (token) tokens.push(token);
    return true;
  });
  return tokens.sort((a, b) => a.start - b.start);
}

function tokenOf({ engine, module }: File, node: Name | Identifier): Token | undefined {
  const referents = referentsOf(engine, module, node);
  const [first] = referents;
  const isUnresolved = first?.kind === 'declaration' && first.declaration.node.parent?.kind === 'ImportFrom';
  if (!first || isUnresolved) return undefined;
  const kind = isDecorator(node) ? 'decorator' : kindOf(engine, first);
  const modifiers = modifiersOf(engine, referents.at(-1)!);
  if (kind === 'constant' || kind === 'enumMember') modifiers.push('readonly');
  if (referents.some((each) => each.kind === 'declaration' && nameNodeOf(each.declaration) === node))
    modifiers.push('declaration');
  return { start: node.start, end: node.end, kind, modifiers };
}

function modifiersOf(engine: Engine, referent: Referent): Modifier[] {
  const modifiers: Modifier[] = referent.module.name === 'builtins' ? ['defaultLibrary'] : [];
  const node = referent.kind === 'declaration' ? referent.declaration.node : undefined;
  if (node?.kind !== 'FunctionDef' && node?.kind !== 'ClassDef') return modifiers;
  if (node.kind === 'FunctionDef' && node.isAsync) modifiers.push('async');
  const is = (mark: Mark): boolean => isMarked(engine, referent, mark);
  if (is('staticmethod') || is('classmethod')) modifiers.push('static');
  if (is('abstract')) modifiers.push('abstract');
  // One deprecated overload says nothing of the others.
  if (is('deprecated') && !is('overload')) modifiers.push('deprecated');
  return modifiers;
}

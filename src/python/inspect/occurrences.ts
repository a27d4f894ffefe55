/** Every place in a file that names something. */

import { computedTypeOf } from '../infer/answers.js';
import { declared } from '../program/referent.js';
import { parsedAnnotationOf } from '../syntax/quoted-annotation.js';
import type { Node } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import type { View } from './file-types.js';
import { isGuessed, observedReferentsOf } from './observed.js';
import { nameOf, type ProjectModule, receiverOf, spanOfName } from './reference-at.js';
import { type Occurrence, roleOf } from './references.js';
import { type Reference, referentsOf } from './referents/lookup.js';
import { madeUsesIn } from './referents/made.js';
import { nameNodeOf } from './referents/referent.js';

export interface Mention extends Occurrence {
  /** Its receiver has no plain type, and values of the referents' classes are seen to reach it. */
  readonly isObserved?: boolean;
}

/** Like `walk` over a whole file, but it enters quoted annotations too. */
export function walkIntoQuotes({ engine, module }: ProjectModule, enter: (node: Node) => unknown): void {
  const visit = (node: Node): boolean => {
    if (enter(node) === false) return false;
    if (node.kind === 'String' && node.parent?.kind !== 'ExpressionStatement') {
      // Only evaluation tells a forward reference from a string.
      computedTypeOf(engine, module, node);
      const quoted = parsedAnnotationOf(node);
      if (quoted && quoted.start > node.start) walk(quoted, visit);
    }
    return true;
  };
  walk(module.file.module, visit);
}

/** In source order, and followed through imports. */
export function everyOccurrenceIn(file: ProjectModule, view: View): Mention[] {
  const found: Mention[] = [];
  walkIntoQuotes(file, (node) => {
    const isName = (node.kind === 'Name' || node.kind === 'Identifier') && node.name;
    if (isName || (node.kind === 'String' && node.parent?.kind !== 'ExpressionStatement'))
      found.push(...mentionsBy(file, node, view));
  });
  return found.sort((a, b) => a.span.start - b.span.start);
}

function mentionsBy({ engine, module }: ProjectModule, node: Reference, view: View): Mention[] {
  const span = spanOfName(module.file, node);
  const referents = referentsOf(engine, module, node);
  if (referents.length > 0) return [{ node, span, referents, role: roleOf(node, referents) }];
  if (node.kind === 'Name') return [];
  // An import that leads nowhere still declares its name.
  const own = node.parent?.kind === 'ImportAlias' ? module.bound.declarationAt(node.parent) : undefined;
  if (own && nameNodeOf(own) === node) return [{ node, span, referents: [declared(module, own)], role: 'import' }];
  // A framework may read several names in one, as in `author__name`.
  const parts = madeUsesIn(engine, module, node).filter(
    ({ name, referents }) => name !== nameOf(node) && referents.length > 0,
  );
  if (parts.length > 0) return parts.map(({ span, referents }) => ({ node, span, referents, role: 'read' }));
  const seen = view === 'observed' ? observedReferentsOf(engine, module, node) : [];
  if (seen.length === 0 || isGuessed(engine, module, receiverOf(node)!)) return [];
  return [{ node, span, referents: seen, role: roleOf(node, seen), isObserved: true }];
}

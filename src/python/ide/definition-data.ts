/** Definitions as plain data, for the library, the shell and the agents' tools. */

import type { DefinitionData, OutlineData } from '../inspect/data.js';
import { type Locate, withoutAbsent } from '../inspect/encoding.js';
import type { View } from '../inspect/file-types.js';
import { kindOf } from '../inspect/kinds.js';
import { observedReferentsOf } from '../inspect/observed.js';
import { nodeAskedAt } from '../inspect/question.js';
import { madePartAt } from '../inspect/reference-at.js';
import { referentsOf } from '../inspect/referents/lookup.js';
import { idOf, isLocal, qualifiedNameOf } from '../inspect/symbol-id.js';
import type { Engine } from '../program/engine.js';
import { distinct, identityOf, type Referent } from '../program/referent.js';
import type { Node, Span } from '../syntax/tree.js';
import { oneForEachSymbol, preferSources } from './definition.js';
import type { File } from './file.js';
import { itemOf, type OutlineItem, outlineOf } from './outline.js';

export interface Meaning {
  readonly referent: Referent;
  readonly isObserved: boolean;
}

export function describeDefinition<Place>(
  engine: Engine,
  { referent, isObserved = false }: { readonly referent: Referent; readonly isObserved?: boolean },
  locate: Locate<Place>,
): DefinitionData<Place> {
  const { module, name, span, extent } = itemOf(engine, referent);
  return withoutAbsent({
    name,
    qualifiedName: qualifiedNameOf(referent),
    kind: kindOf(engine, referent),
    location: locate(module, span),
    extent: locate(module, extent),
    isLocal: isLocal(idOf(engine, referent)) || undefined,
    isObserved: isObserved || undefined,
  });
}

export function describeOutline<Place>(file: File, locate: Locate<Place>): OutlineData<Place>[] {
  const describe = (item: OutlineItem): OutlineData<Place> => ({
    ...describeDefinition(file.engine, item, locate),
    children: item.children.map(describe),
  });
  return outlineOf(file).map(describe);
}

/** What a name, an attribute or a string that names something stands for: one declaration of each symbol. */
function meaningsOf(file: File, expression: Node, view: View): Meaning[] {
  const { engine, module } = file;
  const node = expression.kind === 'Attribute' ? expression.member : expression;
  if (node.kind !== 'Name' && node.kind !== 'Identifier' && node.kind !== 'String') return [];
  const plain = mainReferentsAmong(file, referentsOf(engine, module, node));
  const seen = view === 'observed' ? mainReferentsAmong(file, observedReferentsOf(engine, module, node)) : [];
  return oneForEachSymbol(engine, [...plain, ...seen]).map((referent) => ({
    referent,
    isObserved: !plain.includes(referent),
  }));
}

/** An empty span is a cursor. Where a framework reads several names in one, it is the one there that counts. */
export function meaningsIn(file: File, span: Span, view: View): Meaning[] {
  const node = nodeAskedAt(file.engine, file.module, span);
  const part = node && node.kind !== 'Attribute' ? madePartAt(file, span.start) : undefined;
  if (part) return mainReferentsAmong(file, part.referents).map((referent) => ({ referent, isObserved: false }));
  return node ? meaningsOf(file, node, view) : [];
}

/** An import that leads nowhere defines nothing. */
export function mainReferentsAmong(file: File, referents: readonly Referent[]): Referent[] {
  const followed = referents.filter((each) => each.kind === 'module' || each.declaration.kind !== 'import');
  return oneForEachSymbol(file.engine, inOwnSources(file, followed));
}

/** The project's own are taken from its source, which is what people edit. A library's stay with its stubs, as types do. */
export function inOwnSources(file: File, referents: readonly Referent[]): readonly Referent[] {
  const isOwnStub = ({ module }: Referent): boolean => module.isStub && !module.isLibrary;
  return referents.some(isOwnStub)
    ? distinct(referents.flatMap((referent) => (isOwnStub(referent) ? preferSources(file, [referent]) : referent)))
    : referents;
}

/** The definitions behind a file's expressions, each described once. */
export class DefinitionList<Place> {
  readonly definitions: DefinitionData<Place>[] = [];
  readonly #plain = new Map<object, number>();
  readonly #observed = new Map<object, number>();

  constructor(readonly locate: Locate<Place>) {}

  /** Indexes into `definitions`. Undefined if there are none. */
  indexesFor(file: File, expression: Node, view: View): number[] | undefined {
    const indexes = meaningsOf(file, expression, view).map((meaning) => {
      const [known, identity] = [meaning.isObserved ? this.#observed : this.#plain, identityOf(meaning.referent)];
      if (!known.has(identity))
        known.set(identity, this.definitions.push(describeDefinition(file.engine, meaning, this.locate)) - 1);
      return known.get(identity)!;
    });
    return indexes.length > 0 ? indexes : undefined;
  }
}

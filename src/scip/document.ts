/** One file as a document of an index. */

import { inOwnSources } from '../python/ide/definition-data.js';
import { type File, TOP } from '../python/ide/file.js';
import { codeBlock } from '../python/ide/markdown.js';
import { itemOf } from '../python/ide/outline.js';
import type { View } from '../python/inspect/file-types.js';
import { everyOccurrenceIn, type Mention } from '../python/inspect/occurrences.js';
import { nameNodeOf } from '../python/inspect/referents/referent.js';
import { keyOf } from '../python/inspect/symbol-id.js';
import type { Module } from '../python/program/module.js';
import { identityOf, type Referent } from '../python/program/referent.js';
import type { Span } from '../python/syntax/tree.js';
import type { Project } from '../python/workspace/project.js';
import { informationOf } from './information.js';
import { type Occurrence, type Range, Role, type SymbolInformation } from './messages.js';
import type { SymbolNames } from './symbols.js';

/** What the documents of an index share. */
export interface Indexing {
  readonly names: SymbolNames;
  readonly view: View;
  /** The files that have a document. */
  readonly paths: ReadonlySet<string>;
  /** What the documents refer to, and none of them defines. */
  readonly external: Map<string, SymbolInformation>;
}

const ROLES = { import: Role.Import, declaration: Role.Write, write: Role.Write, read: Role.Read };
const OBSERVED = 'Observed: a guess from how the project uses the receiver.';

export class DocumentBuilder {
  readonly occurrences: Occurrence[] = [];
  readonly #defined = new Map<string, SymbolInformation>();
  readonly #symbols = new Map<object, string | undefined>();
  readonly #locals = new Map<string, string>();
  readonly #file: File;

  constructor(
    readonly indexing: Indexing,
    readonly project: Project,
    module: Module,
  ) {
    this.#file = { engine: project.engine, finder: project.finder, module };
    this.#define([{ kind: 'module', module }], TOP);
    for (const mention of everyOccurrenceIn(this.#file, indexing.view)) this.#add(mention);
  }

  get symbols(): SymbolInformation[] {
    return [...this.#defined.values()];
  }

  #add(mention: Mention): void {
    const { node, span, role } = mention;
    const isHere = (each: Referent): boolean => each.kind === 'declaration' && nameNodeOf(each.declaration) === node;
    // A stub has a document too, and declares its own names there.
    const referents = mention.referents.some(isHere) ? mention.referents : inOwnSources(this.#file, mention.referents);
    for (const declarations of this.#bySymbol(referents)) {
      const own = declarations.find(isHere);
      if (own && (own === declarations[0] || role === 'declaration')) this.#define(declarations, span, own);
      // A name that is stored here may elsewhere be bound by an import.
      else if (own || role !== 'write' || !referents.some(isHere)) this.#refer(declarations, mention);
    }
  }

  #define(declarations: readonly Referent[], span: Span, own = declarations[0]!): void {
    const symbol = this.#symbolOf(declarations[0]!)!;
    const { extent, kind } = itemOf(this.#file.engine, own);
    const enclosingRange =
      kind === 'parameter' || symbol.startsWith('local ')
        ? undefined
        : this.#rangeOf(kind === 'module' ? { start: 0, end: extent.end } : extent);
    this.occurrences.push({ range: this.#rangeOf(span), symbol, roles: Role.Definition, enclosingRange });
    if (!this.#defined.has(symbol)) this.#defined.set(symbol, this.#informationOf(symbol, declarations));
  }

  #refer(declarations: readonly Referent[], { span, role, isObserved }: Mention): void {
    const [{ paths, external }, referent] = [this.indexing, declarations[0]!];
    const symbol = this.#symbolOf(referent);
    if (!symbol) return;
    if (!paths.has(referent.module.path) && !external.has(symbol))
      external.set(symbol, this.#informationOf(symbol, declarations));
    // SCIP has no role for a guess.
    const information = isObserved ? this.#informationOf(symbol, declarations) : undefined;
    const documentation =
      information && [codeBlock(information.signature), OBSERVED, information.documentation ?? []].flat().join('\n\n');
    this.occurrences.push({ range: this.#rangeOf(span), symbol, roles: ROLES[role], documentation });
  }

  #bySymbol(referents: readonly Referent[]): (readonly Referent[])[] {
    if (referents.length === 1) return [referents];
    const groups = new Map<string, Referent[]>();
    for (const referent of referents) {
      const key = keyOf(this.#file.engine, referent);
      if (!groups.get(key)?.push(referent)) groups.set(key, [referent]);
    }
    return [...groups.values()];
  }

  #informationOf(symbol: string, declarations: readonly Referent[]): SymbolInformation {
    return { symbol, ...informationOf(this.#file, declarations, (base) => this.#symbolOf(base)) };
  }

  /** Undefined for a local of another file. */
  #symbolOf(referent: Referent): string | undefined {
    const identity = identityOf(referent);
    if (!this.#symbols.has(identity))
      this.#symbols.set(identity, this.indexing.names.globalOf(this.project, referent) ?? this.#localOf(referent));
    return this.#symbols.get(identity);
  }

  #localOf(referent: Referent): string | undefined {
    if (referent.module !== this.#file.module) return undefined;
    const key = keyOf(this.#file.engine, referent);
    if (!this.#locals.has(key)) this.#locals.set(key, `local ${this.#locals.size}`);
    return this.#locals.get(key);
  }

  #rangeOf(span: Span): Range {
    const { lines } = this.#file.module;
    const [start, end] = [lines.positionAt(span.start), lines.positionAt(span.end)];
    return start.line === end.line
      ? [start.line, start.character, end.character]
      : [start.line, start.character, end.line, end.character];
  }
}

/** The body of a function or a class, parsed when its statements are first asked for. */

import { LazyNotes } from './body-notes.js';
import { adoptAll } from './factory.js';
import { parseSkippedBody } from './grammar/definitions.js';
import type { Source } from './grammar/parser.js';
import type { Body, BodyNotes, ClassDef, FunctionDef, Span, Statement } from './tree.js';

const NO_IDS: Span = { start: 0, end: 0 };

export class LazyBody implements Body {
  readonly start: number;
  readonly end: number;
  readonly #source: Source;
  readonly blockDepth: number;
  /** Its extent was found by its indentation alone, so its tree follows from its own text. */
  readonly wasSkipped: boolean;
  #owner!: FunctionDef | ClassDef;
  #statements: readonly Statement[] | undefined;
  #notes: BodyNotes | undefined;
  ids: Span = NO_IDS;
  digest: number | undefined = undefined;

  constructor(
    source: Source,
    start: number,
    end: number,
    blockDepth: number,
    parsed: readonly Statement[] | undefined,
  ) {
    this.start = start;
    this.end = end;
    this.#source = source;
    this.blockDepth = blockDepth;
    this.wasSkipped = !parsed;
    this.#statements = parsed;
  }

  /** Called once, by the factory of the definition. */
  belongTo(owner: FunctionDef | ClassDef): void {
    this.#owner = owner;
    if (this.#statements) adoptAll(owner, this.#statements);
    else if (this.#source.bodies === 'eager') this.#parse();
  }

  get statements(): readonly Statement[] {
    return this.#statements ?? this.#parse();
  }

  get isParsed(): boolean {
    return this.#statements !== undefined;
  }

  get notes(): BodyNotes {
    this.#notes ??= new LazyNotes(this.#source, this.#owner);
    return this.#notes;
  }

  /** Lets go of its nodes, if parsing it again would give just the same. Returns whether it did. */
  drop(): boolean {
    const { faults, hasTypeComments, novelties } = this.#source;
    if (!this.wasSkipped || faults.size > 0 || hasTypeComments) return false;
    if (novelties.length > 0) this.#source.novelties = novelties.filter(({ start }) => !this.#holds(start));
    this.#statements = undefined;
    return true;
  }

  #holds(offset: number): boolean {
    return this.start <= offset && offset < this.end;
  }

  #parse(): readonly Statement[] {
    const { nodes } = this.#source;
    const start = nodes.count;
    const statements = parseSkippedBody(this.#source, this.start, this.end, this.blockDepth);
    this.ids = { start, end: nodes.count };
    adoptAll(this.#owner, statements);
    this.#statements = statements;
    return statements;
  }
}

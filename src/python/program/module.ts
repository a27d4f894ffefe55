/** A module's text, tree, scopes and memos, each made when it is first needed. */
import { bindFile } from '../binding/bind.js';
import type { Observer } from '../binding/observer.js';
import { Section } from '../binding/pieces.js';
import type { BoundFile } from '../binding/scope.js';
import { isCell } from '../modules/cells.js';
import type { ModuleLocation } from '../modules/module-finder.js';
import { type Digest, digestOf } from '../syntax/digest.js';
import { IdTable } from '../syntax/id-table.js';
import { LineIndex } from '../syntax/lines.js';
import { type ParsedFile, parseFile } from '../syntax/parse.js';
import { spliceBody } from '../syntax/splice.js';
import type { FunctionDef } from '../syntax/tree.js';
import type { Handle, ModuleIdentity } from '../types/handle.js';
import { PieceIndex } from './digests.js';
import type { Engine } from './engine.js';
import { createFrame, type Frame } from './frame.js';
import type { Unit } from './graph.js';
import { identityOf } from './imports.js';
import { ModuleUnits } from './units.js';

export interface Lookup {
  readonly unit: Unit;
  readonly target: Module | undefined;
}

export const MISSING_PREFIX = 'missing:';

const SPARE_WASTE = 100_000;

/** What follows from one text of a module. Each is worked out when it is first needed. */
interface Reading {
  readonly text: string;
  digest?: Digest;
  lines?: LineIndex;
  file?: ParsedFile;
  bound?: BoundFile;
  pieces?: Section;
  pieceIndex?: PieceIndex;
  /** The length of the bodies that were replaced, whose ids and emptied memos linger until the file is parsed anew. */
  waste?: number;
}

/** One module and all that is known of it. */
export class Module implements ModuleIdentity {
  readonly name: string;
  /** The first part of its name: the top-level package, and not the nearest. */
  readonly packageName: string;
  readonly path: string;
  readonly portablePath: string;
  readonly isLibrary: boolean;
  readonly isStub: boolean;
  readonly isCell: boolean;
  frame: Frame;
  /** By the keys of `imports.ts`. */
  readonly lookups = new Map<string, Lookup>();
  /** Handles outlive edits. */
  readonly handles = new Map<string, Handle>();

  readonly #engine: Engine;
  readonly #tables = new Map<object, IdTable<unknown>>();
  #reading: Reading | undefined;
  #units: ModuleUnits | undefined;
  #isVeiled: boolean | undefined;

  constructor(
    engine: Engine,
    readonly id: number,
    readonly location: ModuleLocation,
  ) {
    this.#engine = engine;
    this.name = location.name;
    this.packageName = location.name.split('.', 1)[0]!;
    this.path = location.path;
    this.portablePath = engine.host.finder.portablePaths.spell(location.path);
    this.isLibrary = location.origin !== 'project';
    this.isStub = location.form === 'stub';
    this.isCell = isCell(location.path);
    this.frame = createFrame(this);
  }

  /** It stands for an import that was not found. */
  get isMissing(): boolean {
    return this.path.startsWith(MISSING_PREFIX);
  }

  /** It lies outside the project and its environment: no answer may hold its constants, docstrings or other text. */
  get isVeiled(): boolean {
    this.#isVeiled ??= this.#engine.host.isVeiled?.(this.path) ?? false;
    return this.#isVeiled;
  }

  get hasText(): boolean {
    return this.#reading !== undefined;
  }

  get isParsed(): boolean {
    return this.#reading?.file !== undefined;
  }

  get text(): string {
    return this.#read().text;
  }

  get digest(): Digest {
    const reading = this.#read();
    // The host's is native, and so is several times as quick.
    reading.digest ??= digestOf(
      `${this.#engine.host.digest?.(reading.text) ?? digestOf(reading.text)} ${this.isVeiled}`,
    );
    return reading.digest;
  }

  /** It does not parse the file. */
  get lines(): LineIndex {
    const reading = this.#read();
    reading.lines ??= reading.file?.lines ?? new LineIndex(reading.text);
    return reading.lines;
  }

  get file(): ParsedFile {
    const reading = this.#read();
    reading.file ??= parseFile(reading.text, {
      isStub: this.isStub,
      isCell: this.isCell,
      // Their table takes longer to load than a library takes to parse.
      characterNames: this.isLibrary ? undefined : this.#engine.host.characterNames,
      bodies: 'lazy',
    });
    return reading.file;
  }

  get bound(): BoundFile {
    const reading = (this.#units && this.#reading) ?? this.#read();
    reading.bound ??= this.#bind();
    return reading.bound;
  }

  get pieces(): Section {
    const reading = this.#read();
    reading.pieces ??= new Section(this.file, this.file.module);
    return reading.pieces;
  }

  get pieceIndex(): PieceIndex {
    const reading = this.#read();
    reading.pieceIndex ??= new PieceIndex(this.pieces);
    return reading.pieceIndex;
  }

  get units(): ModuleUnits {
    return this.#units ?? this.#joinGraph();
  }

  /** Takes in the text as it now is. Returns what differs from the one that was analysed: one body, all, or nothing. */
  reload(): FunctionDef | 'all' | undefined {
    const text = this.#readText();
    const { text: before, file, bound, waste = 0 } = this.#reading ?? {};
    if (text === before) return undefined;
    const maySplice = file && !this.isLibrary && !this.isCell && waste < text.length + SPARE_WASTE;
    const splice = maySplice ? spliceBody(file, text) : undefined;
    this.#reading = { text };
    this.#units = undefined;
    this.#tables.clear();
    if (!splice) return 'all';
    const { start, end } = splice.node;
    this.#reading = { text, file: splice.file, bound, waste: waste + end - start };
    bound?.forgetBody(splice);
    return splice.node;
  }

  /** A table by ids, for what follows from this text and these handles alone. Each key has one type of value. */
  table<V>(key: object): IdTable<V> {
    if (!this.#tables.has(key)) this.#tables.set(key, new IdTable());
    return this.#tables.get(key) as IdTable<V>;
  }

  /** Lets go of the trees and scopes of bodies. Returns the functions for which it could. */
  dropBodies(functions: readonly FunctionDef[]): FunctionDef[] {
    this.#tables.clear();
    return functions.filter((node) => this.bound.dropBody(node));
  }

  /** Drops what was inferred, and keeps the tree and scopes. */
  forgetTypes(): void {
    this.frame = createFrame(this);
    this.lookups.clear();
    this.#tables.clear();
    this.#units = undefined;
  }

  #read(): Reading {
    if (!this.#reading) {
      this.#reading = { text: this.#readText() };
      this.#units = undefined;
    }
    // Whoever reads the text rests on it, so the graph must know of the file.
    if (!this.#units) this.#joinGraph();
    return this.#reading;
  }

  #bind(): BoundFile {
    return bindFile(this.file, this.#engine.target, this.isLibrary ? undefined : (): Observer => this.units);
  }

  #joinGraph(): ModuleUnits {
    const { graph } = this.#engine;
    const file = this.isMissing
      ? graph.libraries.file
      : (graph.fileAt(this.path) ?? graph.addFile(this.path, identityOf(this.#engine, this.location), this.isLibrary));
    if (this.#reading && file.text === undefined && !this.isMissing) graph.undigestedFiles.add(file);
    this.#units = new ModuleUnits(graph, this, file);
    return this.#units;
  }

  #readText(): string {
    const { form } = this.location;
    return form === 'source' || form === 'stub' ? (this.#engine.host.readText(this.path) ?? '') : '';
  }
}

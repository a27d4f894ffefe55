/**
 * The graph of dependence: units, each with the units that have read it. It outlives memos, trees and the process.
 *
 * Edges are only ever added. One that no longer holds costs a needless check and never a wrong answer, and a graph that
 * has gathered many is dropped whole.
 */
import type { Packing } from '../modules/host.js';
import { type Digest, digestOfAll } from '../syntax/digest.js';

/** What can be read: a part of a file, a lookup, or results that are dropped together. See `units.ts` for the kinds. */
export class Unit {
  readers: Set<Unit> | undefined = undefined;
  /** More readers, as pairs of a file's index and a unit's, until they are needed. */
  storedReaders: readonly number[] | undefined = undefined;
  /** Undefined if no memo rests on it. It also spares a second record of the same read. */
  lastReader: Reader | undefined = undefined;
  /** Of what its readers saw, where that can be told. Without one, they are outdated whenever it may have changed. */
  digest: Digest | undefined = undefined;
  /** All its readers are outdated too, and none has read it since. */
  isOutdated = false;
  memos: Forgettable[] | undefined = undefined;
  /** The graph's `wear` when its memos were last dropped. */
  forgottenAt = 0;
  /** Plain data that the layers above keep until it is outdated. */
  results: Results | undefined = undefined;

  constructor(
    readonly file: FileUnits,
    /** `kind:key`. It means the same in every version of the file. */
    readonly name: string,
    readonly index: number,
  ) {}

  hold(memo: Forgettable): void {
    this.memos ??= [];
    this.memos.push(memo);
  }

  toStored(): StoredUnit {
    const { name, digest = null, results } = this;
    return results ? [name, digest, this.#readerIndexes(), results] : [name, digest, this.#readerIndexes()];
  }

  #readerIndexes(): readonly number[] {
    const pairs: number[] = [];
    for (const { file, index } of this.readers ?? []) pairs.push(file.index, index);
    return mergedPairs(this.storedReaders, pairs);
  }
}

export function mergedPairs(ours: readonly number[] | undefined, more: readonly number[]): readonly number[] {
  if (!ours?.length || more.length === 0) return ours?.length ? ours : more;
  const pairs = [...ours];
  const known = new Set<number>();
  for (let i = 0; i < ours.length; i += 2) known.add(numberOf(ours[i]!, ours[i + 1]!));
  for (let i = 0; i < more.length; i += 2)
    if (!known.has(numberOf(more[i]!, more[i + 1]!))) pairs.push(more[i]!, more[i + 1]!);
  return pairs;
}

export interface Forgettable {
  forget(): void;
}

export type Results = Record<string, unknown>;

/** A list only gathers reads, for whoever will use what is being computed. */
export type Reader = Unit | Unit[];

/** A unit as plain data. Its readers are pairs of indexes. */
export type StoredUnit = readonly [name: string, digest: Digest | null, readers: readonly number[], results?: Results];

export interface StoredUnits {
  readonly outline: Outline | undefined;
  /** By index. Null stands for a unit that is gone. */
  readonly units: readonly (StoredUnit | null)[];
}

/** What a file's units cannot tell of it. */
export interface Outline {
  /** Of all that bears on the whole file, such as the paths through its top level. */
  readonly shape: Digest;
  /** The keys of its pieces, in order. */
  readonly keys: readonly Digest[];
}

const AS_IT_IS: Packing = {
  pack: (text) => new TextEncoder().encode(text),
  unpack: (bytes) => new TextDecoder().decode(bytes),
};

export class FileUnits {
  /** Of the text that the digests of its units were taken from. */
  text: Digest | undefined = undefined;
  /** The digest of each import's outcome, failed ones too; see `imports.ts`. */
  readonly lookups = new Map<string, Digest>();
  /** Results about the whole file, which last as long as its text and the results of all its units. */
  reports: Results | undefined = undefined;
  /** Its `StoredUnits` as packed JSON, until one is needed. */
  unopened: Uint8Array | undefined = undefined;
  isGone = false;
  #outline: Outline | undefined;
  readonly #units: (Unit | undefined)[] = [];
  readonly #byName = new Map<string, Unit>();

  constructor(
    readonly path: string,
    readonly index: number,
    /** Of its module's name, form and origin. */
    public identity: Digest,
    readonly isLibrary: boolean,
    private readonly packing: Packing,
  ) {}

  get outline(): Outline | undefined {
    this.#open();
    return this.#outline;
  }

  set outline(outline: Outline | undefined) {
    this.#open();
    this.#outline = outline;
  }

  /** By index, with gaps. */
  get units(): readonly (Unit | undefined)[] {
    this.#open();
    return this.#units;
  }

  find(name: string): Unit | undefined {
    this.#open();
    return this.#byName.get(name);
  }

  add(name: string): Unit {
    const unit = new Unit(this, name, this.units.length);
    this.#units.push(unit);
    this.#byName.set(name, unit);
    return unit;
  }

  /** Only for a unit that nothing will ask for again. It may linger among the readers of others. */
  remove(unit: Unit): void {
    this.#units[unit.index] = undefined;
    this.#byName.delete(unit.name);
  }

  toBytes(): Uint8Array {
    if (this.unopened) return this.unopened;
    const stored: StoredUnits = { outline: this.#outline, units: this.#units.map((unit) => unit?.toStored() ?? null) };
    return this.packing.pack(JSON.stringify(stored));
  }

  /** For the graph alone to call, on all files at once. */
  close(): void {
    this.unopened = this.toBytes();
    this.#outline = undefined;
    this.#units.length = 0;
    this.#byName.clear();
  }

  #open(): void {
    if (!this.unopened) return;
    const { outline, units }: StoredUnits = JSON.parse(this.packing.unpack(this.unopened));
    this.unopened = undefined;
    this.#outline = outline;
    for (const stored of units) {
      if (!stored) {
        this.#units.push(undefined);
        continue;
      }
      const unit = this.add(stored[0]);
      unit.digest = stored[1] ?? undefined;
      unit.storedReaders = stored[2];
      unit.results = stored[3];
    }
  }
}

export class Graph {
  readonly files: FileUnits[] = [];
  /** All libraries together. Every unit rests on it, so that goes unrecorded; what it reads of the project does not. */
  readonly libraries: Unit;
  /** The reader of what no result will rest on. */
  readonly nobody: Unit;
  reader: Reader;
  /** How many changes it has taken in, each of which may have left units and edges that mean nothing. */
  wear = 0;
  /** Nothing worth storing has happened to it since it was made or stored. */
  isStored = true;

  /** What has changed since results were last brought up to date. */
  readonly editedFiles = new Map<FileUnits, 'bodies' | 'anything'>();
  readonly changedUnits: Unit[] = [];
  /** Summaries of code that has changed, which may yet say the same. */
  readonly doubted = new Set<Unit>();
  /** What has been read, but has no digest yet. */
  readonly undigestedFiles = new Set<FileUnits>();
  readonly undigestedUnits = new Set<Unit>();

  readonly #byPath = new Map<string, FileUnits>();

  constructor(readonly packing = AS_IT_IS) {
    const outside = new FileUnits('', 0, 0, true, packing);
    this.files.push(outside);
    this.libraries = outside.add('libraries:');
    this.nobody = this.reader = outside.add('nobody:');
  }

  get fileCount(): number {
    return this.#byPath.size;
  }

  get presentFiles(): FileUnits[] {
    return [...this.#byPath.values()];
  }

  fileAt(path: string): FileUnits | undefined {
    return this.#byPath.get(path);
  }

  addFile(path: string, identity: Digest, isLibrary: boolean): FileUnits {
    const file = new FileUnits(path, this.files.length, identity, isLibrary, this.packing);
    this.files.push(file);
    this.#byPath.set(path, file);
    return file;
  }

  /** Its units stay where they are, for the sake of the indexes that name them. */
  removeFile(file: FileUnits): void {
    file.isGone = true;
    this.#byPath.delete(file.path);
    this.editedFiles.delete(file);
    this.undigestedFiles.delete(file);
    for (const unit of file.units) if (unit) for (const set of [this.doubted, this.undigestedUnits]) set.delete(unit);
  }

  /** Records that the present reader rests on a unit. */
  read(unit: Unit): void {
    const { reader } = this;
    if (unit.lastReader === reader || unit === this.libraries) return;
    unit.lastReader = reader;
    unit.isOutdated = false;
    if (Array.isArray(reader)) reader.push(unit);
    else if (reader !== unit && reader !== this.nobody) addReader(unit, reader);
  }

  /** Runs `work` with its reads recorded as those of `reader`. */
  reading<T>(reader: Reader, work: () => T): T {
    const outer = this.reader;
    this.reader = reader;
    try {
      return work();
    } finally {
      this.reader = outer;
    }
  }

  /**
   * One unit that rests on several, so that each of their many readers needs one edge: a class with ten bases has thirty
   * units behind each member. Two that came to have one name would merely rest on more.
   */
  bundle(units: readonly Unit[]): Unit {
    const { file } = units[0]!;
    const name = `bundle:${digestOfAll(units.map((unit) => numberOf(unit.file.index, unit.index))).toString(36)}`;
    const bundle = file.find(name) ?? file.add(name);
    this.reading(bundle, () => {
      for (const unit of units) this.read(unit);
    });
    return bundle;
  }

  readersOf(unit: Unit): Iterable<Unit> {
    const pairs = unit.storedReaders ?? [];
    unit.storedReaders = undefined;
    for (let i = 0; i < pairs.length; i += 2) {
      const reader = this.files[pairs[i]!]!.units[pairs[i + 1]!];
      if (reader) addReader(unit, reader);
    }
    return unit.readers ?? [];
  }

  /** Drops the memos of some units and of all that rest on them. Returns whether a library's do. */
  forget(units: readonly Unit[]): boolean {
    const pending = [...units];
    for (let unit = pending.pop(); unit; unit = pending.pop()) {
      if (unit === this.libraries) return true;
      unit.forgottenAt = this.wear;
      if (unit.lastReader === undefined) continue;
      for (const memo of unit.memos ?? []) memo.forget();
      unit.memos = unit.lastReader = undefined;
      // A reader that is only stored has no memos.
      for (const reader of unit.readers ?? []) pending.push(reader);
    }
    return false;
  }

  /** For when the holders of all memos are dropped. */
  forgetAll(): void {
    for (const file of this.files) {
      if (!file.unopened) for (const unit of file.units) if (unit) unit.memos = unit.lastReader = undefined;
    }
  }

  /** Packs the units as they are stored, which takes far less memory. Only for when nothing outside holds one. */
  pack(): void {
    if (this.changedUnits.length + this.doubted.size + this.undigestedUnits.size > 0) return;
    for (const file of this.files.slice(1)) file.close();
  }
}

export function addReader(unit: Unit, reader: Unit): void {
  unit.readers ??= new Set();
  unit.readers.add(reader);
}

function numberOf(file: number, unit: number): number {
  return file * 2 ** 24 + unit;
}

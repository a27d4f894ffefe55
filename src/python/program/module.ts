import { bindFile } from '../binding/bind.js';
import type { BoundFile } from '../binding/scope.js';
import { isCell } from '../modules/cells.js';
import type { ModuleDescriptor, ModuleLocation } from '../modules/module-finder.js';
import { type ParsedFile, parseFile } from '../syntax/parse.js';
import type { Handle, ModuleIdentity } from '../types/handle.js';
import type { EngineHost } from './engine.js';
import { createFrame, type Frame } from './frame.js';

export interface ImportEdge {
  /** A lone name is a submodule of the importer. */
  readonly request: ModuleDescriptor | string;
  readonly target: Module | undefined;
}

export const MISSING_PREFIX = 'missing:';

/** One module and all that is known of it. It is read, parsed and bound when first needed. */
export class Module implements ModuleIdentity {
  readonly name: string;
  readonly path: string;
  readonly isLibrary: boolean;
  readonly isStub: boolean;
  frame: Frame;
  /** The imports that were followed, failed ones too, and the modules that followed one to here. */
  readonly imports = new Map<string, ImportEdge>();
  readonly importers = new Set<Module>();
  /** Handles outlive edits. */
  readonly handles = new Map<string, Handle>();

  readonly #host: EngineHost;
  #file: ParsedFile | undefined;
  #bound: BoundFile | undefined;
  #isVeiled: boolean | undefined;

  constructor(
    host: EngineHost,
    readonly id: number,
    readonly location: ModuleLocation,
  ) {
    this.#host = host;
    this.name = location.name;
    this.path = location.path;
    this.isLibrary = location.origin !== 'project';
    this.isStub = location.form === 'stub';
    this.frame = createFrame(this);
  }

  get file(): ParsedFile {
    this.#file ??= parseFile(this.#read(), { isStub: this.isStub, isCell: isCell(this.path), bodies: 'lazy' });
    return this.#file;
  }

  get bound(): BoundFile {
    this.#bound ??= bindFile(this.file, this.#host.finder.target);
    return this.#bound;
  }

  /** It stands for an import that was not found. */
  get isMissing(): boolean {
    return this.path.startsWith(MISSING_PREFIX);
  }

  /** It lies outside the project and its environment: no answer may hold its constants, docstrings or other text. */
  get isVeiled(): boolean {
    this.#isVeiled ??= this.#host.isVeiled?.(this.path) ?? false;
    return this.#isVeiled;
  }

  get isLoaded(): boolean {
    return this.#file !== undefined;
  }

  /** Takes in the text as it now is. Returns whether it differs from the one that was analysed. */
  reload(): boolean {
    if (!this.#file) return false;
    const text = this.#read();
    if (text === this.#file.text) return false;
    this.#file = parseFile(text, { isStub: this.isStub, isCell: isCell(this.path), bodies: 'lazy' });
    this.#bound = undefined;
    return true;
  }

  /** Drops what was inferred, and keeps the tree and scopes. */
  forgetTypes(): void {
    this.frame = createFrame(this);
    for (const { target } of this.imports.values()) target?.importers.delete(this);
    this.imports.clear();
  }

  #read(): string {
    const { form } = this.location;
    return form === 'source' || form === 'stub' ? (this.#host.readText(this.path) ?? '') : '';
  }
}

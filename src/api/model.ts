/** All that the library promises. Nothing of the engine is named here. */
import type {
  ArgumentData,
  CallData,
  CallGroupData,
  DefinitionData,
  EvidenceData,
  ExpressionData,
  OutlineData,
  ParameterData,
  ReferenceData,
  SignatureData,
  SymbolData,
  TypeData,
} from '../python/inspect/data.js';

export type {
  CallMatch,
  DefinitionKind,
  ExpressionKind,
  ReferenceRole,
  Sighting,
  SymbolKind,
  TypeKind,
} from '../python/inspect/data.js';

export interface DiskOptions {
  /** The project's folder. */
  readonly root: string;
  /** An interpreter or an environment whose packages to use. By default, the project's own is looked for. */
  readonly python?: string;
  readonly files?: never;
  readonly packages?: never;
}

export interface MemoryOptions {
  /** The text of each file by its path from the root, which is `/project`. Settings files count too. */
  readonly files: Readonly<Record<string, string>>;
  /** What the files can import beside the standard library. None of it is run. */
  readonly packages?: readonly PackageSource[];
  readonly root?: never;
  readonly python?: never;
}

/** A wheel's bytes, perhaps in Base64; or texts by the paths that they would have in `site-packages`. */
export type PackageSource =
  | { readonly wheel: Uint8Array | ArrayBuffer | string }
  | { readonly name: string; readonly files: Readonly<Record<string, string>> };

export type ProjectOptions = DiskOptions | MemoryOptions;

/** Every path that it takes may be relative to `root`, and every path that it gives is absolute, with `/`. */
export interface Project {
  readonly root: string;

  /** The project's own Python files, sorted. */
  files(): string[];
  /**
   * What is wrong with the set-up, such as a mistake in a settings file; analysis goes on without that part. Then each
   * limit of the engine that an answer has met since the last change, with its file and line.
   */
  warnings(): string[];
  /** The text into which positions point: decoded, and without a byte-order mark. */
  textOf(path: string): string;

  /** The type that the flow of the code gives. Undefined where there is no expression. */
  typeAt(path: string, at: Position | Range, options?: TypeOptions): Type | undefined;
  /** Why the expression there has its observed type, or where an unknown one was lost. Empty if it is simply known. */
  evidenceAt(path: string, at: Position | Range): Evidence[];
  /** The annotation of the variable, parameter or attribute there. Undefined if it has none. */
  declaredTypeAt(path: string, at: Position | Range): Type | undefined;
  /** The type that the context asks for, as a parameter does of its argument. Undefined if it asks for none. */
  expectedTypeAt(path: string, at: Position | Range): Type | undefined;
  /** Every expression of a file with its type, in source order, each before its parts. */
  expressionsOf(path: string, options?: ExpressionOptions): Expression[];
  /** What the name or the attribute there stands for. On a union it may be several things. */
  definitionsAt(path: string, at: Position | Range, options?: TypeOptions): Definition[];
  /** What a file defines, in source order. Of a function's own names it has the definitions, but not the variables. */
  outlineOf(path: string): OutlineItem[];

  /** The members of an instance, a class or a module, inherited ones too; for a union, the common ones. */
  membersOf(type: Type): NamedSymbol[];
  /** Whether a value of type `source` may be used where `target` is declared. `Any` and `Unknown` fit both ways. */
  isAssignable(source: Type, target: Type): boolean;

  /** The symbol with a dotted name, such as `pathlib.Path.read_text`. Throws `nameNotFound` with the nearest names. */
  resolveName(name: string): NamedSymbol;
  /** The calls of a function, a method or a class in the project's files. */
  findCalls(name: string): Call[];
  /** The project's modules, and what they and their classes define, by a part of the name. The best match is first. */
  search(text: string): Definition[];
  /** Every use in the project's files, the sure ones first. The name may be one that a `__getattr__` serves. */
  findReferences(subject: Subject): Reference[];
  /** The project's classes that derive from a class, at any depth. */
  findSubclasses(subject: Subject): Definition[];
  /** The project's members that override a member. */
  findOverrides(subject: Subject): Definition[];
  /** What a member overrides, the nearest first. */
  findOverridden(subject: Subject): Definition[];
  /** The functions, classes and modules of the project whose code calls a function or a class. */
  findCallers(subject: Subject): CallGroup[];
  /** What the code of a function, a class or a module calls. */
  findCallees(subject: Subject): CallGroup[];
  /** The module that an import means, in the file `from` or at the root. Undefined if there is none. */
  resolveImport(module: string, from?: string): ResolvedImport | undefined;

  /** What renames a symbol or a module wherever it is used. Like the next two, it writes nothing, and may throw `refused`. */
  rename(name: string, newName: string): Change;
  /** What moves a definition into a module, which may be new, or gives a module another dotted name. */
  move(name: string, module: string): Change;
  /** `parameters` is the new list, without `self`: present names, `*`, `/`, and new parameters with their defaults. */
  changeSignature(name: string, parameters: readonly string[]): Change;

  diagnosticsOf(path: string): Diagnostic[];
  /** What `typewell check` would find in some files and folders, or by default in all that the settings include. */
  check(paths?: readonly string[], options?: CheckOptions): CheckResult;
  /** Checks code as though it were a file at the root. The project stays as it is. */
  checkSnippet(code: string): Diagnostic[];

  /** Gives a file unsaved text. It need not exist, and nothing is written. */
  setOverlay(path: string, text: string): void;
  removeOverlay(path: string): void;
  /** Takes notice of changes on the disk, which is otherwise read only once. Returns whether there were any. */
  refresh(): boolean;
}

export interface TypeOptions {
  /** Where a type is not known, give what the project's own uses suggest. That is a guess. */
  readonly observed?: boolean;
}

export interface ExpressionOptions extends TypeOptions {
  /** Give each name and attribute its `definitions`. */
  readonly definitions?: boolean;
}

export interface CheckOptions {
  /** With `false`, report what the project's baseline hides too. */
  readonly baseline?: boolean;
}

/** A dotted name, or a place where the symbol is named, such as a definition's `location`. */
export type Subject = string | (Range & { readonly path: string });

/** As in LSP: both count from 0, and `character` counts UTF-16 code units, as JavaScript's strings do. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  /** Just past the last character. */
  readonly end: Position;
}

export interface Location extends Range {
  readonly path: string;
  readonly start: Position & { /** An index into `textOf(path)`. */ readonly offset: number };
  readonly end: Position & { readonly offset: number };
}

/** It can be read for ever. To be passed back to the project, it must be newer than the project's last change. */
export interface Type extends TypeData<Type, Location> {
  /** Of the class, function or module. It is looked up when it is read. */
  readonly docstring: string | undefined;
  /** Both give `text`: types refer to each other in circles, which JSON cannot hold. */
  toString(): string;
  toJSON(): string;
}

export type Signature = SignatureData<Type>;
export type Parameter = ParameterData<Type>;
export type NamedSymbol = SymbolData<Type, Location>;
export type Call = CallData<Type, Location>;
export type Definition = DefinitionData<Location>;
export type OutlineItem = OutlineData<Location>;
export type Reference = ReferenceData<Location>;
export type CallGroup = CallGroupData<Location>;
export type Evidence = EvidenceData<Location>;
export type Argument = ArgumentData<Type, Location>;

export interface Expression extends ExpressionData<Type> {
  readonly location: Location;
  /** If they were asked for, and there are any. */
  readonly definitions?: readonly Definition[];
}

export interface Diagnostic {
  readonly location: Location;
  readonly severity: 'error' | 'warning' | 'information';
  /** Absent for what no setting switches off, such as a syntax error. */
  readonly rule?: string;
  readonly message: string;
}

export interface CheckResult {
  /** There is no error. */
  readonly passed: boolean;
  /** Those that were checked. */
  readonly files: readonly string[];
  /** Mistakes in the settings, and files that cannot be read, are among them. */
  readonly diagnostics: readonly Diagnostic[];
  /** What was left out, and why. */
  readonly remarks: readonly string[];
}

/** To make it, write each file's text and then make the moves. */
export interface Change {
  readonly files: readonly ChangedFile[];
  readonly moves: readonly Move[];
  /** The places that could not be decided. With none, the program does what it did. */
  readonly doubts: readonly Doubt[];
}

export interface ChangedFile {
  readonly path: string;
  readonly isNew: boolean;
  /** After the edits. */
  readonly text: string;
  /** In order, and without overlaps. */
  readonly edits: readonly Edit[];
}

export interface Edit {
  readonly location: Location;
  readonly text: string;
}

/** Of a file or a folder. */
export interface Move {
  readonly oldPath: string;
  readonly newPath: string;
}

export interface Doubt {
  readonly location: Location;
  readonly reason: string;
  /** What the place should become, if it does mean what was changed. */
  readonly text?: string;
  /** It probably does, so `files` has that edit. */
  readonly isEdited: boolean;
}

export interface ResolvedImport {
  /** Absolute and dotted. */
  readonly name: string;
  /** The file, or the folder of a namespace package. */
  readonly path: string;
  /** `native` is a compiled extension with no stub. */
  readonly form: 'source' | 'stub' | 'namespace' | 'native';
  readonly origin: 'project' | 'stdlib' | 'installed' | 'bundledStubs';
}

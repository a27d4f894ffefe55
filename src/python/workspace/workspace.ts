/**
 * The one stateful thing that the servers, the library and the command line share: folders, settings, unsaved text and
 * the projects found among them. Nothing here happens in the background; it changes only when it is told to look.
 */

import { savedCellOf } from '../modules/cells.js';
import { isLibraryFolder } from '../modules/environments/installation.js';
import { ArchiveFileSystem } from '../modules/files/archives.js';
import { FileCache, FileChanges } from '../modules/files/file-cache.js';
import { type EntryKind, FileError } from '../modules/files/file-system.js';
import { OverlayFileSystem } from '../modules/files/overlay-file-system.js';
import { baseName, isAbsolute, isPythonFile, isWithin, parentOf, resolvePath } from '../modules/files/paths.js';
import type { Host } from '../modules/host.js';
import { isModuleFileName } from '../modules/module-files.js';
import { cellsOfNotebook, isNotebookFile } from '../modules/notebook-file.js';
import type { Problem } from '../modules/problem.js';
import type { CommandLine } from '../modules/settings/command-line.js';
import { selectEditorSettings } from '../modules/settings/editor-settings.js';
import { Confinement } from './confinement.js';
import { Notebooks } from './notebooks.js';
import type { Project, Surroundings } from './project.js';
import { PROJECT_MARKERS } from './project-roots.js';
import { type Choices, Projects } from './projects.js';
import { type SourceFiles, SourceWalk } from './source-files.js';

export interface WorkspaceOptions {
  /** With none, each file's project is found from the folders above it. */
  readonly folders?: readonly string[];
  /** An interpreter, an environment's folder or a name on PATH, which wins over all settings. */
  readonly python?: string;
  /** Where relative paths start, and the root of the files below it that no project claims. */
  readonly workingFolder?: string;
  /** The paths on a command line. Each is the user's own code, and each folder is a root if nothing else claims it. */
  readonly namedPaths?: readonly string[];
  /** For an editor, whose user can open any file anyway: Python outside the project is read like the project's own. */
  readonly isUnconfined?: boolean;
  /** Settings that win over those of every project. */
  readonly commandLine?: CommandLine;
}

export interface WorkspaceChange {
  readonly revision: number;
  /** The files that changed, came or went. Empty when only settings or folders did. */
  readonly paths: readonly string[];
  /** Settings, folders or an environment changed, which may alter answers about any file. */
  readonly isReconfigured: boolean;
}

/** What has happened since the revision last rose. */
interface Pending {
  readonly changes: FileChanges;
  /** Something changed that no file shows: folders, editor settings or the order of cells. */
  isRearranged: boolean;
}

/** Files that are read for a project's configuration and are seldom Python. */
const SET_UP_FILE = /(?:\.(?:toml|json|cfg|ini|pth|ya?ml|txt)|\/(?:\.python-version|version))$/;
const URI_SCHEME = /^[A-Za-z][\w+.-]+:/;
/** Up to this many files of one notice are read at once, so that a repeated notice is known for what it is. */
const EAGER_READS = 64;

export class Workspace {
  readonly host: Host;
  readonly #overlay: OverlayFileSystem;
  readonly #files: FileCache;
  readonly #notebooks: Notebooks;
  readonly #choices: Choices;
  readonly #projects: Projects;
  readonly #listeners = new Set<(change: WorkspaceChange) => void>();
  readonly #isUnconfined: boolean;
  #confinement: Confinement | undefined;
  #revision = 0;
  #pending: Pending | undefined;

  constructor(host: Host, options: WorkspaceOptions = {}) {
    const { folders = [], python, workingFolder, namedPaths = [], commandLine, isUnconfined = false } = options;
    this.host = host;
    this.#isUnconfined = isUnconfined;
    this.#overlay = new OverlayFileSystem(new ArchiveFileSystem(host.fileSystem, host.parsers));
    this.#files = new FileCache(this.#overlay, host.parsers.codecs);
    this.#notebooks = new Notebooks(this.#files);
    const start = workingFolder && this.#files.canonicalPath(workingFolder);
    this.#choices = {
      folders: [],
      editorSettings: new Map(),
      python: this.#pythonAt(python, start),
      commandLine: commandLine && {
        ...commandLine,
        folder: this.#files.canonicalPath(commandLine.folder),
        project: commandLine.project && this.#files.canonicalPath(commandLine.project),
      },
      workingFolder: start,
      namedPaths: [],
    };
    this.#choices.folders = this.#canonicalFolders(folders);
    this.#choices.namedPaths = this.#canonicalFolders(namedPaths).sort();
    const surroundings: Surroundings = {
      host,
      files: this.#files,
      notebooks: this.#notebooks,

      newWalk: () => this.#newWalk(),
      projectOf: (path) => this.projectOf(path),
      veils: (project, path) =>
        !isUnconfined && !this.#overlay.texts.has(path) && this.confinement.veils(project, path),
    };
    this.#projects = new Projects(host, surroundings, this.#choices);
  }

  /** Rises by one with each change that could alter an answer. */
  get revision(): number {
    return this.#revision;
  }

  get folders(): readonly string[] {
    return this.#choices.folders;
  }

  /** The projects that have been asked for so far. */
  get projects(): readonly Project[] {
    return this.#projects.loaded;
  }

  get openDocuments(): readonly string[] {
    return [...this.#overlay.texts.keys()];
  }

  /** All that has been seen of the disk. For reading: checks go through the workspace. */
  get files(): FileCache {
    return this.#files;
  }

  /** What is the user's own. Keep none of it past a change. */
  get confinement(): Confinement {
    this.#confinement ??= new Confinement(this.host, this.#files, this.#choices);
    return this.#confinement;
  }

  /** Calls `listener` after each rise of the revision, until the returned function is called. */
  onChange(listener: (change: WorkspaceChange) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The spelling of a path by which the engine knows it. A URI such as `untitled:1` stays as it is. */
  canonicalPath(path: string): string {
    const { workingFolder } = this.#choices;
    const isRelative = workingFolder !== undefined && !isAbsolute(path) && !URI_SCHEME.test(path);
    return this.#files.canonicalPath(isRelative ? resolvePath(workingFolder, path) : path);
  }

  /** The project of a file or a folder. A library's file is given to a project that uses it. */
  projectOf(path: string): Project {
    return this.#projects.ownerOf(this.canonicalPath(path));
  }

  /** The text that the engine sees. Throws a `FileError` that gives the reason when there is none. */
  readText(written: string): string {
    const path = this.canonicalPath(written);
    const refusal = this.#isUnconfined || this.#overlay.texts.has(path) ? undefined : this.confinement.refusalOf(path);
    if (refusal) throw new FileError(path, refusal);
    const text = this.#notebooks.savedTextOf(path) ?? this.#files.read(path);
    if (typeof text !== 'string') throw text;
    return text;
  }

  /** Why Python would refuse to decode a file, whose text then has U+FFFD in places. */
  encodingFaultOf(path: string): string | undefined {
    return this.#files.encodingFaultOf(this.canonicalPath(path));
  }

  realPathOf(path: string): string {
    return isAbsolute(path) ? this.#files.realPathOf(path) : path;
  }

  kindOf(path: string): EntryKind | undefined {
    return this.#files.kindOf(this.canonicalPath(path));
  }

  /** The Python files among and below `paths`; without them, all that the settings of the folders include. */
  sourceFiles(paths?: readonly string[]): SourceFiles {
    const { folders, workingFolder } = this.#choices;
    const walk = this.#newWalk();
    if (paths) for (const path of paths) walk.addNamed(this.canonicalPath(path));
    else if (folders.length > 0) for (const folder of folders) walk.addProject(folder);
    else if (workingFolder) walk.addProject(this.#projects.settingsRootOf(workingFolder));
    return walk.finish();
  }

  /** Whatever `include`, `exclude` and `.gitignore` say: code that is not checked still uses the code that is. */
  everySourceFile(folders = this.folders): SourceFiles {
    const { workingFolder } = this.#choices;
    const walk = this.#newWalk();
    const tops = folders.length > 0 || !workingFolder ? folders : [this.#projects.topOf(workingFolder).path];
    for (const folder of tops) walk.addEverything(folder);
    return walk.finish();
  }

  /** As `sourceFiles`, but `exclude` holds for `paths` too: pre-commit names every file that has changed. */
  unexcludedFiles(paths: readonly string[]): SourceFiles {
    const walk = this.#newWalk();
    const home = this.#projects.settingsRootOf(this.#choices.workingFolder ?? this.folders[0]!);
    for (const path of paths) walk.addUnlessExcluded(this.canonicalPath(path), home);
    return walk.finish();
  }

  setFolders(paths: readonly string[]): void {
    const [before, folders] = [this.folders, this.#canonicalFolders(paths)];
    if (before.join('\0') === folders.join('\0')) return;
    this.#change((pending) => {
      for (const folder of before.filter((each) => !folders.includes(each))) {
        this.#projects.unload(folder);
        this.#choices.editorSettings.delete(folder);
      }
      this.#choices.folders = folders;
      pending.isRearranged = true;
    });
  }

  /** `python` is the editor's section of that name. Without a `folder`, it holds wherever no other was set. */
  setEditorSettings(python: unknown, folder?: string): void {
    const { editorSettings } = this.#choices;
    const key = folder && this.canonicalPath(folder);
    const before = editorSettings.get(key) ?? editorSettings.get(undefined) ?? {};
    const selected = selectEditorSettings(python);
    editorSettings.set(key, selected);
    if (JSON.stringify(before) !== JSON.stringify(selected)) this.#rearrange();
  }

  /** Opens a document, or gives an open one new text. It need not exist on disk. */
  setDocument(written: string, text: string | Uint8Array): void {
    const path = this.canonicalPath(written);
    const wasOpen = this.#overlay.texts.has(path);
    this.#files.read(path);
    this.#overlay.texts.set(path, text);
    this.#change(({ changes }) => {
      if (wasOpen) for (const each of this.#withRedirected([path])) this.#files.checkText(each, changes);
      else this.#files.checkAround(this.#withRedirected([path]), changes);
    });
  }

  closeDocument(written: string): void {
    const path = this.canonicalPath(written);
    if (this.#overlay.texts.delete(path)) this.#checkAround([path]);
  }

  /** Gives a notebook's code cells in order. Each cell's text comes from `setDocument`. */
  setNotebook(path: string, cells: readonly string[]): void {
    const canonical = cells.map((cell) => this.canonicalPath(cell));
    if (this.#notebooks.set(this.canonicalPath(path), canonical)) this.#rearrange();
  }

  /** Closes its cells too. */
  closeNotebook(path: string): void {
    this.batch(() => {
      for (const cell of this.#notebooks.cellsOf(this.canonicalPath(path))) this.closeDocument(cell);
      this.setNotebook(path, []);
    });
  }

  /** The modules that are checked for some files: each file itself, or the cells of a notebook. */
  modulesOf(files: readonly string[]): string[] {
    return files.flatMap((path) => (isNotebookFile(path) ? this.#notebooks.savedCellsOf(path) : path));
  }

  /** As `modulesOf`, for one file or cell. Throws a `FileError` if it cannot be read, or its notebook is broken. */
  readModules(written: string): string[] {
    const path = this.canonicalPath(written);
    const saved = savedCellOf(path);
    const file = saved?.notebook ?? path;
    this.readText(file);
    const cells = isNotebookFile(file) ? cellsOfNotebook(this.#files, file) : [];
    if (cells instanceof FileError) throw cells;
    if (saved && saved.number > cells.length) throw new FileError(path, 'the notebook has no such cell');
    return this.modulesOf([path]);
  }

  notebookOf(cell: string): string | undefined {
    return this.#notebooks.notebookOf(this.canonicalPath(cell));
  }

  /** Makes `written` have the content of `target`, while it keeps its own name and place. */
  setRedirect(written: string, target: string): void {
    const path = this.canonicalPath(written);
    this.#files.read(path);
    this.#overlay.redirects.set(path, this.canonicalPath(target));
    this.#checkAround([path]);
  }

  removeRedirect(written: string): void {
    const path = this.canonicalPath(written);
    if (this.#overlay.redirects.delete(path)) this.#checkAround([path]);
  }

  /** Takes notice of files or folders that were created, changed or deleted. */
  filesChanged(written: readonly string[]): void {
    const paths = written.map((path) => this.canonicalPath(path));
    const unread = paths.filter((path) => isPythonFile(path) && !this.#files.hasRead(path));
    this.#change(({ changes }) => {
      this.#files.checkAround(this.#withRedirected(this.#files.withAliases(paths)), changes);
      // With nothing to compare them with, they are taken at the sender's word.
      for (const path of unread) changes.edited.add(path);
      if (unread.length <= EAGER_READS) for (const path of unread) this.#files.read(path);
    });
  }

  /** Looks again at what has been seen around `changed`, and at the entries of `folders`. It takes nobody's word. */
  recheck(changed: readonly string[], folders: readonly string[]): void {
    this.#change(({ changes }) => {
      for (const folder of folders) this.#files.check([folder, ...this.#files.seen.childrenOf(folder)], changes);
      this.#files.check(this.#files.linksInto(new Set(folders)), changes);
      this.#files.checkAround(this.#withRedirected(changed), changes);
    });
  }

  /** Looks again at all that was read or listed, for when no notices come. Returns whether the revision rose. */
  refresh(isWanted: (path: string) => boolean = () => true): boolean {
    const before = this.#revision;
    const { typeshed } = this.host;
    this.#change(({ changes }) => this.#files.checkAll(changes, (path) => !isWithin(typeshed, path) && isWanted(path)));
    return this.#revision !== before;
  }

  /** Makes several changes one step of the revision. Ask nothing of a project until it returns. */
  batch(makeChanges: () => void): void {
    this.#change(makeChanges);
  }

  #checkAround(paths: readonly string[]): void {
    this.#change(({ changes }) => this.#files.checkAround(this.#withRedirected(paths), changes));
  }

  #rearrange(): void {
    this.#change((pending) => {
      pending.isRearranged = true;
    });
  }

  #change(record: (pending: Pending) => void): void {
    if (this.#pending) {
      record(this.#pending);
      return;
    }
    const pending = { changes: new FileChanges(), isRearranged: false };
    this.#pending = pending;
    try {
      record(pending);
    } finally {
      this.#pending = undefined;
      this.#commit(pending);
    }
  }

  #commit({ changes: { edited, entries, isRelinked }, isRearranged }: Pending): void {
    for (const path of edited) for (const cell of this.#notebooks.cellsReadFrom(path)) edited.add(cell);
    for (const project of this.projects) for (const path of edited) project.noteEdit(path);
    const paths = new Set([
      ...[...edited].filter((path) => !SET_UP_FILE.test(path) || this.#isAnalysed(path)),
      ...[...entries].filter(([path, kind]) => this.#matters(path, kind)).map(([path]) => path),
    ]);
    const movesScript = [...edited].some((path) => this.#projects.isScriptChanged(path));
    for (const path of edited) if (!this.#overlay.stat(path)) this.#forget(path);
    const mayReconfigure =
      isRearranged || isRelinked || entries.size > 0 || [...edited].some((path) => this.#mayAffectLayout(path));
    const isReconfigured = ((mayReconfigure || movesScript) && this.#reconsider(isRelinked)) || movesScript;
    if (!isRearranged && !isReconfigured && paths.size === 0) return;
    const change = { revision: ++this.#revision, paths: [...paths], isReconfigured: isRearranged || isReconfigured };
    for (const listener of [...this.#listeners]) listener(change);
  }

  /** Returns whether any project may now answer otherwise. */
  #reconsider(isRelinked: boolean): boolean {
    const before = this.#confinement;
    this.#confinement = undefined;
    // A module is veiled, or not, for all its life.
    const mustStartAfresh = isRelinked || (!this.#isUnconfined && before?.equals(this.confinement) === false);
    if (mustStartAfresh) for (const { root } of this.projects) this.#projects.unload(root);
    return this.#projects.reconsider() || mustStartAfresh;
  }

  /** Otherwise each draft, and each file that has been deleted, would cost time at every later change. */
  #forget(path: string): void {
    for (const project of this.projects) project.noteRemoval(path);
    if (!this.#overlay.redirects.has(path)) this.#files.forget(path);
  }

  /** Any file that is read may, since `extends` can name it, but for the project's own Python. */
  #mayAffectLayout(path: string): boolean {
    if (!isPythonFile(path)) return !this.#overlay.texts.has(path);
    return baseName(path) === 'setup.py' || isLibraryFolder(parentOf(path));
  }

  #isAnalysed(path: string): boolean {
    return this.projects.some(({ finder }) => finder.hasLocated(path));
  }

  /** Whether the coming or going of an entry could change an import, the list of files or the bounds of a project. */
  #matters(path: string, kind: EntryKind): boolean {
    const name = baseName(path);
    const isMarker =
      /^(?:py\.typed|\.gitignore|\.git|pyvenv\.cfg)$/.test(name) ||
      PROJECT_MARKERS.some((marker) => path.endsWith(`/${marker}`));
    // A name with no dot may be a script's.
    const mayHoldCode =
      kind === 'folder'
        ? !/^\.|^__pycache__$/.test(name)
        : isModuleFileName(name) || isPythonFile(name) || isNotebookFile(name) || !name.includes('.');
    if (!isMarker && !mayHoldCode) return false;
    const searched = this.projects.flatMap(({ searchPaths }) => searchPaths.map((searchPath) => searchPath.path));
    return searched.some((folder) => isWithin(folder, path)) || this.confinement.looksOwn(path);
  }

  /** `paths`, and the files that take their content from them. */
  #withRedirected(paths: readonly string[]): string[] {
    const redirected = [...this.#overlay.redirects].filter(([, target]) =>
      paths.some((path) => isWithin(path, target)),
    );
    return [...paths, ...redirected.map(([path]) => path)];
  }

  #newWalk(): SourceWalk {
    const objectionTo = (path: string): Problem | undefined =>
      this.#isUnconfined || this.#overlay.texts.has(path) ? undefined : this.confinement.objectionTo(path);
    return new SourceWalk(this.host, this.#files, this.#projects, objectionTo);
  }

  #canonicalFolders(paths: readonly string[]): string[] {
    return [...new Set(paths.map((path) => this.canonicalPath(path)))].filter(isAbsolute);
  }

  /** A bare name is looked for on PATH, unless the working folder has something of that name. */
  #pythonAt(python: string | undefined, workingFolder: string | undefined): string | undefined {
    if (!python || !workingFolder) return python || undefined;
    const path = resolvePath(workingFolder, python);
    return /[\\/]/.test(python) || this.#files.kindOf(path) === 'folder' ? path : python;
  }
}

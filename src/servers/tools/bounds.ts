// The paths that a tool may be asked about: the project, its environment and its imports from the same repository.

import { savedCellOf, savedCellPath } from '../../python/modules/cells.js';
import { catchFileError, FileError } from '../../python/modules/files/file-system.js';
import {
  ancestorsOf,
  isAbsolute,
  isWithin,
  joinPath,
  relativePath,
  resolvePath,
} from '../../python/modules/files/paths.js';
import { isPythonSource } from '../../python/modules/files/python-source.js';
import type { ModuleLocation } from '../../python/modules/module-finder.js';
import { isNotebookFile } from '../../python/modules/notebook-file.js';
import type { Project } from '../../python/workspace/project.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { filePathOf } from '../../runtime/documents/uri.js';
import { Refusal } from './reply.js';

const MOST_NAMESAKES = 10;

/** It remembers where links lead, so one serves one question. */
export class Bounds {
  readonly #workspace: Workspace;
  readonly #realFolders = new Map<string, string>();
  #projectFiles: readonly string[] | undefined;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Relative paths start here, in questions and in replies. */
  get root(): string | undefined {
    return this.#workspace.folders[0];
  }

  shown(path: string): string {
    return this.root ? relativePath(this.root, path) || '.' : path;
  }

  /** The workspace's path for one that a caller wrote. It need not exist, and the refusal does not tell if it does. */
  admit(written: string): string {
    const workspace = this.#workspace;
    const plain = (written.startsWith('file:') && filePathOf(written)) || written;
    if (workspace.openDocuments.includes(plain)) return plain;
    const path = this.root || isAbsolute(plain) ? resolvePath(this.root ?? '/', plain) : undefined;
    if (path === undefined || !(workspace.openDocuments.includes(path) || this.holds(path))) {
      const place = this.root ? `the project (${workspace.folders.join(', ')}) and its environment` : 'the open files';
      throw new Refusal(`${written} is outside ${place}.`);
    }
    // One file must be one module, by whichever link it was named.
    const real = this.#realPathOf(path);
    const alias = workspace.folders.find(
      (folder) => !isWithin(folder, path) && isWithin(this.#realFolder(folder), real),
    );
    return workspace.canonicalPath(alias ? joinPath(alias, relativePath(this.#realFolder(alias), real)) : path);
  }

  /** As `admit`, for a Python file that can be read. */
  admitSource(written: string): string {
    const path = this.admit(written);
    const kind = this.#workspace.kindOf(path);
    if (!kind) throw this.missing(path);
    if (kind === 'folder') throw new Refusal(`${written} is a folder, not a file.`);
    if (isNotebookFile(path))
      throw new Refusal(
        `${written} is a notebook. check and the searches take one, and type_at a cell, as ${savedCellPath(written, 1)}.`,
      );
    this.#requirePython(path, written);
    return path;
  }

  /** As `admitSource`, or a saved notebook's cell as `check` names it. */
  admitSourceOrCell(written: string): string {
    const saved = savedCellOf(written);
    if (!saved) return this.admitSource(written);
    const path = savedCellPath(this.admit(saved.notebook), saved.number);
    const read = catchFileError(() => this.#workspace.readModules(path));
    if (read instanceof FileError) throw new Refusal(`Cannot read ${written}: ${read.reason}.`);
    return path;
  }

  /** For a module that an import led to. One from outside is veiled, so its names and types may be told. */
  admitModule({ path, form }: ModuleLocation): void {
    if (this.#workspace.confinement.leadsOutside(path)) this.admit(path);
    if (form === 'source' || form === 'stub') this.#requirePython(path, this.shown(path));
  }

  /** Offers the project's files of the same name. */
  missing(path: string): Refusal {
    const name = path.slice(path.lastIndexOf('/'));
    const namesakes = this.#workspace
      .sourceFiles()
      .files.filter((file) => file.endsWith(name))
      .slice(0, MOST_NAMESAKES);
    const entries = namesakes.map((file) => ({ text: this.shown(file), data: { file: this.shown(file) } }));
    return new Refusal(`There is no ${this.shown(path)}.${entries.length > 0 ? ' Files of that name:' : ''}`, {
      entries,
    });
  }

  holds(path: string): boolean {
    const workspace = this.#workspace;
    const real = this.#realPathOf(path);
    const isInside = (folder: string): boolean => isWithin(this.#realFolder(folder), real);
    const isSearchedFrom = (paths: readonly string[]): boolean =>
      this.#projectsOf(paths).some(
        (project) =>
          !project.veils(path) &&
          project.searchPaths.some(
            ({ path: place, moduleName }) => isInside(place) || (!!moduleName && isInside(`${place}.py`)),
          ),
      );
    if (workspace.folders.some(isInside) || isSearchedFrom(workspace.folders)) return true;
    this.#projectFiles ??= workspace.sourceFiles().files;
    return isSearchedFrom(this.#projectFiles);
  }

  /** A project beyond a link has no say: any folder is on its own search path. */
  #projectsOf(paths: readonly string[]): Project[] {
    const workspace = this.#workspace;
    return [...new Set(paths.map((path) => workspace.projectOf(path)))].filter(({ root }) =>
      workspace.folders.some((folder) => isWithin(this.#realFolder(folder), this.#realFolder(root))),
    );
  }

  /** A line of any other file, such as `.env`, must not reach a model by being quoted in a reply. */
  #requirePython(path: string, shown: string): void {
    const workspace = this.#workspace;
    if (!isAbsolute(path) || workspace.notebookOf(path)) return;
    const text = workspace.projectOf(path).files.read(path);
    const isUnreadable = text instanceof FileError;
    if (!isPythonSource(this.#realPathOf(path), isUnreadable ? '' : text))
      throw new Refusal(`${shown} is not a Python file.`);
    if (isUnreadable) throw new Refusal(`Cannot read ${shown}: ${text.reason}.`);
  }

  #realFolder(folder: string): string {
    if (!this.#realFolders.has(folder)) this.#realFolders.set(folder, this.#realPathOf(folder));
    return this.#realFolders.get(folder)!;
  }

  /** What does not exist lies below the nearest folder that does. */
  #realPathOf(path: string): string {
    const { fileSystem } = this.#workspace.host;
    const existing = ancestorsOf(path).find((above) => fileSystem.stat(above)) ?? path;
    const real = fileSystem.realPath(existing);
    return existing === path ? real : joinPath(real, relativePath(existing, path));
  }
}

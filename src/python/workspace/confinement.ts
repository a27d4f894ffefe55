/**
 * A repository reads only its own. Its links and settings may point anywhere, and so may an environment that was
 * committed with it, so they are not asked what its own is. That follows from the places that the user chose.
 */

import { isLibraryFolder } from '../modules/environments/installation.js';
import { variablePaths } from '../modules/environments/interpreters.js';
import type { FileCache } from '../modules/files/file-cache.js';
import {
  ancestorsOf,
  baseName,
  isAbsolute,
  isPythonFile,
  isWithin,
  joinPath,
  parentOf,
} from '../modules/files/paths.js';
import { isPythonSource } from '../modules/files/python-source.js';
import type { Host } from '../modules/host.js';
import { closestSearchPath } from '../modules/module-identity.js';
import { isNotebookFile } from '../modules/notebook-file.js';
import type { Problem } from '../modules/problem.js';
import type { Project } from './project.js';
import { PROJECT_MARKERS } from './project-roots.js';
import type { Choices } from './projects.js';

type Places = Pick<Choices, 'folders' | 'workingFolder' | 'namedPaths' | 'commandLine'>;

const LEADS_OUTSIDE = 'a link that leads outside the project';
const LEADS_TO_OTHER = 'a link to a file that is not Python';

/** It holds for one state of the disk and of the places. */
export class Confinement {
  readonly #host: Host;
  readonly #files: FileCache;
  readonly #places: Places;
  readonly #named: ReadonlySet<string>;
  /** The folders that are the user's own, as they are spelled and with their links resolved. */
  readonly #own: readonly string[];
  readonly #ownReal: readonly string[];

  constructor(host: Host, files: FileCache, places: Places) {
    const { folders, namedPaths, workingFolder, commandLine } = places;
    this.#host = host;
    this.#files = files;
    this.#places = places;
    this.#named = new Set(namedPaths);
    const chosen = [...namedPaths, ...(commandLine?.project ? [commandLine.project] : [])];
    const named = new Set(chosen.map((path) => (files.kindOf(path) === 'folder' ? path : parentOf(path))));
    if (named.size + folders.length === 0 && workingFolder) named.add(workingFolder);
    const searched = variablePaths({ host, files, problems: [] }, host.variables.PYTHONPATH).filter(isAbsolute);
    const own = [
      ...folders.flatMap((folder) => [folder, this.#repositoryOf(files.realPathOf(folder)) ?? folder]),
      ...[...named].map((folder) => this.#projectAround(folder)),
      ...searched.map((path) => files.canonicalPath(path)),
    ];
    this.#own = [...new Set(own)];
    this.#ownReal = this.#own.map((folder) => files.realPathOf(folder));
  }

  /** Whether a path, with its links resolved, lies in what the user chose. */
  holds(path: string): boolean {
    const real = this.#files.realPathOf(path);
    return this.#ownReal.some((folder) => isWithin(folder, real));
  }

  /** Whether a path lies in what the user chose by its spelling, wherever its links lead. */
  looksOwn(path: string): boolean {
    return this.#own.some((folder) => isWithin(folder, path));
  }

  /** Why a file that is asked for by name is not given. Its name may be a link of the repository's. */
  refusalOf(path: string): string | undefined {
    if (!isAbsolute(path)) return undefined;
    if (this.leadsOutside(path)) return `it is ${LEADS_OUTSIDE}`;
    return this.#isRenamed(path) && !this.#isSource(path) ? `it is ${LEADS_TO_OTHER}` : undefined;
  }

  /** Why a file or a folder is left out of a search for sources. */
  objectionTo(path: string): Problem | undefined {
    if (!isAbsolute(path)) return undefined;
    const skipped = (what: string): Problem => {
      // A linked folder need not hold any Python.
      const isDoubtful = what === LEADS_OUTSIDE && this.#files.kindOf(path) === 'folder' && !this.#named.has(path);
      return { source: path, message: `skipped ${what}`, severity: isDoubtful ? 'warning' : 'error' };
    };
    if (this.leadsOutside(path)) return skipped(LEADS_OUTSIDE);
    if (!this.looksOwn(path) && !this.holds(path)) return skipped('a path that lies outside the project');
    if (this.#files.isListedAsFolder(path) || isPythonFile(this.#files.realPathOf(path))) return undefined;
    if (this.#files.kindOf(path) !== 'file' || this.#isSource(path)) return undefined;
    if (this.#isRenamed(path)) return skipped(LEADS_TO_OTHER);
    // The user may name any file as a script. A setting may not.
    return this.#named.has(path) ? undefined : skipped('a file that is not Python');
  }

  /** Whether a module that a project imports lies outside it and its environment, and so may give types alone. */
  veils(project: Project, path: string): boolean {
    if (!isAbsolute(path) || isWithin(this.#host.typeshed, path) || this.holds(path)) return false;
    const real = this.#files.realPathOf(path);
    if (this.#isUnderChosenRoot(project, real)) return false;
    const place = closestSearchPath(project.searchPaths, path.replace(/\.py$/, ''));
    if ((place?.kind === 'stdlib' || place?.kind === 'bundledStubs') && real.endsWith('.pyi')) return false;
    if (place?.kind === 'installed' && this.#isInstallable(place.path, real)) return false;
    return !this.#isInstalled(path);
  }

  equals(other: Confinement): boolean {
    return this.#ownReal.join('\0') === other.#ownReal.join('\0');
  }

  /** Whether a path that looks like the project's own is someone else's. */
  leadsOutside(path: string): boolean {
    if (!this.looksOwn(path) || this.#own.includes(path)) return false;
    // With the folder listed, only its links are resolved.
    this.#files.list(parentOf(path));
    return !this.holds(path) && !this.#isInstalled(path);
  }

  #isRenamed(path: string): boolean {
    return baseName(this.#files.realPathOf(path)) !== baseName(path);
  }

  #isSource(path: string): boolean {
    const real = this.#files.realPathOf(path);
    return (
      isPythonFile(real) ||
      (isNotebookFile(path) && isNotebookFile(real)) ||
      isPythonSource(real, this.#files.textOf(path) ?? '')
    );
  }

  /** A root that no setting gave and no link leads to: that of a loose file, or the folder above a package. */
  #isUnderChosenRoot({ root, settings }: Project, real: string): boolean {
    const isFromSettings = settings.executionEnvironments?.value.some((part) => part.root === root);
    return !isFromSettings && !this.looksOwn(root) && isWithin(this.#files.realPathOf(root), real);
  }

  /** It lies among installed packages, in an installer's store of them, or in Python's own library. */
  #isInstalled(path: string): boolean {
    const folders = ancestorsOf(parentOf(this.#files.realPathOf(path))).filter((folder) => !this.#isBroad(folder));
    const isTop = (folder: string): boolean =>
      this.#has(folder, 'os.py') ||
      [...this.#files.entriesOf(folder).keys()].some((name) => name.endsWith('.dist-info'));
    return folders.some(isLibraryFolder) || folders.some(isTop);
  }

  /** An editable install leads to a package's project, its `src`, or the package in there. */
  #isInstallable(searched: string, real: string): boolean {
    return ancestorsOf(this.#files.realPathOf(searched))
      .slice(0, 3)
      .filter((folder) => isWithin(folder, real) && !this.#isBroad(folder))
      .some((folder) => ['pyproject.toml', 'setup.py', 'setup.cfg'].some((name) => this.#has(folder, name)));
  }

  /** The outermost project around a folder that was named, which may itself be a link of that project's. */
  #projectAround(folder: string): string {
    const around = ancestorsOf(folder).filter((above) => !this.#isBroad(above));
    const marked = around.findLast((above) => PROJECT_MARKERS.some((marker) => this.#has(above, marker)));
    const project = this.#repositoryOf(folder) ?? marked;
    if (project) return project;
    const working = this.#places.workingFolder;
    const leavesByLink =
      working !== undefined &&
      around.includes(working) &&
      !isWithin(this.#files.realPathOf(working), this.#files.realPathOf(folder));
    return leavesByLink ? working : folder;
  }

  /** The outermost, so that a submodule has its siblings. */
  #repositoryOf(folder: string): string | undefined {
    return ancestorsOf(folder).findLast((above) => !this.#isBroad(above) && this.#has(above, '.git'));
  }

  /** The home folder is no project, though it be a repository of dotfiles. Nor is any above it. */
  #isBroad(folder: string): boolean {
    const home = this.#host.variables.HOME ?? this.#host.variables.USERPROFILE;
    return parentOf(folder) === folder || (!!home && isWithin(folder, this.#files.canonicalPath(home)));
  }

  #has(folder: string, name: string): boolean {
    return this.#files.kindOf(joinPath(folder, name)) !== undefined;
  }
}

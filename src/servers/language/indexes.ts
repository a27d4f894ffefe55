// Keeps each project's index of importable names. None is begun until a request needs it.
import { ExportIndex } from '../../python/ide/export-index.js';
import type { Project } from '../../python/workspace/project.js';
import { isResponseError, messageOf } from '../../runtime/transport/errors.js';
import type { Service } from './service.js';

const SLICE_MS = 8;

interface Entry {
  readonly index: ExportIndex;
  building: Promise<void> | undefined;
}

export class Indexes {
  readonly #service: Service;
  readonly #entries = new Map<Project, Entry>();

  constructor(service: Service) {
    this.#service = service;
    const { workspace } = service.session;
    const stop = workspace.onChange(({ paths }) => {
      for (const [project, { index }] of this.#entries) {
        if (workspace.projects.includes(project)) index.noteChanges(paths);
        else this.#entries.delete(project);
      }
    });
    service.onDispose(stop);
    service.onDispose(() => this.#entries.clear());
  }

  /** The index as far as it has got, and while there is more to read, the promise of the rest. */
  of(project: Project): Entry {
    const entry = this.#entries.get(project) ?? { index: this.#create(project), building: undefined };
    this.#entries.set(project, entry);
    if (!entry.building && !entry.index.advance(() => true)) entry.building = this.#build(project, entry);
    return entry;
  }

  #create(project: Project): ExportIndex {
    return new ExportIndex({
      root: project.root,
      finder: project.finder,
      customs: project.engine.host.frameworks.customs,
      sourceFiles: () => (this.#service.ownsFilesOf(project) ? project.sourceFiles().files : []),
      readText: (path) => project.engine.host.readText(path),
    });
  }

  async #build(project: Project, entry: Entry): Promise<void> {
    const { session, features } = this.#service;
    const slice = (): boolean => {
      const deadline = performance.now() + SLICE_MS;
      return entry.index.advance(() => performance.now() > deadline);
    };
    const progress = features.lsp.window.beginWorkDone({ title: 'Indexing names to import' });
    try {
      while (
        this.#entries.has(project) &&
        !(await session.runInBackground(undefined, `${project.root}/__main__.py`, slice))
      );
    } catch (error) {
      if (!isResponseError(error)) features.logging.error(`Indexing failed: ${messageOf(error)}`);
    } finally {
      entry.building = undefined;
      void progress.then((indicator) => indicator.end());
    }
  }
}

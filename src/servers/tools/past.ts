// The project as it was when the server started, so that `check` can tell the errors that were made since. Only the
// texts are taken then. They are checked when a question needs it, in a session of their own.

import type { Fingerprint } from '../../python/check/fingerprints.js';
import { MemoryAllowance } from '../../python/check/memory.js';
import { notebookPathOf } from '../../python/modules/cells.js';
import { catchFileError, type FileSystem } from '../../python/modules/files/file-system.js';
import { joinPath } from '../../python/modules/files/paths.js';
import type { Host } from '../../python/modules/host.js';
import type { Change } from '../changes.js';
import type { Token } from '../scheduler.js';
import { Session, type Work } from '../session.js';

export class Past {
  /** The settings or the environment have changed since. Both sides are judged by the present ones. */
  isReconfigured = false;
  readonly #present: Session;
  readonly #texts: ReadonlyMap<string, string>;
  readonly #found = new Map<string, Fingerprint[]>();

  constructor(present: Session) {
    this.#present = present;
    // What the present session reads, it must look at again before every question.
    const reader = this.#newSession(present.workspace.host, present.changesInForce);
    this.#texts = textsIn(reader);
    reader.dispose();
    present.workspace.onChange(({ isReconfigured }) => {
      this.isReconfigured ||= isReconfigured;
      if (isReconfigured) this.#found.clear();
    });
  }

  /** What `work` gives for each of some modules, and for those of the files that have since been deleted or moved. */
  async findIn(
    token: Token | undefined,
    paths: readonly string[],
    work: Work<Fingerprint[]>,
    onProgress: (done: number, total: number) => void,
  ): Promise<{ byPath: ReadonlyMap<string, Fingerprint[]>; inVanished: Fingerprint[] }> {
    const { workspace } = this.#present;
    const vanished = [...this.#texts.keys()].filter((path) => path.endsWith('.py') && !workspace.kindOf(path));
    const wanted = [...paths, ...vanished].filter(
      (path) => this.#texts.has(notebookPathOf(path) ?? path) && !this.#found.has(path),
    );
    const session = wanted.length > 0 ? this.#restored() : undefined;
    const allowance = new MemoryAllowance();
    try {
      for (const [done, path] of wanted.entries()) {
        onProgress(done, wanted.length);
        const found = await session!.run(token, path, (analysis) => {
          const result = work(analysis);
          allowance.charge(analysis.engine, analysis.module);
          return result;
        });
        this.#found.set(path, found);
      }
    } finally {
      session?.dispose();
    }
    return { byPath: this.#found, inVanished: vanished.flatMap((path) => this.#found.get(path) ?? []) };
  }

  #restored(): Session {
    const { workspace, uris, changesInForce } = this.#present;
    const { files, notebooks } = workspace.everySourceFile();
    const added = new Set([...files, ...notebooks].filter((path) => !this.#texts.has(path)));
    const open = new Set(workspace.openDocuments);
    const changed = [...this.#texts].filter(
      ([path, text]) => open.has(path) || catchFileError(() => workspace.readText(path)) !== text,
    );
    return this.#newSession({ ...workspace.host, fileSystem: without(added, workspace.host.fileSystem) }, [
      ...changesInForce.filter(({ kind }) => kind === 'folders' || kind === 'settings'),
      ...changed.map(([path, text]): Change => ({ kind: 'document', uri: uris.uriOf(path), text })),
    ]);
  }

  #newSession(host: Host, changes: readonly Change[]): Session {
    const session = new Session(host, this.#present.options);
    session.apply(...changes);
    return session;
  }
}

/** Of every file that could bear on an error, checked or not. */
function textsIn({ workspace }: Session): Map<string, string> {
  const { files, notebooks } = workspace.everySourceFile();
  const texts = new Map<string, string>();
  for (const path of [...files, ...notebooks, ...workspace.openDocuments]) {
    const text = catchFileError(() => workspace.readText(path));
    if (typeof text === 'string') texts.set(path, text);
  }
  return texts;
}

function without(hidden: ReadonlySet<string>, disk: FileSystem): FileSystem {
  return {
    isCaseSensitive: disk.isCaseSensitive,
    stat: (path) => (hidden.has(path) ? undefined : disk.stat(path)),
    readFile: (path) => disk.readFile(path),
    realPath: (path) => disk.realPath(path),
    readFolder(folder) {
      const listing = disk.readFolder(folder);
      const entries = [...(listing ?? [])].filter(([name]) => !hidden.has(joinPath(folder, name)));
      return listing && Object.assign(new Map(entries), { links: listing.links });
    },
  };
}

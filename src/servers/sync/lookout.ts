// Follows the part of the disk that the client does not watch, which may be all of it. The host's notices cost nothing
// until a file changes. Where there are none, or one is lost, a look at everything in a quiet moment makes up for it.
import { isWithin, joinPath } from '../../python/modules/files/paths.js';
import { stackOf } from '../../runtime/transport/errors.js';
import type { Session } from '../session.js';

/** A burst of changes, as of a checkout, is left to end first. */
const SETTLE_MS = 50;
const QUIET_MS = 250;
/** A client that is never quiet must not stay out of date. */
const MOST_POSTPONEMENTS = 20;
/** Looks at everything come no more often than `shortestMs`, and take at most one part in `share` of the time. */
const WITH_NOTICES = { shortestMs: 3000, share: 300 };
const WITHOUT_NOTICES = { shortestMs: 500, share: 30 };
/** Linux may allow a user as few as 8,192, and other programs need some. */
const MOST_WATCHED_FOLDERS = 4000;
/** A search of a large project lists thousands at once, and watching them all would hold up every request. */
const FOLDERS_AT_A_TIME = 200;

type Timer = ReturnType<typeof setTimeout>;

export class Lookout {
  readonly #session: Session;
  readonly #isWatchedByClient: (path: string) => boolean;
  /** By folder, the function that stops its notices. */
  readonly #watched = new Map<string, () => void>();
  readonly #toWatch = new Set<string>();
  readonly #noticed = new Set<string>();
  #missesNotices: boolean;
  #isFullLookDue = false;
  #fullLookMs = 0;
  #lastMessage = 0;
  #settling: Timer | undefined;
  #polling: Timer | undefined;

  constructor(session: Session, isWatchedByClient: (path: string) => boolean) {
    this.#session = session;
    this.#isWatchedByClient = isWatchedByClient;
    this.#missesNotices = !session.workspace.host.watchFolder;
    session.workspace.files.seen.onFolder = (folder) => this.#queue([folder]);
    this.reconsider();
    this.#poll();
  }

  /** Call when the client watches less than it did. */
  reconsider(): void {
    this.#queue(this.#session.workspace.files.seen.folders);
  }

  /** Takes in what has been noticed, before a message of the client's is dealt with. */
  catchUp(): void {
    this.#lastMessage = performance.now();
    // A client that awaits each answer must find every change taken in. One that overtakes a request is in a hurry.
    this.#look(this.#session.hasPausedWork ? FOLDERS_AT_A_TIME : Number.POSITIVE_INFINITY);
  }

  dispose(): void {
    clearTimeout(this.#settling);
    clearTimeout(this.#polling);
    this.#session.workspace.files.seen.onFolder = undefined;
    for (const stop of this.#watched.values()) stop();
  }

  #look(mostFolders: number): void {
    const { files } = this.#session.workspace;
    const mended = files.mendedLinks();
    if (mended.length + this.#noticed.size + this.#toWatch.size === 0 && !this.#isFullLookDue) return;
    const noticed = this.#noticed.size > 0 ? files.withAliases([...this.#noticed]) : mended;
    this.#noticed.clear();
    // A folder that was replaced is another one to the system.
    const below = noticed.flatMap((path) => [...files.seen.from(path)]);
    for (const folder of below) if (files.seen.isFolder(folder)) this.#toWatch.add(folder);
    // What changed between the reading of a folder and its watching gave no notice.
    const due = [...this.#toWatch].sort().slice(0, mostFolders);
    const early = due.filter((folder) => this.#watch(folder));
    for (const folder of due) this.#toWatch.delete(folder);
    if (this.#toWatch.size > 0) this.#lookSoon();
    this.#session.lookAtDisk((workspace) => {
      workspace.recheck(noticed, early);
      if (this.#isFullLookDue) this.#lookAtEverything();
    });
  }

  #lookAtEverything(): void {
    const start = performance.now();
    this.#isFullLookDue = false;
    this.#session.workspace.refresh((path) => !this.#isWatchedByClient(path));
    this.#fullLookMs = performance.now() - start;
  }

  /** Returns whether the folder is ours to follow. */
  #watch(folder: string): boolean {
    const { host, files } = this.#session.workspace;
    this.#watched.get(folder)?.();
    this.#watched.delete(folder);
    if (!host.watchFolder || isWithin(host.typeshed, folder) || this.#isWatchedByClient(folder)) return false;
    const hear = (name: string, kind: 'entry' | 'content'): void => {
      const path = joinPath(folder, name);
      if (!files.seen.has(path) && !(kind === 'entry' && files.hasListed(folder))) return;
      this.#noticed.add(path);
      this.#lookSoon();
    };
    const stop = this.#watched.size < MOST_WATCHED_FOLDERS ? host.watchFolder(folder, hear) : undefined;
    if (stop) this.#watched.set(folder, stop);
    else if (host.fileSystem.stat(folder)?.kind === 'folder') this.#missesNotices = true;
    return true;
  }

  #queue(folders: Iterable<string>): void {
    if (!this.#session.workspace.host.watchFolder) return;
    for (const folder of folders) this.#toWatch.add(folder);
    this.#lookSoon();
  }

  #lookSoon(): void {
    this.#settling ??= inBackground(SETTLE_MS, () => {
      this.#settling = undefined;
      this.#lookUnasked();
    });
  }

  #poll(postponements = 0): void {
    const { shortestMs, share } = this.#missesNotices ? WITHOUT_NOTICES : WITH_NOTICES;
    const delay = postponements > 0 ? QUIET_MS : Math.max(shortestMs, share * this.#fullLookMs);
    this.#polling = inBackground(delay, () => {
      const isBusy = performance.now() - this.#lastMessage < QUIET_MS && postponements < MOST_POSTPONEMENTS;
      this.#poll(isBusy ? postponements + 1 : 0);
      if (isBusy) return;
      this.#isFullLookDue = true;
      this.#lookUnasked();
    });
  }

  /** A client that holds a snapshot is promised that it moves only with a message of its own. */
  #lookUnasked(): void {
    if (!this.#session.isSnapshotHeld) this.#look(FOLDERS_AT_A_TIME);
  }
}

function inBackground(delay: number, task: () => void): Timer {
  const timer = setTimeout(() => {
    try {
      task();
    } catch (error) {
      // The host sends the console's output to the client's log.
      console.error(`Looking at the disk failed: ${stackOf(error)}`);
    }
  }, delay);
  timer.unref?.();
  return timer;
}

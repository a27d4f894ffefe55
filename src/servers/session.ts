// What all the Python servers of one client share: the workspace, its snapshot, and the engine's time.

import { isWithin } from '../python/modules/files/paths.js';
import type { Host } from '../python/modules/host.js';
import { unloadModules } from '../python/program/changes.js';
import { type Engine, moduleAt } from '../python/program/engine.js';
import { describeNotice, takeLimitNotices } from '../python/program/marks.js';
import type { Module } from '../python/program/module.js';
import { attempt, OutOfMemory } from '../python/program/query.js';
import type { Project } from '../python/workspace/project.js';
import { Workspace } from '../python/workspace/workspace.js';
import { ErrorCode, isResponseError, messageOf, ResponseError, stackOf } from '../runtime/transport/errors.js';
import { applyChange, type Change, Journal, mayBeOverlooked, type PythonSettings } from './changes.js';
import { type Job, Scheduler, type Token } from './scheduler.js';
import { Uris } from './uris.js';

export interface SessionOptions {
  /** An interpreter or environment that overrules the settings. */
  readonly python?: string;
  /** No answer goes to a model, so Python outside the project is shown like the project's own. */
  readonly isUnconfined?: boolean;
}

/** What work is given. None of it may be kept once the work returns. */
export interface Analysis {
  readonly project: Project;
  readonly engine: Engine;
  readonly module: Module;
}

/** It may be abandoned at any point and run again from the start, so it must have no effect but its result. */
export type Work<Result> = (analysis: Analysis) => Result;

export interface SessionEvent {
  readonly changes: readonly Change[];
  /** The two snapshots are equal when nothing really changed. */
  readonly old: number;
  readonly new: number;
}

export class Session {
  /** For reading. Changes go through `apply`. */
  readonly workspace: Workspace;
  readonly uris: Uris;
  /** The editor's `python` section. */
  settings: PythonSettings = {};
  /** The client speaks TSP, and so may be holding a snapshot. */
  isSnapshotHeld = false;

  readonly #scheduler = new Scheduler();
  readonly #logged = new Set<string>();
  readonly #folderSettings = new Map<string, PythonSettings>();
  readonly #journal = new Journal();
  readonly #listeners = new Set<(event: SessionEvent) => void>();
  readonly #projectListeners = new Set<(project: Project) => void>();
  readonly #projectsSeen = new WeakSet<Project>();
  #snapshot = 0;
  #awaited: Promise<unknown> | undefined;
  #isReplicated = false;
  #catchUp: (() => void) | undefined;

  constructor(
    host: Host,
    readonly options: SessionOptions = {},
  ) {
    this.workspace = new Workspace(host, options);
    this.uris = new Uris(this.workspace);
  }

  /** Rises by one for each `apply` that can alter an answer, and at no other time. */
  get snapshot(): number {
    return this.#snapshot;
  }

  get hasPausedWork(): boolean {
    return this.#scheduler.hasPausedWork;
  }

  /** The editor's `python` section for the folder that holds `path`. */
  settingsAt(path: string): PythonSettings {
    let folder: string | undefined;
    for (const each of this.workspace.folders)
      if (this.#folderSettings.has(each) && isWithin(each, path) && each.length > (folder?.length ?? 0)) folder = each;
    return folder === undefined ? this.settings : this.#folderSettings.get(folder)!;
  }

  /** The changes that bring a new session level with this one. */
  get changesInForce(): Change[] {
    return this.#journal.changes;
  }

  apply(...changes: Change[]): void {
    const { workspace } = this;
    const [old, revision] = [this.#snapshot, workspace.revision];
    workspace.batch(() => {
      for (const change of changes) {
        this.#journal.record(change);
        if (change.kind === 'settings' && change.uri)
          this.#folderSettings.set(this.uris.pathOf(change.uri), change.python);
        else if (change.kind === 'settings') this.settings = change.python;
        applyChange(workspace, this.uris, change);
      }
    });
    const mayAffectReplicas = this.#isReplicated && changes.some(mayBeOverlooked);
    if (workspace.revision !== revision || mayAffectReplicas) this.#snapshot++;
    for (const listener of this.#listeners) listener({ changes, old, new: this.#snapshot });
  }

  /** Call before a request that starts afresh, or an edit: it takes in what has been noticed of the disk. */
  catchUp(): void {
    this.#catchUp?.();
  }

  onCatchUp(catchUp: () => void): void {
    this.#catchUp = catchUp;
  }

  /** A look of the server's own. Unlike a client's notice, it is an event only if it finds a change. */
  lookAtDisk(look: (workspace: Workspace) => void): void {
    const { workspace } = this;
    const [old, revision] = [this.#snapshot, workspace.revision];
    workspace.batch(() => look(workspace));
    if (workspace.revision === revision) return;
    this.uris.forgetPaths();
    const event: SessionEvent = { changes: [{ kind: 'disk', uris: undefined }], old, new: ++this.#snapshot };
    for (const listener of this.#listeners) listener(event);
  }

  /** Hears of every `apply`. Returns a function that stops the listening. */
  onChange(listener: (event: SessionEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Hears of each project when it is first used, and again whenever its settings or environment were read anew. */
  onProject(listener: (project: Project) => void): void {
    this.#projectListeners.add(listener);
  }

  /** The event that brings a new replica level. It must then be given every later one. */
  replicate(): SessionEvent {
    // The replica will read the disk as it is now, and must not disagree with what was read here earlier.
    if (!this.#isReplicated) this.apply({ kind: 'disk', uris: undefined });
    this.#isReplicated = true;
    return { changes: this.#journal.changes, old: 0, new: this.#snapshot };
  }

  /** For a replica: takes over a step of the original, and its snapshot. */
  follow(event: SessionEvent): void {
    this.apply(...event.changes);
    this.#snapshot = event.new;
  }

  /** Keeps work waiting for changes that are known to be coming, such as settings that were asked for. */
  holdUntil(arrival: Promise<unknown>): void {
    const awaited = Promise.allSettled([this.#awaited, arrival]).then(() => {
      if (this.#awaited === awaited) this.#awaited = undefined;
    });
    this.#awaited = awaited;
  }

  whenSettled<Result>(action: () => Result | Promise<Result>): Result | Promise<Result> {
    return this.#awaited ? this.#awaited.then(() => this.whenSettled(action)) : action();
  }

  /** Does engine work about one file, in slices. The result is of the state at the time of the last slice. */
  run<Result>(token: Token | undefined, path: string, work: Work<Result>): Result | Promise<Result> {
    return this.whenSettled(() => this.#scheduler.run(token, this.#job(path, work)));
  }

  /** Like `run`, for a request that names positions: it fails with ContentModified if their document changes first. */
  runOnDocument<Result>(token: Token | undefined, uri: string, work: Work<Result>): Result | Promise<Result> {
    const path = this.uris.pathOf(uri);
    const text = this.#journal.textOf(uri);
    const snapshot = this.#snapshot;
    return this.run(token, path, (analysis) => {
      if (this.#snapshot === snapshot || this.#journal.textOf(uri) === text) return work(analysis);
      throw new ResponseError(ErrorCode.ContentModified, 'The document changed before the request was answered');
    });
  }

  /** Like `run`, but gives way to all other work. */
  async runInBackground<Result>(token: Token | undefined, path: string, work: Work<Result>): Promise<Result> {
    return this.whenSettled(() => this.#scheduler.runInBackground(token, this.#job(path, work)));
  }

  projectOf(path: string): Project {
    const project = this.workspace.projectOf(path);
    if (!this.#projectsSeen.has(project)) {
      this.#projectsSeen.add(project);
      for (const listener of this.#projectListeners) listener(project);
    }
    return project;
  }

  dispose(): void {
    this.#scheduler.dispose();
  }

  #logOnce(warning: string): void {
    // The host sends the console's output to the client's log.
    if (!this.#logged.has(warning)) console.warn(warning);
    this.#logged.add(warning);
  }

  #job<Result>(path: string, work: Work<Result>): Job<Result> {
    return (shouldPause) => {
      try {
        const project = this.projectOf(path);
        const { engine } = project;
        const outcome = attempt(engine, () => work({ project, engine, module: moduleAt(engine, path) }), shouldPause);
        for (const notice of takeLimitNotices(engine)) this.#logOnce(describeNotice(notice));
        return outcome;
      } catch (error) {
        if (error instanceof OutOfMemory) unloadModules(this.projectOf(path).engine);
        throw isResponseError(error) ? error : failureIn(path, error);
      }
    };
  }
}

function failureIn(path: string, cause: unknown): Error {
  const failure = new Error(`${messageOf(cause)} (while analysing ${path})`, { cause });
  failure.stack = `${stackOf(cause)}\n    while analysing ${path}`;
  return failure;
}

// One project on screen. Joins the worker, the editors and the panels, and keeps them up to date with what is typed.
import type { LSPClient } from '@codemirror/lsp-client';
import { byId } from './dom.js';
import { CodeActions } from './editor/code-actions.js';
import { Files, type FilesChange, type OpenFile } from './editor/files.js';
import { colourNames } from './editor/names.js';
import { Navigation } from './editor/navigation.js';
import { renameKeymap } from './editor/renaming.js';
import { performStep } from './editor/steps.js';
import { Tabs } from './editor/tabs.js';
import { notify } from './notice.js';
import { Inspector } from './panels/inspector.js';
import { MessageLog } from './panels/messages.js';
import { Problems } from './panels/problems.js';
import type { Screen } from './projects/desk.js';
import { faultInName, freeName } from './projects/file-names.js';
import { MAX_FILES, type Project, type SourceFile, VERSIONS, type Wheel } from './projects/project.js';
import type { Deleted } from './projects/trash.js';
import { Refresher } from './refresher.js';
import { createClient } from './server/client.js';
import { isSamePackage, Packages } from './server/packages.js';
import { WorkerServer } from './server/worker-server.js';

const AFTER_MOVING_MS = 30;
const AFTER_TYPING_MS = 200;

export interface PlaygroundEvents {
  /** Hears of the visitor's changes, and not of `load` or `follow`. */
  onEdit(): void;
  onDelete(label: string, putBack: () => void): Deleted;
}

export class Playground implements Screen {
  /** How many projects have been loaded. */
  loads = 0;
  readonly #files: Files;
  readonly #client: LSPClient;
  readonly #server: WorkerServer;
  readonly #packages: Packages;
  readonly #tabs: Tabs;
  readonly #problems: Problems;
  readonly #navigation: Navigation;
  readonly #inspector: Inspector;
  readonly #version = byId<HTMLSelectElement>('version');
  readonly #strict = byId<HTMLInputElement>('strict');
  readonly #inspection = this.#refresher((isCurrent) => this.#inspector.inspect(this.#files.active!, isCurrent));
  readonly #colouring = this.#refresher((isCurrent) => colourNames(this.#client, this.#files.active!, isCurrent));
  readonly #installing = this.#refresher(() => this.#packages.update());
  #wheels: readonly Wheel[] = [];
  #coloured: OpenFile | undefined;
  #isLoading = false;

  constructor(private readonly events: PlaygroundEvents) {
    this.#server = this.#startServer();
    this.#client = createClient(
      (client) => new Files(client, (change) => this.#hear(change)),
      (report) => this.#problems.receive(report),
    );
    const files = this.#client.workspace as Files;
    this.#files = files;
    this.#navigation = new Navigation(files);
    this.#tabs = new Tabs(files, (file) => (file.isReadOnly ? this.#navigation.close(file) : this.#deleteFile(file)));
    this.#problems = new Problems(files, this.#navigation);
    this.#inspector = new Inspector(this.#client, this.#navigation);
    files.extensions = [
      this.#navigation.extension,
      new CodeActions(files, this.#problems).extension,
      renameKeymap(files),
    ];
    this.#packages = new Packages(
      (method, params) => this.#client.initializing.then(() => this.#server.request(method, params)),
      () => this.project,
      () => this.#refreshAnswers(),
    );
    this.#version.append(...VERSIONS.map((version) => new Option(`Python ${version}`, version)));
    for (const control of [this.#version, this.#strict]) {
      control.onchange = () => {
        this.#configure();
        events.onEdit();
      };
    }
    this.#connect('Starting');
  }

  get project(): Omit<Project, 'title'> {
    const { own, active } = this.#files;
    const front = own.find((file) => file === active) ?? own[0]!;
    return {
      version: this.#version.value,
      isStrict: this.#strict.checked,
      files: own.map(({ name, text }) => ({ name, text })),
      active: front.name,
      cursor: front.view.state.selection.main.head,
      wheels: this.#wheels,
    };
  }

  load(project: Project): void {
    this.loads++;
    this.#navigation.forget();
    this.#take(project, () => this.#files.load(project));
  }

  follow(project: Project): void {
    this.#take(project, () => this.#files.follow(project.files));
  }

  /** Beside any file of the same name. */
  addFile(file: SourceFile): void {
    const files = this.#files;
    if (files.own.length >= MAX_FILES) throw new Error(`a project may have ${MAX_FILES} files`);
    const name = freeName(file.name, files.names);
    const fault = faultInName(name, []);
    if (fault) throw new Error(fault);
    files.addInFront({ name, text: file.text });
    if (name !== file.name) notify(`Added ${file.name} as ${name}.`);
  }

  addWheel(bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    return this.#packages.admit(bytes, (wheel) => this.#putWheel(wheel));
  }

  deleteWheel(wheel: Wheel): void {
    this.#setWheels(this.#wheels.filter(({ id }) => id !== wheel.id));
    this.events.onDelete(`${wheel.name} ${wheel.version}`, () => this.#putWheel(wheel));
  }

  #putWheel(wheel: Wheel): void {
    this.#setWheels([...this.#wheels.filter((other) => !isSamePackage(other, wheel)), wheel]);
  }

  #setWheels(wheels: readonly Wheel[]): void {
    this.#wheels = wheels;
    this.#installing.request(0);
    this.events.onEdit();
  }

  /** The file that comes to the front takes the deletion into its history, so that its undo brings the other back. */
  #deleteFile(file: OpenFile): void {
    const files = this.#files;
    let deleted: Deleted | undefined;
    const remove = (): void => {
      const index = files.files.indexOf(file);
      if (index < 0 || files.own.length === 1) return;
      files.remove(file);
      deleted = this.events.onDelete(file.name, () => files.restore(file, index));
    };
    remove();
    const front = files.active!.isReadOnly ? files.own[0]! : files.active!;
    performStep(new Map([[front.view, []]]), (isDone) => (isDone ? remove() : deleted?.restore()));
    files.active!.view.focus();
  }

  #take({ version, isStrict, wheels }: Project, takeFiles: () => void): void {
    const isConfigured = this.#version.value === version && this.#strict.checked === isStrict;
    this.#isLoading = true;
    this.#version.value = version;
    this.#strict.checked = isStrict;
    this.#wheels = wheels;
    if (!isConfigured) this.#configure();
    takeFiles();
    this.#isLoading = false;
    this.#installing.request(0);
  }

  #startServer(): WorkerServer {
    const log = new MessageLog();
    return new WorkerServer({
      onMessage: (direction, message) => log.record(direction, message),
      onRestart: () => {
        log.abandon();
        this.#client.disconnect();
        this.#packages.forget();
        this.#connect('Restarting');
      },
      onFailure: () => {
        log.abandon();
        showStatus('Stopped');
        notify('The type server keeps stopping.', { label: 'Try again', run: () => this.#server.restart() });
      },
    });
  }

  #connect(status: 'Starting' | 'Restarting'): void {
    showStatus(status);
    this.#client.connect(this.#server);
    this.#configure();
    this.#installing.request(0);
    void this.#client.initializing.then(() => this.#client.serverCapabilities?.hoverProvider && showStatus('Ready'));
  }

  #configure(): void {
    const typeCheckingMode = this.#strict.checked ? 'strict' : 'standard';
    const settings = { python: { analysis: { pythonVersion: this.#version.value, typeCheckingMode } } };
    this.#client.notification('workspace/didChangeConfiguration', { settings });
    this.#refreshAnswers();
  }

  #refreshAnswers(): void {
    for (const refresher of [this.#inspection, this.#colouring]) refresher.request(0);
  }

  #hear(change: FilesChange): void {
    const delay = change === 'text' && !this.#isLoading ? AFTER_TYPING_MS : AFTER_MOVING_MS;
    this.#tabs.update();
    this.#inspection.request(delay);
    if (change === 'text' || this.#files.active !== this.#coloured) this.#colouring.request(delay);
    this.#coloured = this.#files.active;
    if (change !== 'text') return;
    this.#problems.list();
    this.#installing.request(delay);
    if (!this.#isLoading) this.events.onEdit();
  }

  #refresher(refresh: (isCurrent: () => boolean) => Promise<void>): Refresher {
    return new Refresher(async (isCurrent) => {
      await this.#client.initializing;
      if (!isCurrent() || !this.#files.active) return;
      this.#client.sync();
      await refresh(isCurrent).catch((error) => notify(`The type server failed: ${error.message}`));
    });
  }
}

function showStatus(status: 'Starting' | 'Restarting' | 'Ready' | 'Stopped'): void {
  Object.assign(byId('status'), { textContent: status, className: status.toLowerCase() });
}

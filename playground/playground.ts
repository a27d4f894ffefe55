// Joins the worker, the editors and the panels, and keeps them all up to date with what is typed.
import type { LSPClient } from '@codemirror/lsp-client';
import { EditorView } from '@codemirror/view';
import { createClient } from './client.js';
import { byId } from './dom.js';
import { Files, type FilesChange } from './files.js';
import { inspectSelection } from './inspector.js';
import { MessageLog } from './messages.js';
import { colourNames } from './names.js';
import { notify } from './notice.js';
import { Problems } from './problems.js';
import { type Project, VERSIONS } from './project.js';
import { Refresher } from './refresher.js';
import { WorkerServer } from './server.js';
import { Tabs } from './tabs.js';

const AFTER_MOVING_MS = 30;
const AFTER_TYPING_MS = 200;

export class Playground {
  readonly files: Files;
  readonly #client: LSPClient;
  readonly #server: WorkerServer;
  readonly #tabs: Tabs;
  readonly #problems: Problems;
  readonly #version = byId<HTMLSelectElement>('version');
  readonly #inspection = this.#refresher((isCurrent) => inspectSelection(this.files, this.files.active!, isCurrent));
  readonly #colouring = this.#refresher((isCurrent) => colourNames(this.#client, this.files.active!, isCurrent));
  #coloured: Files['active'];
  #isLoading = false;

  /** `onEdit` hears of the visitor's changes, and not of `load`. */
  constructor(private readonly onEdit: () => void) {
    const log = new MessageLog();
    this.#server = new WorkerServer({
      onMessage: (direction, message) => log.record(direction, message),
      onRestart: () => {
        log.abandon();
        this.#client.disconnect();
        this.#connect('Restarting');
      },
      onFailure: () => {
        log.abandon();
        showStatus('Stopped');
        notify('The type server keeps stopping.', { label: 'Try again', run: () => this.#server.restart() });
      },
    });
    this.#client = createClient(
      (client) => new Files(client, (change) => this.#hear(change)),
      (report) => this.#problems.receive(report),
    );
    this.files = this.#client.workspace as Files;
    this.#tabs = new Tabs(this.files);
    this.#problems = new Problems(this.files);
    this.#version.append(...VERSIONS.map((version) => new Option(`Python ${version}`, version)));
    this.#version.onchange = () => {
      this.#configure();
      onEdit();
    };
    this.#connect('Starting');
  }

  get project(): Project {
    const { own, active } = this.files;
    const front = own.find((file) => file === active) ?? own[0]!;
    return {
      version: this.#version.value,
      files: own.map(({ name, view }) => ({ name, text: view.state.doc.toString() })),
      active: front.name,
      cursor: front.view.state.selection.main.head,
    };
  }

  load({ version, files, active, cursor }: Project): void {
    this.#isLoading = true;
    for (const file of this.files.files) this.files.remove(file);
    this.#version.value = version;
    this.#configure();
    const front = files.map((file) => this.files.add(file)).find(({ name }) => name === active)!;
    this.files.show(front);
    const anchor = Math.min(cursor, front.doc.length);
    front.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { x: 'end' }) });
    this.#isLoading = false;
  }

  #connect(status: 'Starting' | 'Restarting'): void {
    showStatus(status);
    this.#client.connect(this.#server);
    this.#configure();
    void this.#client.initializing.then(() => this.#client.serverCapabilities?.hoverProvider && showStatus('Ready'));
  }

  #configure(): void {
    const settings = { python: { analysis: { pythonVersion: this.#version.value } } };
    this.#client.notification('workspace/didChangeConfiguration', { settings });
    for (const refresher of [this.#inspection, this.#colouring]) refresher.request(0);
  }

  #hear(change: FilesChange): void {
    const delay = change === 'text' && !this.#isLoading ? AFTER_TYPING_MS : AFTER_MOVING_MS;
    this.#tabs.update();
    this.#inspection.request(delay);
    if (change === 'text' || this.files.active !== this.#coloured) this.#colouring.request(delay);
    this.#coloured = this.files.active;
    if (change !== 'text') return;
    this.#problems.list();
    // Renaming the only file leaves none for a moment.
    if (!this.#isLoading && this.files.own.length > 0) this.onEdit();
  }

  #refresher(refresh: (isCurrent: () => boolean) => Promise<void>): Refresher {
    return new Refresher(async (isCurrent) => {
      await this.#client.initializing;
      if (!isCurrent() || !this.files.active) return;
      this.#client.sync();
      await refresh(isCurrent).catch((error) => notify(`The type server failed: ${error.message}`));
    });
  }
}

function showStatus(status: 'Starting' | 'Restarting' | 'Ready' | 'Stopped'): void {
  Object.assign(byId('status'), { textContent: status, className: status.toLowerCase() });
}

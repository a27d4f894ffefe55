// The language server's process. It runs on the editor's own Node, and the client restarts it when it dies.
import type { Range } from 'vscode';
import { EventEmitter, type LogOutputChannel, Uri } from 'vscode';
import { DidChangeConfigurationNotification, LanguageClient, State, TransportKind } from 'vscode-languageclient/node';
import type { ProjectData } from '../../../src/python/workspace/project-data.js';
import type { TypesAtResult } from '../../../src/servers/extensions/protocol.js';
import type { Settings } from './settings.js';

const DOCUMENTS = ['file', 'untitled', 'vscode-notebook-cell'].map((scheme) => ({ scheme, language: 'python' }));

export class Server {
  readonly #changed = new EventEmitter<void>();
  /** Its state, or the settings that it was given. */
  readonly onDidChange = this.#changed.event;
  #client: LanguageClient | undefined;
  #lastStep: Promise<void> = Promise.resolve();
  #isWanted = false;

  constructor(
    private readonly executable: string,
    private readonly settings: Settings,
    private readonly output: LogOutputChannel,
  ) {
    settings.onDidChange(() => this.#inTurn(() => this.#applySettings()));
  }

  get state(): 'off' | 'starting' | 'running' | 'stopped' {
    if (!this.#isWanted) return 'off';
    if (!this.#client || this.#client.state === State.Starting) return 'starting';
    return this.#client.state === State.Running ? 'running' : 'stopped';
  }

  restart(): Promise<void> {
    return this.#inTurn(() => this.#restart());
  }

  stop(): Promise<void> {
    return this.#inTurn(() => this.#stop());
  }

  async environmentOf(uri: Uri): Promise<ProjectData | undefined> {
    const client = this.#client;
    if (!client?.isRunning()) return undefined;
    return client.sendRequest('typewell/getEnvironment', { uri: client.code2ProtocolConverter.asUri(uri) });
  }

  async typesAt(uri: Uri, range: Range): Promise<TypesAtResult | undefined> {
    const client = this.#client;
    if (!client?.isRunning()) return undefined;
    const { asUri, asRange } = client.code2ProtocolConverter;
    const snapshot = await client.sendRequest('typeServer/getSnapshot');
    return client.sendRequest('typewell/getTypesAt', { arg: { uri: asUri(uri), range: asRange(range) }, snapshot });
  }

  /** A client cannot be stopped while it starts. */
  #inTurn(step: () => Promise<void>): Promise<void> {
    this.#lastStep = this.#lastStep
      .then(step)
      .catch((error) => this.output.error(String(error)))
      .then(() => this.#changed.fire());
    return this.#lastStep;
  }

  async #applySettings(): Promise<void> {
    if (this.settings.wantsLanguageServer !== this.#isWanted) return this.#restart();
    if (this.#client?.isRunning())
      await this.#client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }

  async #restart(): Promise<void> {
    await this.#stop();
    this.#isWanted = this.settings.wantsLanguageServer;
    if (!this.#isWanted) return;
    // A new client, since the old one may have given up on a server that kept dying.
    this.#client = this.#newClient();
    this.#client.onDidChangeState(() => this.#changed.fire());
    await this.#client.start();
  }

  async #stop(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    // It fails if the server does not answer, and then kills it.
    await client?.dispose().catch((error) => this.output.warn(String(error)));
  }

  #newClient(): LanguageClient {
    return new LanguageClient(
      'typewell',
      'Typewell',
      { module: this.executable, transport: TransportKind.stdio },
      {
        documentSelector: DOCUMENTS,
        outputChannel: this.output,
        middleware: {
          workspace: {
            // The server also asks for `python.analysis`, which `python` holds already.
            configuration: ({ items }) =>
              items.map(({ section, scopeUri }) =>
                section === 'python' ? this.settings.pythonSection(scopeUri ? Uri.parse(scopeUri) : undefined) : null,
              ),
          },
        },
      },
    );
  }
}

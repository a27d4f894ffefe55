// The test double of Language Server Runtimes, for servers whose tests already use it. New tests want `TestClient`.
import type * as lsp from 'vscode-languageserver-protocol';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Features, Server } from '../features/features.js';
import type { InitializeParams } from '../protocol/initialize.js';
import type { Notifications, ParamsOf, Requests, Untyped } from '../protocol/methods.js';
import { Cancellation } from '../transport/cancellation.js';
import { type Stubbed, stubFeatures } from './stubs.js';

type Driver<Method extends keyof Requests> = (
  params: ParamsOf<Method>,
  token: lsp.CancellationToken,
) => Promise<Untyped>;

const StubbedFeatures = function (this: object) {
  Object.assign(this, stubFeatures());
} as unknown as new () => Stubbed<Features>;

/** Pass it to a server in place of `Features`. Each `do…` calls the first handler that the server registered. */
export class TestFeatures extends StubbedFeatures {
  /** What `workspace.getTextDocument` finds, by URI. */
  documents: Record<string, TextDocument> = {};
  private readonly disposers: (() => unknown)[] = [];

  doCompletion: Driver<'textDocument/completion'> = driver(() => this.lsp.onCompletion);
  doHover: Driver<'textDocument/hover'> = driver(() => this.lsp.onHover);
  doFormat: Driver<'textDocument/formatting'> = driver(() => this.lsp.onDidFormatDocument);
  doSignatureHelp: Driver<'textDocument/signatureHelp'> = driver(() => this.lsp.onSignatureHelp);
  doSemanticTokens: Driver<'textDocument/semanticTokens/full'> = driver(() => this.lsp.onSemanticTokens);
  doExecuteCommand: Driver<'workspace/executeCommand'> = driver(() => this.lsp.onExecuteCommand);
  doInlineCompletion: Driver<'aws/textDocument/inlineCompletion'> = driver(() => this.lsp.onInlineCompletion);
  doUpdateConfiguration: Driver<'aws/updateConfiguration'> = driver(() => this.lsp.workspace.onUpdateConfiguration);
  doInlineCompletionWithReferences: Driver<'aws/textDocument/inlineCompletionWithReferences'> = driver(
    () => this.lsp.extensions.onInlineCompletionWithReferences,
  );
  doLogInlineCompletionSessionResults: (
    params: Notifications['aws/logInlineCompletionSessionResults'],
  ) => Promise<void> = driver(() => this.lsp.extensions.onLogInlineCompletionSessionResults);

  constructor() {
    super();
    this.runtime.platform = process.platform;
    this.workspace.getTextDocument.callsFake(async (uri: string) => this.documents[uri]);
    this.workspace.getTextDocumentSync.callsFake((uri: string) => this.documents[uri]);
    this.workspace.getAllTextDocuments.callsFake(async () => Object.values(this.documents));
  }

  /** Builds the server and sends it `initialized`, without `initialize`. */
  async start(server: Server): Promise<this> {
    this.disposers.push(server(this));
    await callFirst(this.lsp.onInitialized, {});
    return this;
  }

  /** Builds the server and sends it `initialize` and `initialized`. */
  async initialize(
    server: Server,
    clientParams?: InitializeParams,
    token: lsp.CancellationToken = new Cancellation(),
  ): Promise<this> {
    this.disposers.push(server(this));
    this.doSendInitializeRequest(clientParams ?? this.lsp.getClientInitializeParams() ?? {}, token);
    await callFirst(this.lsp.onInitialized, {});
    return this;
  }

  doSendInitializeRequest(clientParams: InitializeParams, token: lsp.CancellationToken): void {
    this.setClientParams(clientParams);
    callFirst(this.lsp.addInitializer, clientParams, token);
  }

  doSendInitializedNotification(): void {
    callFirst(this.lsp.onInitialized, {});
  }

  setClientParams(clientParams: InitializeParams): void {
    this.lsp.getClientInitializeParams.returns(clientParams);
  }

  resetClientParams(): void {
    this.lsp.getClientInitializeParams.returns(undefined);
  }

  /** Stores the document, and sends no event. */
  openDocument(document: TextDocument): this {
    this.documents[document.uri] = document;
    return this;
  }

  /** Sends the event, and stores nothing. */
  async doOpenTextDocument(params: lsp.DidOpenTextDocumentParams): Promise<this> {
    await callFirst(this.lsp.onDidOpenTextDocument, params);
    return this;
  }

  /** Sends the event, and stores nothing. */
  async doChangeTextDocument(params: lsp.DidChangeTextDocumentParams): Promise<this> {
    await callFirst(this.lsp.onDidChangeTextDocument, params);
    return this;
  }

  async doChangeConfiguration(): Promise<this> {
    await callFirst(this.lsp.didChangeConfiguration, { settings: undefined });
    return this;
  }

  /** Appends to a stored document, with one change event a character. */
  async simulateTyping(uri: string, text: string): Promise<this> {
    const document = this.documents[uri];
    if (!document) throw new Error(`${uri} is not open: call openDocument first`);
    for (const character of text) {
      const end = document.positionAt(document.getText().length);
      const contentChanges = [{ range: { start: end, end }, text: character }];
      TextDocument.update(document, contentChanges, document.version + 1);
      await this.doChangeTextDocument({ textDocument: { uri, version: document.version }, contentChanges });
    }
    return this;
  }

  dispose(): void {
    for (const dispose of this.disposers.splice(0)) dispose();
  }
}

/** The stub is looked up on each call, because tests replace stubs. */
function driver(registrar: () => Untyped): (...args: unknown[]) => Promise<Untyped> {
  return async (...args) => callFirst(registrar(), ...args);
}

function callFirst(registrar: Untyped, ...args: unknown[]): unknown {
  return registrar.args[0]?.[0](...args);
}

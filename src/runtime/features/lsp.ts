// The `lsp` feature: any method by its name, and named members for the usual ones.
import type { SelectWorkspaceItemParams, SelectWorkspaceItemResult } from '@aws/language-server-runtimes-types';
import type * as lsp from 'vscode-languageserver-protocol';
import type { InitializeParams, PartialInitializeResult } from '../protocol/initialize.js';
import type {
  Handler,
  OnNotification,
  OnRequest,
  SendNotification,
  SendRequest,
  Untyped,
} from '../protocol/methods.js';
import type { Tenant } from '../routing/tenant.js';
import type { Session } from '../session.js';
import { bindMembers, type Members, type MemberTable, type Port } from './members.js';
import type { WorkDone, WorkDoneOptions } from './progress.js';

export interface Lsp extends Omit<Members<typeof LSP>, 'onSignatureHelp'> {
  /** Sets the function that gives this server's share of the `initialize` result. */
  addInitializer(handler: Handler<InitializeParams, PartialInitializeResult>): void;
  /** Undefined before `initialize`. */
  getClientInitializeParams(): InitializeParams | undefined;
  /** Handles an LSP, `aws/` or custom request. A later handler replaces the server's earlier one. */
  onRequest: OnRequest;
  /** Adds a listener. All of them run, in order, before the next message is dispatched. */
  onNotification: OnNotification;
  sendRequest: SendRequest;
  sendNotification: SendNotification;
  /** Sends `$/progress`, such as a partial result. The value is encrypted if the client has set a key. */
  sendProgress<Value>(type: ProgressMarker<Value>, token: lsp.ProgressToken, value: Value): Promise<void>;
  /** Sends part of the result of an LSP request that came with a `partialResultToken`. Never encrypted. */
  sendPartialResult(token: lsp.ProgressToken, value: unknown): void;
  /** Registers a capability with the client. Disposing of the outcome unregisters it. */
  register(method: string, options?: object): Promise<lsp.Disposable>;
  onSignatureHelp(handler: Handler<AnySignatureHelpParams, lsp.SignatureHelp | null>): void;
  workspace: Members<typeof WORKSPACE> & {
    /** One section of the client's settings; for a folder or a file if `scopeUri` is given. */
    getConfiguration(section: string, scopeUri?: string): Promise<Untyped>;
    selectWorkspaceItem(params: SelectWorkspaceItemParams): Promise<SelectWorkspaceItemResult>;
    /** @deprecated Language Server Runtimes declares a handler here, though it too sends params. */
    selectWorkspaceItem(handler: Handler<SelectWorkspaceItemParams, Untyped>): void;
  };
  window: Members<typeof WINDOW> & {
    /** Starts a progress indicator. It does nothing in a client that cannot show one. */
    beginWorkDone(options: WorkDoneOptions): Promise<WorkDone>;
  };
  extensions: Members<typeof EXTENSIONS>;
}

/** LSP 3.18 added nulls to the help that is showing, which a handler typed against 3.17 would not accept. */
export interface AnySignatureHelpParams extends Omit<lsp.SignatureHelpParams, 'context'> {
  context?: Omit<lsp.SignatureHelpContext, 'activeSignatureHelp'> & { activeSignatureHelp?: Untyped };
}

/** A `ProgressType`, which only says what the value's type is. `{}` will do. */
export interface ProgressMarker<Value> {
  readonly _pr?: Value;
}

const COMPLETION_CONTEXT = {
  onEditCompletion: 'aws/textDocument/editCompletion',
  onGetSupplementalContext: 'aws/textDocument/getProjectContext',
} as const;

const LSP = {
  onRequest: {
    ...COMPLETION_CONTEXT,
    onCompletion: 'textDocument/completion',
    onHover: 'textDocument/hover',
    onSignatureHelp: 'textDocument/signatureHelp',
    onDidFormatDocument: 'textDocument/formatting',
    onSemanticTokens: 'textDocument/semanticTokens/full',
    onExecuteCommand: 'workspace/executeCommand',
    onInlineCompletion: 'aws/textDocument/inlineCompletion',
  },
  onNotification: {
    onInitialized: 'initialized',
    didChangeConfiguration: 'workspace/didChangeConfiguration',
    onDidOpenTextDocument: 'textDocument/didOpen',
    onDidChangeTextDocument: 'textDocument/didChange',
    onDidCloseTextDocument: 'textDocument/didClose',
    onDidSaveTextDocument: 'textDocument/didSave',
  },
  sendNotification: {
    publishDiagnostics: 'textDocument/publishDiagnostics',
  },
} as const satisfies MemberTable;

const WORKSPACE = {
  onRequest: {
    onUpdateConfiguration: 'aws/updateConfiguration',
  },
  onNotification: {
    onDidChangeWorkspaceFolders: 'workspace/didChangeWorkspaceFolders',
    onDidChangeWatchedFiles: 'workspace/didChangeWatchedFiles',
    onDidCreateFiles: 'workspace/didCreateFiles',
    onDidDeleteFiles: 'workspace/didDeleteFiles',
    onDidRenameFiles: 'workspace/didRenameFiles',
  },
  sendRequest: {
    applyWorkspaceEdit: 'workspace/applyEdit',
    openWorkspaceFile: 'aws/openWorkspaceFile',
  },
  sendNotification: {
    openFileDiff: 'aws/openFileDiff',
  },
} as const satisfies MemberTable;

const WINDOW = {
  sendRequest: {
    showMessageRequest: 'window/showMessageRequest',
    showDocument: 'window/showDocument',
    showSaveFileDialog: 'aws/showSaveFileDialog',
    showOpenDialog: 'aws/showOpenFileDialog',
    checkDiagnostics: 'aws/checkDiagnostics',
  },
  sendNotification: {
    showMessage: 'window/showMessage',
  },
} as const satisfies MemberTable;

const EXTENSIONS = {
  onRequest: {
    ...COMPLETION_CONTEXT,
    onInlineCompletionWithReferences: 'aws/textDocument/inlineCompletionWithReferences',
    onGetConfigurationFromServer: 'aws/getConfigurationFromServer',
  },
  onNotification: {
    onLogInlineCompletionSessionResults: 'aws/logInlineCompletionSessionResults',
    onDidChangeDependencyPaths: 'aws/didChangeDependencyPaths',
  },
} as const satisfies MemberTable;

type MethodName = string | { method: string };

export function createLsp(port: Port, tenant: Tenant, session: Session): Lsp {
  const nameOf = (type: MethodName): string => (typeof type === 'string' ? type : type.method);
  return {
    ...bindMembers(port, LSP),
    addInitializer: (handler) => port.onRequest('initialize', handler),
    getClientInitializeParams: () => session.clientParams,
    onRequest: (type: MethodName, handler: Untyped) => port.onRequest(nameOf(type), handler),
    onNotification: (type: MethodName, listener: Untyped) => port.onNotification(nameOf(type), listener),
    sendRequest: (type: MethodName, params?: unknown, token?: lsp.CancellationToken) =>
      port.sendRequest(nameOf(type), params, token),
    sendNotification: (type: MethodName, params?: unknown) => port.sendNotification(nameOf(type), params),
    sendProgress: (_type, token, value) => session.progress.sendSealed(token, value),
    sendPartialResult: (token, value) => session.progress.send(token, value),
    register: (method, options) => register(port, tenant, { id: session.uniqueId(), method, registerOptions: options }),
    workspace: {
      ...bindMembers(port, WORKSPACE),
      getConfiguration: async (section, scopeUri) =>
        (await port.sendRequest('workspace/configuration', { items: [{ section, scopeUri }] }))?.[0],
      selectWorkspaceItem: (params: unknown) => port.sendRequest('aws/selectWorkspaceItem', params),
    },
    window: { ...bindMembers(port, WINDOW), beginWorkDone: (options) => session.progress.beginWorkDone(options) },
    extensions: bindMembers(port, EXTENSIONS),
  };
}

async function register(port: Port, tenant: Tenant, registration: lsp.Registration): Promise<lsp.Disposable> {
  const { id, method, registerOptions } = registration;
  await port.sendRequest('client/registerCapability', { registrations: [registration] });
  if (method === 'workspace/executeCommand') tenant.registeredCommands.set(id, registerOptions?.commands ?? []);
  return {
    dispose() {
      tenant.registeredCommands.delete(id);
      // The misspelling is LSP's. A client that refuses, or has gone, leaves nothing to do.
      port.sendRequest('client/unregisterCapability', { unregisterations: [{ id, method }] }).catch(() => {});
    },
  };
}

// `typewell/server-interface`: all that a server's author imports. Its values load the whole of LSP's library, so a
// server that must start quickly uses `import type`.
// The lines shared with protocol/index.ts are repeated because the bundler keeps `export *` of a package only in an
// entry file.
export * from '@aws/language-server-runtimes-types/out/auth.js';
export * from '@aws/language-server-runtimes-types/out/chat.js';
export * from '@aws/language-server-runtimes-types/out/didChangeDependencyPaths.js';
export * from '@aws/language-server-runtimes-types/out/inlineCompletionWithReferences.js';
export * from '@aws/language-server-runtimes-types/out/window.js';
export * from '@aws/language-server-runtimes-types/out/workspace.js';
export * from 'vscode-languageserver-protocol';
export { TextDocument } from 'vscode-languageserver-textdocument';
export type { Dirent, Platform, SDKClientConstructorV3, SDKInitializator } from './environment.js';
export type { Agent, BedrockTools, GetToolsOptions, ToolHandler, ToolSpec, Tools } from './features/agent.js';
export { ToolClassification } from './features/agent.js';
export type { Chat } from './features/chat.js';
export type { Credentials, CredentialsProvider, CredentialsType, SsoConnectionType } from './features/credentials.js';
export type { Features, Runtime, RuntimeProps, Server, ServerInfo } from './features/features.js';
export type { IdentityManagement } from './features/identity-management.js';
export type { Lsp } from './features/lsp.js';
export type { Notification } from './features/notification.js';
export type { WorkDone, WorkDoneOptions } from './features/progress.js';
export type { BusinessMetricEvent, Logging, Metric, MetricEvent, Telemetry } from './features/reporting.js';
export type { InferSchema, ObjectSchema } from './features/tool-schema.js';
export type { Workspace, WorkspaceFileSystem } from './features/workspace.js';
export * from './protocol/descriptors.js';
export type * from './protocol/extensions.js';
export * from './protocol/identity.js';
export type * from './protocol/initialize.js';
export type { InitializeParams, InitializeResult } from './protocol/initialize.js';
export type { Handler, Listener, Notifications, ParamsOf, Requests, ResultOf } from './protocol/methods.js';
export * from './protocol/notification.js';
export { ResponseError } from './transport/errors.js';

// `typewell/protocol`: the types, constants and descriptors of everything on the wire.
// The types package is taken module by module: its index repeats LSP's values, and ES modules drop a name that two
// `export *` both supply.
export * from '@aws/language-server-runtimes-types/out/auth.js';
export * from '@aws/language-server-runtimes-types/out/chat.js';
export * from '@aws/language-server-runtimes-types/out/didChangeDependencyPaths.js';
export * from '@aws/language-server-runtimes-types/out/inlineCompletionWithReferences.js';
export * from '@aws/language-server-runtimes-types/out/window.js';
export * from '@aws/language-server-runtimes-types/out/workspace.js';
export * from 'vscode-languageserver-protocol';
export { TextDocument } from 'vscode-languageserver-textdocument';
export { ResponseError } from '../transport/errors.js';
export * from './descriptors.js';
export type * from './extensions.js';
export * from './identity.js';
export type * from './initialize.js';
export type { InitializeParams, InitializeResult } from './initialize.js';
export type { Handler, Listener, Notifications, ParamsOf, Requests, ResultOf } from './methods.js';
export * from './notification.js';

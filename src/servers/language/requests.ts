// The handler of each request but hover.
import type { Token } from '../scheduler.js';
import { codeAction, resolveCodeAction } from './code-actions.js';
import { completion, resolveCompletion } from './completion.js';
import * as hierarchy from './hierarchy.js';
import { Indexes } from './indexes.js';
import { inlayHint } from './inlay-hints.js';
import type { Method } from './methods.js';
import * as navigation from './navigation.js';
import { refreshOnChange } from './refresh.js';
import { prepareRename, rename, willRenameFiles } from './rename.js';
import { SemanticTokens } from './semantic-tokens.js';
import type { Service } from './service.js';
import { signatureHelp } from './signature-help.js';
import { foldingRange, selectionRange } from './structure.js';
import { documentSymbol, workspaceSymbol } from './symbols.js';

export type Handlers = Record<Method, (service: Service, params: never, token: Token) => unknown>;

/** Call once for a service: it starts what the handlers keep between requests. */
export function handlersFor(service: Service): Handlers {
  const indexes = new Indexes(service);
  const tokens = new SemanticTokens(service);
  refreshOnChange(service);
  return {
    'textDocument/completion': (_, params, token) => completion(service, params, token, indexes),
    'completionItem/resolve': resolveCompletion,
    'textDocument/signatureHelp': signatureHelp,
    'textDocument/definition': navigation.definition,
    'textDocument/declaration': navigation.declaration,
    'textDocument/typeDefinition': navigation.typeDefinition,
    'textDocument/implementation': hierarchy.implementation,
    'textDocument/references': navigation.references,
    'textDocument/documentHighlight': navigation.documentHighlight,
    'textDocument/documentSymbol': documentSymbol,
    'workspace/symbol': workspaceSymbol,
    'textDocument/prepareCallHierarchy': hierarchy.prepareCallHierarchy,
    'callHierarchy/incomingCalls': hierarchy.incomingCalls,
    'callHierarchy/outgoingCalls': hierarchy.outgoingCalls,
    'textDocument/prepareTypeHierarchy': hierarchy.prepareTypeHierarchy,
    'typeHierarchy/supertypes': hierarchy.supertypes,
    'typeHierarchy/subtypes': hierarchy.subtypes,
    'textDocument/prepareRename': prepareRename,
    'textDocument/rename': rename,
    'workspace/willRenameFiles': willRenameFiles,
    'textDocument/semanticTokens/full': (_, params, token) => tokens.full(params, token),
    'textDocument/semanticTokens/full/delta': (_, params, token) => tokens.delta(params, token),
    'textDocument/semanticTokens/range': (_, params, token) => tokens.range(params, token),
    'textDocument/inlayHint': inlayHint,
    'textDocument/foldingRange': foldingRange,
    'textDocument/selectionRange': selectionRange,
    'textDocument/codeAction': (_, params, token) => codeAction(service, params, token, indexes),
    'codeAction/resolve': (_, action, token) => resolveCodeAction(service, action, token, indexes),
  };
}

// What happens to a request that several servers handle. A method that is not listed may have only one handler.

export type Policy =
  /** Every server is asked, and the lists are joined. */
  | 'combine'
  /** Servers are asked in order, until one has something to say. */
  | 'first'
  /** The request carries an item from an earlier result, and goes to the server that made it. */
  | 'origin'
  | 'command'
  | 'section'
  /** Every server is told, and only failure is reported. */
  | 'broadcast';

const METHODS: Record<Policy, string[]> = {
  combine: [
    'textDocument/codeAction',
    'textDocument/codeLens',
    'textDocument/colorPresentation',
    'textDocument/completion',
    'textDocument/declaration',
    'textDocument/definition',
    'textDocument/diagnostic',
    'textDocument/documentColor',
    'textDocument/documentHighlight',
    'textDocument/documentLink',
    'textDocument/documentSymbol',
    'textDocument/foldingRange',
    'textDocument/implementation',
    'textDocument/inlayHint',
    'textDocument/inlineCompletion',
    'textDocument/inlineValue',
    'textDocument/moniker',
    'textDocument/prepareCallHierarchy',
    'textDocument/prepareTypeHierarchy',
    'textDocument/references',
    'textDocument/typeDefinition',
    'workspace/diagnostic',
    'workspace/symbol',
    'workspace/willCreateFiles',
    'workspace/willDeleteFiles',
    'workspace/willRenameFiles',
    'aws/textDocument/getProjectContext',
    'aws/textDocument/inlineCompletion',
  ],
  first: [
    'textDocument/formatting',
    'textDocument/hover',
    'textDocument/linkedEditingRange',
    'textDocument/onTypeFormatting',
    'textDocument/prepareRename',
    'textDocument/rangeFormatting',
    'textDocument/rangesFormatting',
    'textDocument/rename',
    'textDocument/selectionRange',
    'textDocument/semanticTokens/full',
    'textDocument/semanticTokens/full/delta',
    'textDocument/semanticTokens/range',
    'textDocument/signatureHelp',
    'textDocument/willSaveWaitUntil',
    'workspace/textDocumentContent',
    'aws/textDocument/editCompletion',
    'aws/textDocument/inlineCompletionWithReferences',
  ],
  origin: [
    'callHierarchy/incomingCalls',
    'callHierarchy/outgoingCalls',
    'codeAction/resolve',
    'codeLens/resolve',
    'completionItem/resolve',
    'documentLink/resolve',
    'inlayHint/resolve',
    'typeHierarchy/subtypes',
    'typeHierarchy/supertypes',
    'workspaceSymbol/resolve',
  ],
  command: ['workspace/executeCommand'],
  section: ['aws/getConfigurationFromServer'],
  broadcast: ['aws/updateConfiguration'],
};

export const POLICIES: ReadonlyMap<string, Policy> = new Map(
  Object.entries(METHODS).flatMap(([policy, methods]) => methods.map((method) => [method, policy as Policy] as const)),
);

/** Methods whose items come back in a request of the policy `origin`. */
export const ITEM_SOURCES: ReadonlySet<string> = new Set([
  'textDocument/codeAction',
  'textDocument/codeLens',
  'textDocument/completion',
  'textDocument/documentLink',
  'textDocument/inlayHint',
  'textDocument/prepareCallHierarchy',
  'textDocument/prepareTypeHierarchy',
  'workspace/symbol',
]);

// What the language server tells a client that it can do.
import type { ClientCapabilities, ServerCapabilities } from 'vscode-languageserver-protocol';
import { ACTION_KINDS } from '../../python/edit/action.js';

// biome-ignore format: a table
export const TOKEN_TYPES = [
  'namespace', 'class', 'enum', 'type', 'typeParameter', 'parameter', 'variable', 'property', 'enumMember', 'function',
  'method', 'decorator',
] as const;
export const TOKEN_MODIFIERS = [
  'declaration',
  'readonly',
  'static',
  'deprecated',
  'abstract',
  'async',
  'defaultLibrary',
];

export function capabilitiesFor({ textDocument }: ClientCapabilities): ServerCapabilities {
  const moved = [
    { scheme: 'file', pattern: { glob: '**/*.{py,pyi}', matches: 'file' as const } },
    { scheme: 'file', pattern: { glob: '**', matches: 'folder' as const } },
  ];
  const withProgress = { workDoneProgress: true };
  return {
    hoverProvider: true,
    completionProvider: { triggerCharacters: ['.', '[', '"', "'"], resolveProvider: true },
    signatureHelpProvider: { triggerCharacters: ['(', ','], retriggerCharacters: [')', '='] },
    definitionProvider: true,
    declarationProvider: true,
    typeDefinitionProvider: true,
    implementationProvider: true,
    referencesProvider: withProgress,
    documentHighlightProvider: true,
    documentSymbolProvider: true,
    workspaceSymbolProvider: withProgress,
    callHierarchyProvider: true,
    typeHierarchyProvider: true,
    renameProvider: textDocument?.rename?.prepareSupport ? { prepareProvider: true, ...withProgress } : true,
    semanticTokensProvider: {
      legend: { tokenTypes: [...TOKEN_TYPES], tokenModifiers: TOKEN_MODIFIERS },
      full: { delta: true },
      range: true,
    },
    inlayHintProvider: true,
    foldingRangeProvider: true,
    selectionRangeProvider: true,
    // Every action is an edit, which a client that takes only commands could not use.
    codeActionProvider: textDocument?.codeAction?.codeActionLiteralSupport && {
      codeActionKinds: [...ACTION_KINDS],
      resolveProvider: true,
    },
    workspace: { fileOperations: { willRename: { filters: moved } } },
  };
}

// The requests that the language server answers, each with what its params must hold besides a document.
import { isRecord } from '../../runtime/transport/channel.js';
import { ErrorCode, ResponseError } from '../../runtime/transport/errors.js';

const isText = (value: unknown): boolean => typeof value === 'string';
const isPosition = (value: unknown): boolean =>
  isRecord(value) && Number.isInteger(value.line) && Number.isInteger(value.character);
const isRange = (value: unknown): boolean => isRecord(value) && isPosition(value.start) && isPosition(value.end);
const listOf =
  (fits: (item: unknown) => boolean) =>
  (value: unknown): boolean =>
    Array.isArray(value) && value.every(fits);

const CHECKS = {
  position: isPosition,
  positions: listOf(isPosition),
  range: isRange,
  item: (value: unknown): boolean => isRecord(value) && isText(value.uri) && isRange(value.selectionRange),
  files: listOf((value) => isRecord(value) && isText(value.oldUri) && isText(value.newUri)),
  context: isRecord,
  label: isText,
  title: isText,
  newName: isText,
  query: isText,
};

const NEEDS = {
  'textDocument/hover': ['position'],
  'textDocument/completion': ['position'],
  'completionItem/resolve': ['label'],
  'textDocument/signatureHelp': ['position'],
  'textDocument/definition': ['position'],
  'textDocument/declaration': ['position'],
  'textDocument/typeDefinition': ['position'],
  'textDocument/implementation': ['position'],
  'textDocument/references': ['position'],
  'textDocument/documentHighlight': ['position'],
  'textDocument/documentSymbol': [],
  'workspace/symbol': ['query'],
  'textDocument/prepareCallHierarchy': ['position'],
  'callHierarchy/incomingCalls': ['item'],
  'callHierarchy/outgoingCalls': ['item'],
  'textDocument/prepareTypeHierarchy': ['position'],
  'typeHierarchy/supertypes': ['item'],
  'typeHierarchy/subtypes': ['item'],
  'textDocument/prepareRename': ['position'],
  'textDocument/rename': ['position', 'newName'],
  'workspace/willRenameFiles': ['files'],
  'textDocument/semanticTokens/full': [],
  'textDocument/semanticTokens/full/delta': [],
  'textDocument/semanticTokens/range': ['range'],
  'textDocument/inlayHint': ['range'],
  'textDocument/foldingRange': [],
  'textDocument/selectionRange': ['positions'],
  'textDocument/codeAction': ['range', 'context'],
  'codeAction/resolve': ['title'],
} satisfies Record<string, (keyof typeof CHECKS)[]>;

/** Those whose handlers are loaded late. */
export type Method = Exclude<keyof typeof NEEDS, 'textDocument/hover'>;

export const METHODS = Object.keys(NEEDS).filter((method) => method !== 'textDocument/hover') as Method[];

export function checkParams(method: keyof typeof NEEDS, params: object): void {
  for (const key of NEEDS[method]) {
    if (!CHECKS[key]((params as Record<string, unknown>)[key]))
      throw new ResponseError(ErrorCode.InvalidParams, `${method} needs a valid "${key}"`);
  }
}

// What a server may send only to a client that declared it, from the client capabilities of LSP 3.17 and 3.18.
import type { Untyped } from '../../src/runtime/protocol/methods.js';

export interface Sent {
  method: string;
  /** A result, or the params of a message of the server's own. */
  kind: 'result' | 'params';
  value: Untyped;
}

const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);

/** Each object within a value. */
function* partsOf(value: Untyped): Generator<Untyped> {
  if (typeof value !== 'object' || value === null) return;
  if (!Array.isArray(value)) yield value;
  for (const [key, part] of Object.entries(value)) if (key !== 'data') yield* partsOf(part);
}

/** The capabilities that a message needs and the client lacks. */
export function undeclaredIn({ method, kind, value }: Sent, client: Untyped): string[] {
  const lacking = new Set<string>();
  const at = (path: string): Untyped => path.split('.').reduce((table, key) => table?.[key], client);
  const need = (isUsed: unknown, path: string) => isUsed && !at(path) && lacking.add(path);
  const among = (used: unknown, path: string, otherwise: unknown[] = []) =>
    used !== undefined && !(at(path) ?? otherwise).includes(used) && lacking.add(`${path}: ${used}`);
  const feature = method.replace(/^\w+\//, '');

  if (kind === 'params') {
    const refreshed = /^workspace\/(\w+)\/refresh$/.exec(method)?.[1]?.replace('diagnostic', 'diagnostics');
    const isAlwaysAllowed = /^(?:window\/(?:log|show)Message|textDocument\/publishDiagnostics|\$\/progress)$/.test(
      method,
    );
    if (refreshed) need(true, `workspace.${refreshed}.refreshSupport`);
    else if (method === 'workspace/configuration') need(true, 'workspace.configuration');
    else if (method === 'window/workDoneProgress/create') need(true, 'window.workDoneProgress');
    else if (method !== 'client/registerCapability' && !isAlwaysAllowed) lacking.add(method);
    for (const registration of value?.registrations ?? [])
      need(true, `${registration.method.replace('/', '.')}.dynamicRegistration`);
  }

  for (const part of partsOf(value)) {
    need(part.baseUri, 'workspace.didChangeWatchedFiles.relativePatternSupport');
    need(
      part.documentChanges && !at('workspace.workspaceEdit.resourceOperations'),
      'workspace.workspaceEdit.documentChanges',
    );
    if (part.oldUri) among(part.kind, 'workspace.workspaceEdit.resourceOperations');
    need(part.annotationId, 'workspace.workspaceEdit.changeAnnotationSupport');
    need(part.targetUri, `textDocument.${feature}.linkSupport`);

    if (part.severity) {
      const place = at('textDocument.diagnostic.tagSupport') ? 'diagnostic' : 'publishDiagnostics';
      for (const tag of part.tags ?? []) among(tag, `textDocument.${place}.tagSupport.valueSet`);
      need(part.severity === 4, `textDocument.${place}.tagSupport`);
      need(part.relatedInformation, 'textDocument.publishDiagnostics.relatedInformation');
      need(part.codeDescription, 'textDocument.publishDiagnostics.codeDescriptionSupport');
    } else if (method === 'initialize' && part.textDocumentSync) {
      if (part.positionEncoding !== 'utf-16') among(part.positionEncoding, 'general.positionEncodings');
      need(part.diagnosticProvider, 'textDocument.diagnostic');
      need(part.renameProvider?.prepareProvider, 'textDocument.rename.prepareSupport');
      need(part.codeActionProvider?.codeActionKinds, 'textDocument.codeAction.codeActionLiteralSupport');
    } else if (/^(?:completion|resolve)$/.test(feature)) {
      const item = 'textDocument.completion.completionItem';
      if (part.label) among(part.kind, 'textDocument.completion.completionItemKind.valueSet', upTo(18));
      if (part.documentation?.kind) among(part.documentation.kind, `${item}.documentationFormat`, ['plaintext']);
      need(part.insertTextFormat === 2, `${item}.snippetSupport`);
      need(part.labelDetails, `${item}.labelDetailsSupport`);
      need(part.tags, `${item}.tagSupport`);
      need(part.insert, `${item}.insertReplaceSupport`);
    } else if (feature === 'hover') {
      among(part.contents?.kind, 'textDocument.hover.contentFormat', ['plaintext']);
    } else if (feature === 'signatureHelp') {
      const information = 'textDocument.signatureHelp.signatureInformation';
      among(part.documentation?.kind, `${information}.documentationFormat`, ['plaintext']);
      need(Array.isArray(part.label), `${information}.parameterInformation.labelOffsetSupport`);
      need(part.parameters && 'activeParameter' in part, `${information}.activeParameterSupport`);
    } else if (/^(?:documentSymbol|symbol)$/.test(feature) && part.name) {
      const place = method.replace('/', '.');
      among(part.kind, `${place}.symbolKind.valueSet`, upTo(18));
      need(part.selectionRange, `${place}.hierarchicalDocumentSymbolSupport`);
      need(part.tags, `${place}.tagSupport`);
    } else if (feature === 'codeAction') {
      need(part.title && part.edit, 'textDocument.codeAction.codeActionLiteralSupport');
      need(part.isPreferred, 'textDocument.codeAction.isPreferredSupport');
    } else if (feature === 'foldingRange') {
      among(part.kind, 'textDocument.foldingRange.foldingRangeKind.valueSet', ['comment', 'imports', 'region']);
    }
  }
  return [...lacking];
}

// Joins the answers of several servers to one request.
import type * as lsp from 'vscode-languageserver-protocol';
import { isRecord } from '../transport/channel.js';

/** `results` holds at least one answer, and no null. */
export function combineResults(method: string, results: unknown[]): unknown {
  if (method === 'textDocument/diagnostic') return combineReports(results as lsp.RelatedFullDocumentDiagnosticReport[]);
  if (method === 'workspace/diagnostic') return combineWorkspaceReports(results as lsp.WorkspaceDiagnosticReport[]);
  if (results.length === 1) return results[0];
  if (method.startsWith('workspace/will')) return combineEdits(results as lsp.WorkspaceEdit[]);
  if (method.endsWith('ompletion')) return combineCompletions(results as Completions[]);
  return withOneLocationShape(results.flat());
}

/** Whether a server had nothing to say, so that the next may be asked. */
export function isEmptyResult(result: unknown): boolean {
  const list = isRecord(result) ? (result.items ?? result.data ?? result.signatures ?? result.contents) : result;
  return result == null || list === '' || (Array.isArray(list) && list.length === 0);
}

/** Writes a list's defaults into its items, which can then stand among another server's. */
export function withoutItemDefaults(result: unknown): unknown {
  if (!isRecord(result) || !result.itemDefaults) return result;
  const { itemDefaults, applyKind, items, ...list } = result as unknown as lsp.CompletionList;
  const { editRange, ...defaults } = itemDefaults!;
  const complete = (item: lsp.CompletionItem): lsp.CompletionItem => {
    const filled = { ...defaults, ...item };
    if (applyKind?.data === MERGE) filled.data = { ...defaults.data, ...item.data };
    if (applyKind?.commitCharacters === MERGE)
      filled.commitCharacters = [...(defaults.commitCharacters ?? []), ...(item.commitCharacters ?? [])];
    if (!editRange || item.textEdit) return filled;
    const newText = item.textEditText ?? item.label;
    return { ...filled, textEdit: 'start' in editRange ? { range: editRange, newText } : { ...editRange, newText } };
  };
  return { ...list, items: items.map(complete) };
}

const MERGE: typeof lsp.ApplyKind.Merge = 2;

type Completions = unknown[] | { isIncomplete?: boolean; items: unknown[] };

function combineCompletions(results: Completions[]): Completions {
  const items = results.flatMap((result) => (Array.isArray(result) ? result : result.items));
  const lists = results.flatMap((result) => (Array.isArray(result) ? [] : [result]));
  if (lists.length === 0) return items;
  const flags = lists.flatMap((list) => list.isIncomplete ?? []);
  return flags.length > 0 ? { isIncomplete: flags.includes(true), items } : { items };
}

/** A result id is one server's, so a joined report has none. */
function combineReports(reports: lsp.RelatedFullDocumentDiagnosticReport[]): lsp.RelatedFullDocumentDiagnosticReport {
  const items = reports.flatMap((report) => report.items ?? []);
  const related = reports.flatMap((report) => Object.entries(report.relatedDocuments ?? {}));
  if (related.length === 0) return { kind: 'full', items };
  const joined = combineWorkspaceReports([{ items: related.map(([uri, one]) => ({ ...one, uri, version: null })) }]);
  const relatedDocuments = Object.fromEntries(joined.items.map(({ uri, kind, items }) => [uri, { kind, items }]));
  return { kind: 'full', items, relatedDocuments };
}

function combineWorkspaceReports(reports: lsp.WorkspaceDiagnosticReport[]): {
  items: lsp.WorkspaceFullDocumentDiagnosticReport[];
} {
  const byUri = new Map<string, lsp.WorkspaceFullDocumentDiagnosticReport>();
  for (const report of reports.flatMap(({ items }) => items)) {
    if (report.kind !== 'full') continue;
    const { uri, version, items } = report;
    byUri.set(uri, { kind: 'full', uri, version, items: [...(byUri.get(uri)?.items ?? []), ...items] });
  }
  return { items: [...byUri.values()] };
}

/** A client that reads `documentChanges` ignores `changes`, so one edit must not hold both. */
function combineEdits(edits: lsp.WorkspaceEdit[]): lsp.WorkspaceEdit {
  const changes: Record<string, lsp.TextEdit[]> = {};
  for (const edit of edits.filter(({ documentChanges }) => !documentChanges))
    for (const [uri, more] of Object.entries(edit.changes ?? {})) changes[uri] = [...(changes[uri] ?? []), ...more];
  if (!edits.some((edit) => edit.documentChanges)) return { changes };
  return {
    documentChanges: [
      ...Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri, version: null }, edits })),
      ...edits.flatMap((edit) => edit.documentChanges ?? []),
    ],
    changeAnnotations: Object.assign({}, ...edits.map((edit) => edit.changeAnnotations)),
  };
}

/** Clients judge a list by its first item, so links do not mix with locations, nor flat symbols with nested ones. */
function withOneLocationShape(items: unknown[]): unknown[] {
  const has = (key: string): boolean => items.some((item) => isRecord(item) && key in item);
  const linksAmongLocations = has('targetUri') && has('uri');
  const flatAmongNested = has('location') && has('selectionRange');
  return items.map((item) => {
    if (!isRecord(item)) return item;
    if (linksAmongLocations && item.targetUri) return { uri: item.targetUri, range: item.targetSelectionRange };
    if (!flatAmongNested || !isRecord(item.location)) return item;
    const { location, containerName, ...symbol } = item;
    const { range } = location as lsp.Location;
    return { ...symbol, detail: containerName, range, selectionRange: range };
  });
}

// The one place where positions in LSP payloads change encoding. Custom methods are never touched.
import { TextDocument } from 'vscode-languageserver-textdocument';
import { isRecord } from '../transport/channel.js';
import { type DocumentStore, isPosition } from './document-store.js';
import {
  type ColumnConverter,
  fromClientColumns,
  lineText,
  type PositionEncoding,
  toClientColumns,
} from './encoding.js';
import { filePathOf } from './uri.js';

const HAS_POSITIONS =
  /^(textDocument|aws\/textDocument|callHierarchy|typeHierarchy)\/|^(completionItem|codeAction|codeLens|documentLink|inlayHint|workspaceSymbol)\/resolve$|^workspace\/(symbol|diagnostic|applyEdit|will\w+Files)$|^window\/showDocument$|^aws\/(chat\/(send(Inline)?Chat(Prompt|QuickAction)|insertToCursorPosition|activeEditorChanged)|checkDiagnostics)$/;

/** An item to resolve does not name its document, which is that of the latest request for such items. */
const RESOLVED_BY = new Map([
  ['textDocument/completion', 'completionItem/resolve'],
  ['textDocument/codeAction', 'codeAction/resolve'],
  ['textDocument/codeLens', 'codeLens/resolve'],
  ['textDocument/documentLink', 'documentLink/resolve'],
  ['textDocument/inlayHint', 'inlayHint/resolve'],
]);

/** Values that the client hands back without reading. */
const OPAQUE_KEYS = new Set(['data', 'arguments']);
const KEYED_BY_URI = new Set(['changes', 'relatedDocuments', 'fileDiagnostics']);

export class PositionConverter {
  private readonly documentToResolve = new Map<string, string | undefined>();

  constructor(
    private readonly encoding: PositionEncoding,
    private readonly documents: DocumentStore,
    private readonly readFile: (path: string) => string,
  ) {}

  /** The document that positions in this request, and in its result, belong to unless they name another. */
  subjectOf(method: string, params: unknown): string | undefined {
    const uri = documentNamedBy(params) ?? this.documentToResolve.get(method);
    const resolver = RESOLVED_BY.get(method);
    if (resolver) this.documentToResolve.set(resolver, uri);
    return uri;
  }

  fromClient(method: string, payload: unknown, subject?: string): unknown {
    return this.convert(fromClientColumns(this.encoding), method, payload, subject);
  }

  toClient(method: string, payload: unknown, subject?: string): unknown {
    return this.convert(toClientColumns(this.encoding), method, payload, subject);
  }

  private convert(column: ColumnConverter, method: string, payload: unknown, subject: string | undefined): unknown {
    if (!HAS_POSITIONS.test(method)) return payload;
    const conversion = new Conversion(column, (uri) => this.load(uri), subject);
    const isTokens = method.startsWith('textDocument/semanticTokens/') && isRecord(payload) && payload.data;
    if (isTokens) return { ...payload, data: conversion.tokens(Array.from(payload.data as number[])) };
    return conversion.copy(payload, subject);
  }

  private load(uri: string): TextDocument | undefined {
    const open = this.documents.get(uri);
    const path = filePathOf(uri);
    if (open || path === undefined) return open;
    try {
      return TextDocument.create(uri, '', 0, this.readFile(path).replace(/^\uFEFF/, ''));
    } catch {
      return undefined;
    }
  }
}

/** One payload's conversion. It copies, since a server may keep what it returns. */
class Conversion {
  private readonly loaded = new Map<string, TextDocument | undefined>();

  constructor(
    private readonly convertColumn: ColumnConverter,
    private readonly load: (uri: string) => TextDocument | undefined,
    private readonly subject: string | undefined,
  ) {}

  copy(value: unknown, outerUri: string | undefined): unknown {
    if (Array.isArray(value)) return value.map((item) => this.copy(item, outerUri));
    if (!isRecord(value)) return value;
    if (isPosition(value)) return { ...value, character: this.column(outerUri, value.line, value.character) };
    const uri = documentNamedBy(value) ?? outerUri;
    return Object.fromEntries(Object.keys(value).map((key) => [key, this.member(value, key, uri)]));
  }

  /** Five numbers a token: line and start relative to the previous token, length, type and modifiers. */
  tokens(data: number[]): number[] {
    let line = 0;
    let start = 0;
    let convertedStart = 0;
    for (let index = 0; index + 4 < data.length; index += 5) {
      if (data[index]! > 0) start = convertedStart = 0;
      line += data[index]!;
      start += data[index + 1]!;
      const previous = convertedStart;
      convertedStart = this.column(this.subject, line, start);
      data[index + 1] = convertedStart - previous;
      data[index + 2] = this.column(this.subject, line, start + data[index + 2]!) - convertedStart;
    }
    return data;
  }

  private member(owner: Record<string, unknown>, key: string, uri: string | undefined): unknown {
    const value = owner[key];
    if (OPAQUE_KEYS.has(key)) return value;
    if (KEYED_BY_URI.has(key) && isRecord(value))
      return Object.fromEntries(Object.entries(value).map(([other, item]) => [other, this.copy(item, other)]));
    if (key === 'originSelectionRange') return this.copy(value, this.subject);
    if ((key === 'startCharacter' || key === 'endCharacter') && typeof value === 'number')
      return this.column(uri, owner[key.replace('Character', 'Line')] as number, value);
    return this.copy(value, uri);
  }

  private column(uri: string | undefined, line: number, column: number): number {
    if (uri === undefined || column === 0) return column;
    if (!this.loaded.has(uri)) this.loaded.set(uri, this.load(uri));
    const document = this.loaded.get(uri);
    return document ? this.convertColumn(lineText(document, line), column) : column;
  }
}

/** `from` is the caller in an incoming call; an outgoing call's ranges are in the `item` that was asked about. */
function documentNamedBy(value: unknown): string | undefined {
  if (!isRecord(value)) return undefined;
  const holder = value.textDocument ?? value.item ?? value.from;
  const uri = value.uri ?? value.targetUri ?? (isRecord(holder) ? holder.uri : undefined);
  return typeof uri === 'string' ? uri : undefined;
}

/** The part of SCIP's schema that Typewell writes, with the field numbers of `scip.proto`. */
import { PbfWriter } from 'pbf';

export const Role = { Definition: 1, Import: 2, Write: 4, Read: 8 } as const;

/** From 0: the line, the start and the end, or where they differ, the line and the character of each end. */
export type Range = number[];

export interface Metadata {
  readonly tool: { readonly name: string; readonly version: string };
  /** A URI. */
  readonly projectRoot: string;
}

export interface Document {
  readonly relativePath: string;
  readonly occurrences: readonly Occurrence[];
  readonly symbols: readonly SymbolInformation[];
}

export interface Occurrence {
  readonly range: Range;
  readonly symbol: string;
  readonly roles: number;
  /** Markdown to show here in place of the symbol's own. */
  readonly documentation?: string | undefined;
  readonly enclosingRange?: Range | undefined;
}

export interface SymbolInformation {
  readonly symbol: string;
  readonly displayName: string;
  readonly kind: number;
  /** Python. */
  readonly signature: string;
  /** Markdown. */
  readonly documentation: string | undefined;
  readonly relationships: readonly Implemented[];
}

export interface Implemented {
  readonly symbol: string;
  /** The references of either count for both. */
  readonly isReference: boolean;
}

const LANGUAGE = 'python';
const UTF8_FILES = 1;
const UTF16_COLUMNS = 2;

/** An index is its metadata, and then any number of documents and external symbols, each encoded by itself. */
export function encodeMetadata(metadata: Metadata): Uint8Array {
  return encoded(1, writeMetadata, metadata);
}

export function encodeDocument(document: Document): Uint8Array {
  return encoded(2, writeDocument, document);
}

export function encodeExternalSymbol(information: SymbolInformation): Uint8Array {
  return encoded(3, writeSymbol, information);
}

function encoded<Message>(
  field: number,
  write: (message: Message, out: PbfWriter) => void,
  message: Message,
): Uint8Array {
  const out = new PbfWriter();
  out.writeMessage(field, write, message);
  return out.finish();
}

function writeMetadata({ tool, projectRoot }: Metadata, out: PbfWriter): void {
  out.writeMessage(2, writeTool, tool);
  out.writeStringField(3, projectRoot);
  out.writeVarintField(4, UTF8_FILES);
}

function writeTool({ name, version }: Metadata['tool'], out: PbfWriter): void {
  out.writeStringField(1, name);
  out.writeStringField(2, version);
}

function writeDocument({ relativePath, occurrences, symbols }: Document, out: PbfWriter): void {
  out.writeStringField(1, relativePath);
  for (const occurrence of occurrences) out.writeMessage(2, writeOccurrence, occurrence);
  for (const symbol of symbols) out.writeMessage(3, writeSymbol, symbol);
  out.writeStringField(4, LANGUAGE);
  out.writeVarintField(6, UTF16_COLUMNS);
}

function writeOccurrence({ range, symbol, roles, documentation, enclosingRange }: Occurrence, out: PbfWriter): void {
  out.writePackedVarint(1, range);
  out.writeStringField(2, symbol);
  out.writeVarintField(3, roles);
  if (documentation) out.writeStringField(4, documentation);
  if (enclosingRange) out.writePackedVarint(7, enclosingRange);
}

function writeSymbol(information: SymbolInformation, out: PbfWriter): void {
  out.writeStringField(1, information.symbol);
  if (information.documentation) out.writeStringField(3, information.documentation);
  for (const relationship of information.relationships) out.writeMessage(4, writeRelationship, relationship);
  out.writeVarintField(5, information.kind);
  out.writeStringField(6, information.displayName);
  out.writeMessage(7, writeSignature, information.signature);
}

function writeRelationship({ symbol, isReference }: Implemented, out: PbfWriter): void {
  out.writeStringField(1, symbol);
  if (isReference) out.writeBooleanField(2, true);
  out.writeBooleanField(3, true);
}

/** It is a document too. */
function writeSignature(text: string, out: PbfWriter): void {
  out.writeStringField(4, LANGUAGE);
  out.writeStringField(5, text);
}

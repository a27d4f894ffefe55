// From offsets to LSP's lines and columns, and back.
import type { Range, TextEdit } from 'vscode-languageserver-protocol';
import type { Edit } from '../python/edit/text.js';
import type { Module } from '../python/program/module.js';
import type { Span } from '../python/syntax/tree.js';

export function rangeOf({ file: { lines } }: Module, { start, end }: Span): Range {
  return { start: lines.positionAt(start), end: lines.positionAt(end) };
}

export function spanOf({ file: { lines } }: Module, { start, end }: Range): Span {
  return { start: lines.offsetAt(start), end: lines.offsetAt(end) };
}

export function textEditOf(module: Module, edit: Edit): TextEdit {
  return { range: rangeOf(module, edit), newText: edit.text };
}

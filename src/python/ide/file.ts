/** What the editor's features work on, and the plain data that several of them return. */

import type { ProjectModule } from '../inspect/reference-at.js';
import { nameNodeOf } from '../inspect/referents/referent.js';
import type { ImportResolver } from '../modules/import-resolver.js';
import type { Module } from '../program/module.js';
import type { Referent } from '../program/referent.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { Span } from '../syntax/tree.js';

export interface File extends ProjectModule {
  readonly finder: ImportResolver;
}

export interface Location {
  readonly module: Module;
  /** The name. */
  readonly span: Span;
  /** The whole definition. */
  readonly extent: Span;
}

export interface Edit extends Span {
  readonly text: string;
}

const TOP: Span = { start: 0, end: 0 };

/** Undefined for what has no file, as a namespace package has none. */
export function locationOf(referent: Referent): Location | undefined {
  const { module } = referent;
  if (referent.kind === 'declaration')
    return { module, span: nameNodeOf(referent.declaration), extent: referent.declaration.node };
  const { form } = module.location;
  return form === 'source' || form === 'stub' ? { module, span: TOP, extent: TOP } : undefined;
}

export function insertion(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** The line break that new lines should have. */
export function lineBreakOf({ text }: ParsedFile): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** The blanks that open the line on which an offset lies. */
export function indentationAt({ lines }: ParsedFile, offset: number): string {
  return /^[ \t]*/.exec(lines.textOf(lines.lineAt(offset)))![0];
}

/** The way into the parser: any text gives a tree, and its syntax errors when they are asked for. */

import type { CharacterNames } from './character-names.js';
import { NodeFactory } from './factory.js';
import { parseTopLevel } from './grammar/blocks.js';
import { Parser, type Source } from './grammar/parser.js';
import { hasTypeComments } from './grammar/type-comments.js';
import { LineIndex } from './lines.js';
import { withoutMagics } from './magics.js';
import { BYTE_ORDER_MARK } from './scanning/characters.js';
import type { Module } from './tree.js';

export { type SyntaxProblem, syntaxErrorsOf } from './errors/syntax-errors.js';

export interface ParseOptions {
  readonly isStub: boolean;
  /** A notebook's cell may have IPython's magics, an `await` outside any function, and a margin. */
  readonly isCell?: boolean;
  /** Without them, `\N{BULLET}` stays as it is written. */
  readonly characterNames?: CharacterNames | undefined;
  /** A lazy parse skips the bodies of functions and classes until they are read. */
  readonly bodies: 'lazy' | 'eager';
}

export interface ParsedFile {
  readonly text: string;
  readonly isStub: boolean;
  readonly module: Module;
  readonly lines: LineIndex;
  /** The parser's own state, of no use outside this layer. */
  readonly source: Source;
}

export function parseFile(text: string, { isStub, isCell = false, characterNames, bodies }: ParseOptions): ParsedFile {
  const source: Source = {
    text: isCell ? withoutMagics(text) : text,
    isCell,
    characterNames,
    words: new Map(),
    faults: new Map(),
    isStub,
    bodies,
    hasTypeComments: hasTypeComments(text),
    nodes: new NodeFactory(),
    novelties: [],
  };
  const parser = Parser.over(source, text.charCodeAt(0) === BYTE_ORDER_MARK ? 1 : 0, text.length);
  return fileOf(text, source, source.nodes.module(0, text.length, parseTopLevel(parser)));
}

export function fileOf(text: string, source: Source, module: Module): ParsedFile {
  const { isStub } = source;
  let lines: LineIndex | undefined;
  return {
    text,
    isStub,
    module,
    source,
    get lines(): LineIndex {
      lines ??= new LineIndex(text);
      return lines;
    },
  };
}

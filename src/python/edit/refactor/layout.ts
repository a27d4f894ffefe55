/** Blocks of statements as text: finding them, taking them out, and setting them down at another depth. */

import type { ParsedFile } from '../../syntax/parse.js';
import { skipAnyString } from '../../syntax/scanning/string-extent.js';
import type { Node, Span, Statement } from '../../syntax/tree.js';
import { blocksOf } from '../../syntax/walk.js';
import { type Edit, indentationAt, insertion, lineBreakOf, lineEndAt, lineStartAt } from '../text.js';

/** The block that holds a node. Undefined if it is no statement. */
export function blockOf(node: Node): readonly Statement[] | undefined {
  const { parent } = node;
  if (!parent) return undefined;
  const isDefinition = parent.kind === 'FunctionDef' || parent.kind === 'ClassDef';
  const blocks = isDefinition
    ? [parent.body.statements]
    : [...('statements' in parent ? [parent.statements] : []), ...blocksOf(parent as Statement)];
  return blocks.find((block) => block.includes(node as Statement));
}

/** The statement of the module itself that holds a node. */
export function topLevelOf(node: Node): Statement {
  return node.parent!.kind === 'Module' ? (node as Statement) : topLevelOf(node.parent!);
}

/** One level of indentation, as the file has it. */
export function stepOf({ text }: ParsedFile): string {
  return /^(?:async +)?(?:def|class|if|for|try|with)\b.*:\r?\n(?:\r?\n)*([ \t]+)\S/m.exec(text)?.[1] ?? '    ';
}

/** Where the comments that touch a statement from above begin. Those that head the file are the file's. */
export function startWithComments(file: ParsedFile, { start }: Span): number {
  const { lines } = file;
  const opening = `${indentationAt(file, start)}#`;
  let line = lines.lineAt(start);
  while (line > 0 && lines.textOf(line - 1).startsWith(opening)) line--;
  return line === 0 ? lineStartAt(file, start) : lines.startOf(line);
}

/** From the start of its first line to the start of the line after its last. */
export function wholeLinesOf(file: ParsedFile, { start, end }: Span): Span {
  return { start: lineStartAt(file, start), end: file.lines.startOf(file.lines.lineAt(end) + 1) };
}

/** Lines of code with another margin. Those within a string are its text, and stay as they are. */
export function reindented(code: string, from: string, to: string): string {
  const landmark = /#[^\r\n]*|['"]|(?<=^|\n|\r(?!\n))[ \t]*(?=[^\s])/g;
  let [result, at] = ['', 0];
  for (let found = landmark.exec(code); found; found = landmark.exec(code)) {
    const { 0: text, index } = found;
    const opensLine = index === 0 || /[\r\n]/.test(code[index - 1]!);
    if (opensLine && index >= at) {
      const margin = /^[ \t]*/.exec(text)![0];
      result += code.slice(at, index) + (margin.startsWith(from) ? to + margin.slice(from.length) : margin);
      at = index + margin.length;
    }
    if (text === '"' || text === "'") landmark.lastIndex = skipAnyString(code, index, code.length);
    else if (text === '') landmark.lastIndex++;
  }
  return result + code.slice(at);
}

/** `lines` have their margins. */
export function definitionBefore(file: ParsedFile, statement: Span, lines: readonly string[]): Edit {
  const lineBreak = lineBreakOf(file);
  const gap = lineBreak.repeat(indentationAt(file, statement.start) ? 2 : 3);
  return insertion(startWithComments(file, statement), lines.join(lineBreak) + gap);
}

export function definitionAfter(file: ParsedFile, statement: Span, lines: readonly string[]): Edit {
  const lineBreak = lineBreakOf(file);
  const gap = lineBreak.repeat(/^\s/.test(lines[0]!) ? 2 : 3);
  return insertion(lineEndAt(file, statement.end), gap + lines.join(lineBreak));
}

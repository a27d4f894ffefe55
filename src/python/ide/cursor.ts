/** Where a cursor stands in half-typed code, which often lies just outside the nodes that it belongs to. */
import type { Scope } from '../binding/scope.js';
import { indentationAt } from '../edit/text.js';
import type { Module } from '../program/module.js';
import { smallestNodeCovering } from '../syntax/locate.js';
import type { ParsedFile } from '../syntax/parse.js';
import { skipAnyString } from '../syntax/scanning/string-extent.js';
import type { Argument, Call, Node } from '../syntax/tree.js';

/** A place among the arguments of a call. */
export interface Slot {
  readonly call: Call;
  /** The arguments that a comma sets before the cursor. */
  readonly before: readonly Argument[];
  /** Undefined where none is begun. */
  readonly current: Argument | undefined;
}

/** Where the comment on an offset's line begins, if that is before the offset. */
export function commentBefore({ text, lines }: ParsedFile, offset: number): number | undefined {
  for (let at = lines.startOf(lines.lineAt(offset)); at < offset; ) {
    if (text[at] === '#') return at;
    at = text[at] === '"' || text[at] === "'" ? Math.max(skipAnyString(text, at, text.length), at + 1) : at + 1;
  }
  return undefined;
}

/** The offset just after the last code before `offset`. */
export function endOfCodeBefore(file: ParsedFile, offset: number): number {
  let at = offset;
  for (;;) {
    const from = at;
    while (at > 0 && /[\s\\]/.test(file.text[at - 1]!)) at--;
    const comment = /[\r\n]/.test(file.text.slice(at, from)) ? commentBefore(file, at) : undefined;
    if (comment === undefined) return at;
    at = comment;
  }
}

/** The innermost node that holds the last character of code before `offset`. */
export function nodeBefore(file: ParsedFile, offset: number): Node {
  const end = endOfCodeBefore(file, offset);
  return end > 0 ? smallestNodeCovering(file, end - 1, end) : file.module;
}

/** The scope that code typed at `offset` would be in. Below the end of a definition, indentation decides. */
export function scopeAt({ file, bound }: Module, offset: number): Scope {
  const here = smallestNodeCovering(file, offset, offset);
  if (here.kind === 'Name') return bound.scopeAround(here);
  const end = endOfCodeBefore(file, offset);
  const isOnSameLine = file.lines.lineAt(end) === file.lines.lineAt(offset);
  const column = offset - file.lines.startOf(file.lines.lineAt(offset));
  for (let node: Node | undefined = nodeBefore(file, offset); node; node = node.parent) {
    if (node.kind === 'Comprehension' && offset < node.end) return bound.scopeInside(node);
    if (node.kind === 'Lambda' && node.body.start <= offset && (offset <= node.end || isOnSameLine))
      return bound.scopeInside(node);
    if (node.kind !== 'FunctionDef' && node.kind !== 'ClassDef') continue;
    const isPastHeader = end > node.body.start || (file.text[end - 1] === ':' && !isOnSameLine && end > node.name.end);
    const isInside = offset < node.end || isOnSameLine || column > indentationAt(file, node.name.start).length;
    if (isPastHeader && isInside) return bound.scopeInside(node);
  }
  return bound.moduleScope;
}

/** The innermost call whose parentheses are open at `offset`. */
export function slotAt(file: ParsedFile, offset: number): Slot | undefined {
  for (let node: Node | undefined = nodeBefore(file, offset); node; node = node.parent) {
    if (node.kind !== 'Call' || !isOpenAt(file, node, offset)) continue;
    const codeAfter = ({ end }: Argument): string => file.text.slice(end, offset).replace(/#.*/g, '');
    const before = node.args.filter((argument) => argument.end < offset && /^[\s)]*,/.test(codeAfter(argument)));
    const next = node.args[before.length];
    return { call: node, before, current: next && next.start <= offset ? next : undefined };
  }
  return undefined;
}

function isOpenAt(file: ParsedFile, call: Call, offset: number): boolean {
  const { text, lines } = file;
  const opener = text.indexOf('(', call.callee.end);
  if (opener < 0 || offset <= opener) return false;
  if (offset < call.end) return true;
  const last = call.args.at(-1);
  const isClosed = text[call.end - 1] === ')' && (!last || last.end < call.end || last.start === opener);
  const lineStart = lines.startOf(lines.lineAt(offset));
  return !isClosed && (lineStart <= call.end || offset - lineStart > indentationAt(file, call.start).length);
}

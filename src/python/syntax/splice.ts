/**
 * Takes an edit that lies within one function's body into the tree. That body alone is parsed again, later nodes move,
 * and all others stay the same objects. The result equals a fresh parse; where that is in doubt, nothing is done.
 */
import { LazyBody } from './body.js';
import type { LazyFunctionDef } from './function-def.js';
import { hasTypeComments } from './grammar/type-comments.js';
import { fileOf, type ParsedFile } from './parse.js';
import type { QuotableString } from './quoted-annotation.js';
import { indentAt, skipToCode } from './scanning/characters.js';
import { findBlockEnd, NOT_FOUND } from './scanning/skim.js';
import { type Movable, move } from './span.js';
import type { Body, FunctionDef, Node, Statement } from './tree.js';
import { blocksOf, forEachChild, forEachHeaderChild } from './walk.js';

export interface Splice {
  /** It shares its tree with the earlier file, which must no longer be used. */
  readonly file: ParsedFile;
  readonly node: FunctionDef;
  readonly replaced: Body;
}

export function spliceBody(file: ParsedFile, text: string): Splice | undefined {
  const { source, module } = file;
  const [start, oldEnd] = changedRangeOf(file.text, text);
  const node = source.hasTypeComments ? undefined : functionBefore(module.statements, start);
  const end = node && newEndOf(file, text, node, start, oldEnd);
  if (!node || end === undefined) return undefined;

  const { body } = node;
  const isInBody = (offset: number): boolean => body.start <= offset && offset < body.end;
  // Recovery from a fault elsewhere may have looked into this body.
  if (![...source.faults.keys()].every(isInBody)) return undefined;

  const distance = text.length - file.text.length;
  source.text = text;
  source.faults.clear();
  source.novelties = source.novelties.filter((novelty) => !isInBody(novelty.start));
  for (const novelty of source.novelties) if (novelty.start >= body.end) move(novelty, distance);
  moveAfter(node, end, distance);
  (module as Movable).end = text.length;
  (node as LazyFunctionDef).replaceBody(
    new LazyBody(source, body.start, end, (body as LazyBody).blockDepth, undefined),
  );
  return { file: fileOf(text, source, module), node, replaced: body };
}

/** In the earlier text. */
function changedRangeOf(before: string, now: string): [start: number, end: number] {
  const shortest = Math.min(before.length, now.length);
  const start = longestMatch(shortest, (from, to) => before.slice(from, to) === now.slice(from, to));
  const tail = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  const kept = longestMatch(shortest - start, (from, to) => tail(before, from, to) === tail(now, from, to));
  return [start, before.length - kept];
}

/** Comparing stretches is many times as quick as comparing characters. */
function longestMatch(limit: number, matches: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let stride = 4096; stride >= 1; stride /= 8) {
    while (length + stride <= limit && matches(length, length + stride)) length += stride;
  }
  return length;
}

/** The function, in no other, that is the last statement to begin before an offset. */
function functionBefore(statements: readonly Statement[], offset: number): FunctionDef | undefined {
  const last = statements.findLast(({ start }) => start < offset);
  if (!last || last.kind === 'FunctionDef') return last;
  if (last.kind === 'ClassDef') return last.body.isParsed ? functionBefore(last.body.statements, offset) : undefined;
  return functionBefore(blocksOf(last).flat(), offset);
}

/** Undefined unless the body is a block that can be skipped in both texts, and the same code follows it in both. */
function newEndOf(
  file: ParsedFile,
  text: string,
  node: FunctionDef,
  start: number,
  oldEnd: number,
): number | undefined {
  const { body } = node;
  const startsLine = (offset: number): boolean => /[\r\n][ \t]*$/.test(file.text.slice(node.start, offset));
  if (start < body.start || !(body as LazyBody).wasSkipped || !startsLine(body.start)) return undefined;
  if (skipToCode(text, body.start, text.length) !== body.start || text[body.start] === '\\') return undefined;

  const end = findBlockEnd(text, body.start, text.length, indentAt(text, node.start));
  if (end === NOT_FOUND || end <= body.start) return undefined;
  const [next, newNext] = [skipToCode(file.text, body.end, file.text.length), skipToCode(text, end, text.length)];
  const nextLine = next === file.text.length ? next : file.text.lastIndexOf('\n', next);
  if (oldEnd > nextLine || text.length - newNext !== file.text.length - next) return undefined;

  // `global` declares names outside the body, and a type comment changes how the whole file is read.
  const [before, now] = [file.text.slice(body.start, next), text.slice(body.start, newNext)];
  return before.includes('global') || now.includes('global') || now.includes('\0') || hasTypeComments(now)
    ? undefined
    : end;
}

/** Gives a function its new end, as it does what ends with it, and moves all that follows. */
function moveAfter(node: FunctionDef, end: number, distance: number): void {
  const oldEnd = node.end;
  const stretch = (span: Movable): void => {
    span.end = span.end === oldEnd ? end : span.end + distance;
  };
  const later: Node[] = [];
  (node as Movable).end = end;
  for (let holder = node.parent; holder; holder = holder.parent) {
    forEachChild(holder, (child) => void (child.start >= oldEnd && later.push(child)));
    stretch(holder);
    if (holder.kind === 'ClassDef') stretch(holder.body);
  }

  const push = (child: Node): void => void later.push(child);
  for (let each = later.pop(); each; each = later.pop()) {
    move(each, distance);
    if (each.kind === 'String') {
      const { expression, error } = (each as QuotableString).quoted ?? {};
      if (expression) push(expression);
      if (error) move(error, distance);
    } else if (each.kind === 'FunctionDef' || each.kind === 'ClassDef') {
      if (each.kind === 'FunctionDef') (each as LazyFunctionDef).moveHeader(distance, push);
      else forEachHeaderChild(each, push);
      move(each.body, distance);
      if (each.body.isParsed) each.body.statements.forEach(push);
    } else forEachChild(each, push);
  }
}

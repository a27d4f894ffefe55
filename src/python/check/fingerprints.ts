/**
 * What tells an error from others while its lines move, its code is reformatted and its message is reworded. Baselines
 * store these, so the same code must give the same fingerprint in every release.
 */
import { siblingCovering } from '../syntax/locate.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { Span, Statement } from '../syntax/tree.js';
import { blocksOf } from '../syntax/walk.js';

export interface Fingerprint {
  readonly rule: string;
  /** The classes and functions around it, as in `Cart.add`. */
  readonly scope: string;
  /** The start of the code that it marks. */
  readonly code: string;
  /** A hash of its statement, or of the header of a compound one. */
  readonly statement: string;
}

const LONGEST_CODE = 40;
/** One display may hold a whole table of data, with an error in each row. */
const LONGEST_STATEMENT = 1000;
const STRING_OR_COMMENT = /("""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*/g;
/** What formatters add, remove or exchange. */
const LAYOUT = /[\s(),;'"\\]/g;

export function fingerprintOf(
  { text, module }: ParsedFile,
  at: Span & { readonly rule: string | undefined },
): Fingerprint {
  const scope: string[] = [];
  let around: Span = at;
  for (let inner = statementAt([module.statements], at.start); inner; inner = statementAt(blocksIn(inner), at.start)) {
    if (inner.kind === 'FunctionDef' || inner.kind === 'ClassDef') scope.push(inner.name.name);
    around = partAround(inner, at.start);
  }
  return {
    rule: at.rule ?? 'syntax',
    scope: scope.join('.'),
    code: [...essenceOf(text, at)].slice(0, LONGEST_CODE).join(''),
    statement: hashOf(essenceOf(text, around).slice(0, LONGEST_STATEMENT)),
  };
}

function blocksIn(statement: Statement): readonly (readonly Statement[])[] {
  return statement.kind === 'FunctionDef' || statement.kind === 'ClassDef'
    ? [statement.body.statements]
    : blocksOf(statement);
}

function statementAt(blocks: readonly (readonly Statement[])[], offset: number): Statement | undefined {
  const found = blocks.flatMap((block) => siblingCovering(block, { start: offset, end: offset }) ?? []).at(-1);
  return found && offset < found.end ? found : undefined;
}

/** A compound statement's own text lies between the blocks that it holds. */
function partAround(statement: Statement, offset: number): Span {
  const blocks = blocksIn(statement).filter((block) => block.length > 0);
  return {
    start: blocks.findLast((block) => block.at(-1)!.end <= offset)?.at(-1)?.end ?? statement.start,
    end: blocks.find((block) => block[0]!.start > offset)?.[0]?.start ?? statement.end,
  };
}

function essenceOf(text: string, { start, end }: Span): string {
  return text
    .slice(start, Math.min(end, start + 10 * LONGEST_STATEMENT))
    .replace(STRING_OR_COMMENT, '$1')
    .replace(LAYOUT, '');
}

/** FNV-1a. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

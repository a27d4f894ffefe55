/** The parts of a file that can be folded, and those by which a selection grows. */
import { commentsOf } from '../syntax/comments.js';
import { nodeAt } from '../syntax/locate.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { Node, Span, Statement } from '../syntax/tree.js';
import { forEachChild, walk } from '../syntax/walk.js';

/** Its first line stays visible. */
export interface Fold {
  readonly firstLine: number;
  readonly lastLine: number;
  readonly kind: 'comment' | 'imports' | 'region' | undefined;
}

const BRACKETED: ReadonlySet<Node['kind']> = new Set([
  'Call',
  'List',
  'Set',
  'Tuple',
  'Dict',
  'Comprehension',
  'ImportFrom',
]);

/** In source order, and at most one for each first line. */
export function foldsOf(file: ParsedFile): Fold[] {
  const folds = new Map<number, Fold>();
  const add = (firstLine: number, lastLine: number, kind?: Fold['kind']): void => {
    if (lastLine > firstLine && !folds.has(firstLine)) folds.set(firstLine, { firstLine, lastLine, kind });
  };
  const lineAt = (offset: number): number => file.lines.lineAt(offset);
  for (const { start, end } of importRunsOf(file.module.statements)) add(lineAt(start), lineAt(end), 'imports');
  walk(file.module, (node) => {
    for (const { start, end } of blocksOf(file, node)) add(lineAt(start), lineAt(end));
    if (node.kind === 'String' || node.kind === 'FormattedString') add(lineAt(node.start), lineAt(node.end));
    if (!BRACKETED.has(node.kind)) return;
    // A closing bracket on a line of its own stays visible.
    const closesAlone = /^\s*[)\]}]/.test(file.lines.textOf(lineAt(node.end)));
    add(lineAt(node.kind === 'Call' ? node.callee.end : node.start), lineAt(node.end) - (closesAlone ? 1 : 0));
  });
  for (const { firstLine, lastLine, kind } of commentFoldsOf(file)) add(firstLine, lastLine, kind);
  return [...folds.values()].sort((a, b) => a.firstLine - b.firstLine);
}

/** From the innermost outwards, each wider than the one before. */
export function selectionsAt(file: ParsedFile, offset: number): Span[] {
  const spans: Span[] = [];
  const add = ({ start, end }: Span): void => {
    const last = spans.at(-1) ?? { start: offset, end: offset };
    const isWider = spans.length === 0 || end - start > last.end - last.start;
    if (isWider && start <= last.start && last.end <= end) spans.push({ start, end });
  };
  for (let node: Node | undefined = nodeAt(file, offset); node; node = node.parent) {
    for (const block of suitesOf(node).map(spanOf)) if (block) add(block);
    add(node);
  }
  return spans;
}

function suitesOf(node: Node): (readonly Statement[])[] {
  if (node.kind === 'FunctionDef' || node.kind === 'ClassDef') return [node.body.statements];
  if (node.kind === 'If') return [node.otherwise];
  if (node.kind === 'Module' || !('statements' in node)) return [];
  return [node.statements, 'otherwise' in node ? node.otherwise : [], 'finalizer' in node ? node.finalizer : []];
}

/** Each block of a statement, from its header to its end. */
function blocksOf(file: ParsedFile, node: Node): Span[] {
  if (node.kind === 'FunctionDef' || node.kind === 'ClassDef') return [{ start: node.name.start, end: node.end }];
  if (node.kind === 'Match') return [node];
  return suitesOf(node).flatMap((suite) => {
    const span = spanOf(suite);
    if (!span) return [];
    const isFirst = 'statements' in node && suite === node.statements;
    return { start: isFirst ? node.start : keywordBefore(file, node, span.start), end: span.end };
  });
}

/** The `else` or `finally` that opens a block. */
function keywordBefore({ text }: ParsedFile, statement: Node, blockStart: number): number {
  let from = statement.start;
  forEachChild(statement, ({ end }) => {
    if (end <= blockStart) from = end;
  });
  return from + Math.max(text.slice(from, blockStart).search(/(?<=^[ \t]*)(?:else|finally)\b/m), 0);
}

function spanOf(statements: readonly Statement[]): Span | undefined {
  return statements[0] && { start: statements[0].start, end: statements.at(-1)!.end };
}

function importRunsOf(statements: readonly Statement[]): Span[] {
  const runs: Statement[][] = [[]];
  for (const statement of statements) {
    if (statement.kind === 'Import' || statement.kind === 'ImportFrom') runs.at(-1)!.push(statement);
    else if (runs.at(-1)!.length > 0) runs.push([]);
  }
  return runs.flatMap((run) => (run.length > 1 && spanOf(run)) || []);
}

function commentFoldsOf(file: ParsedFile): Fold[] {
  const { lines } = file;
  const folds: Fold[] = [];
  const regions: number[] = [];
  for (const { start, text } of commentsOf(file)) {
    const line = lines.lineAt(start);
    const last = folds.at(-1);
    if (!lines.textOf(line).trimStart().startsWith('#')) continue;
    if (/^\s*region\b/.test(text)) regions.push(line);
    else if (/^\s*endregion\b/.test(text))
      folds.push({ firstLine: regions.pop() ?? line, lastLine: line, kind: 'region' });
    else if (last?.kind === 'comment' && last.lastLine === line - 1)
      folds[folds.length - 1] = { ...last, lastLine: line };
    else folds.push({ firstLine: line, lastLine: line, kind: 'comment' });
  }
  return folds;
}

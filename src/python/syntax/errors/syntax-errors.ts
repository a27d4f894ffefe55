/** Gathers a file's syntax errors: the parser's, those that only the finished tree shows, and syntax that is too new. */

import { commentsOf } from '../comments.js';
import type { ParsedFile } from '../parse.js';
import { Scanner } from '../scanning/scanner.js';
import { type PythonVersion, printVersion } from '../target.js';
import type { Node, Span } from '../tree.js';
import { walk } from '../walk.js';
import { checkFutureImport, checkHandlers, defersAnnotations } from './ordering.js';
import { checkMatch } from './patterns.js';
import { checkPlacement } from './placement.js';
import { checkArguments, checkDecorators, checkParameters, checkTypeParameters } from './signatures.js';
import { checkBoundName, checkStarred, checkTargets } from './targets.js';

export interface SyntaxProblem extends Span {
  readonly message: string;
}

/** What the rules about a finished tree know, and how they report. */
export interface Review {
  readonly defersAnnotations: boolean;
  readonly awaitsAtTopLevel: boolean;
  fail(span: Span, message: string): void;
  /** `subject` completes "… needs Python 3.x or later". */
  needs(since: PythonVersion, subject: string, span: Span): void;
}

/** Some of a file's code. */
export interface Region {
  walk(enter: (node: Node) => unknown): void;
  holds(offset: number): boolean;
}

/** In source order. Parses every body in the region. A stub may use the syntax of any version, since it never runs. */
export function syntaxErrorsOf(
  file: ParsedFile,
  version: PythonVersion,
  region: Region = { walk: (enter) => walk(file.module, enter), holds: () => true },
): readonly SyntaxProblem[] {
  const found: SyntaxProblem[] = [];
  const review: Review = {
    defersAnnotations: defersAnnotations(file.module, version),
    awaitsAtTopLevel: file.source.isCell,
    fail: ({ start, end }, message) => void found.push({ start, end, message }),
    needs(since, subject, span) {
      if (since > version && !file.isStub) review.fail(span, `${subject} needs Python ${printVersion(since)} or later`);
    },
  };
  region.walk((node) => checkNode(review, node));
  for (const novelty of file.source.novelties)
    if (novelty.since > version && region.holds(novelty.start)) review.needs(novelty.since, novelty.subject, novelty);

  const problems = found.length > 0 ? outsideBrokenLines(file, outsideComments(file, found).sort(byStart)) : found;
  for (const [line, fault] of file.source.faults) if (region.holds(line)) problems.push(fault);
  return [...problems, ...(region.holds(0) ? strayNulIn(file) : [])].sort(byStart);
}

/** In a string or a comment, where the scanner does not see it. */
function strayNulIn({ text, module, source }: ParsedFile): SyntaxProblem[] {
  const nul = text.indexOf('\0');
  if (nul < 0) return [];
  walk(module, () => true);
  return source.faults.size > 0 ? [] : [{ start: nul, end: nul + 1, message: 'Source cannot hold U+0000' }];
}

function checkNode(review: Review, node: Node): void {
  switch (node.kind) {
    case 'Name':
    case 'Identifier':
      checkBoundName(review, node);
      return;
    case 'Attribute':
    case 'Argument':
    case 'Number':
    case 'String':
    case 'Constant':
      return;
    case 'Call':
      checkArguments(review, node.args);
      return;
    case 'Starred':
      checkStarred(review, node);
      return;
    case 'FunctionDef':
    case 'ClassDef':
      checkDecorators(review, node.decorators);
      checkTypeParameters(review, node);
      if (node.kind === 'ClassDef') checkArguments(review, node.args);
      else checkParameters(review, node.parameters);
      return;
    case 'Lambda':
      checkParameters(review, node.parameters);
      return;
    case 'TypeAlias':
      checkTypeParameters(review, node);
      return;
    case 'Try':
      checkHandlers(review, node);
      return;
    case 'Match':
      checkMatch(review, node);
      return;
    default:
      if (node.kind === 'ImportFrom') checkFutureImport(review, node);
      checkTargets(review, node);
      checkPlacement(review, node);
  }
}

/** Type comments are in the tree, but Python never reads them. */
function outsideComments(file: ParsedFile, problems: SyntaxProblem[]): SyntaxProblem[] {
  if (problems.length === 0 || !file.source.hasTypeComments) return problems;
  const startOnLine = new Map(commentsOf(file).map(({ start }) => [file.lines.lineAt(start), start]));
  return problems.filter(({ start }) => start < (startOnLine.get(file.lines.lineAt(start)) ?? Infinity));
}

/** The tree of a broken line is a guess, so what the rules find in it is dropped. The problems are in order. */
function outsideBrokenLines(file: ParsedFile, problems: SyntaxProblem[]): SyntaxProblem[] {
  const lines = [...file.source.faults.keys()].sort((a, b) => a - b);
  let next = 0;
  let brokenUntil = -1;
  return problems.filter(({ start }) => {
    const passed = next;
    while (next < lines.length && lines[next]! <= start) next++;
    if (next > passed) brokenUntil = endOfLogicalLine(file, lines[next - 1]!);
    return start > brokenUntil;
  });
}

function endOfLogicalLine({ text, source }: ParsedFile, start: number): number {
  const scanner = new Scanner({ text, words: source.words, faults: new Map() }, start, text.length);
  do scanner.skip();
  while (!scanner.atLineEnd());
  return scanner.start;
}

function byStart(a: Span, b: Span): number {
  return a.start - b.start;
}

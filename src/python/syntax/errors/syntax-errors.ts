/** Gathers a file's syntax errors: the parser's own, and syntax that is too new. */

import type { ParsedFile } from '../parse.js';
import { type PythonVersion, printVersion } from '../target.js';
import type { Span } from '../tree.js';
import { walk } from '../walk.js';

export interface SyntaxProblem extends Span {
  readonly message: string;
}

/** In source order. Parses every body. */
export function syntaxErrorsOf(file: ParsedFile, version: PythonVersion): readonly SyntaxProblem[] {
  walk(file.module, () => true);
  const problems: SyntaxProblem[] = file.source.faults.map(({ start, end, message }) => ({ start, end, message }));
  for (const { start, end, since, subject } of file.isStub ? [] : file.source.novelties) {
    if (since > version)
      problems.push({ start, end, message: `${subject} needs Python ${printVersion(since)} or later` });
  }
  return problems.sort((a, b) => a.start - b.start);
}

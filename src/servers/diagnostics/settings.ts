// Mistakes in settings. They explain wrong answers, so each is shown once, and stays on its line until it is mended.
import type * as lsp from 'vscode-languageserver-protocol';
import { isAbsolute } from '../../python/modules/files/paths.js';
import { describeProblem, distinctProblems, messageOfProblem, type Problem } from '../../python/modules/problem.js';
import type { Features } from '../../runtime/server-interface.js';
import type { Session } from '../session.js';

/** LSP numbers its messages and its diagnostics alike. */
const SEVERITIES = { fatal: 1, error: 1, warning: 2 } as const;

/** Returns the function that stops it. */
export function reportSettingsProblems({ lsp }: Features, session: Session): () => void {
  const shown = new Set<string>();
  /** By file, as JSON. */
  const published = new Map<string, string>();

  function report(): void {
    const problems = distinctProblems(session.workspace.projects.flatMap((project) => project.problems));
    for (const problem of problems) {
      const identity = describeProblem({ ...problem, line: undefined });
      if (!shown.has(identity))
        void lsp.window.showMessage({ type: SEVERITIES[problem.severity], message: describeProblem(problem) });
      shown.add(identity);
    }
    for (const file of new Set([...published.keys(), ...problems.map(({ source }) => source).filter(isAbsolute)])) {
      const diagnostics = problems.filter(({ source }) => source === file).map(diagnosticOf);
      if (published.get(file) === JSON.stringify(diagnostics)) continue;
      published.set(file, JSON.stringify(diagnostics));
      void lsp.publishDiagnostics({ uri: session.uris.uriOf(file), diagnostics });
    }
  }

  session.onProject(report);
  return session.onChange(({ changes }) => {
    if (changes.some(({ kind }) => kind !== 'document' && kind !== 'notebook')) report();
  });
}

function diagnosticOf(problem: Problem): lsp.Diagnostic {
  const line = (problem.line ?? 1) - 1;
  return {
    range: { start: { line, character: 0 }, end: { line: line + 1, character: 0 } },
    severity: SEVERITIES[problem.severity],
    source: 'Typewell',
    message: messageOfProblem(problem),
  };
}

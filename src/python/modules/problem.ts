/** Something wrong with a project's set-up. Analysis goes on without the part at fault. */
export interface Problem {
  /** A file or folder, or where else a setting came from: `--python`, `editor settings`, a variable. */
  readonly source: string;
  /** As in `tool.typewell.include[1]`. */
  readonly key?: string;
  /** Counted from 1. */
  readonly line?: number;
  readonly message: string;
  /** An error fails a check. After a fatal one, what the settings ask for cannot be known, so no check can run. */
  readonly severity: 'warning' | 'error' | 'fatal';
}

export function describeProblem({ source, key, line, message }: Problem): string {
  return [line === undefined ? source : `${source}:${line}`, key, message].filter(Boolean).join(': ');
}

/** For where its file and line are shown apart. */
export function messageOfProblem({ key, message }: Problem): string {
  return key ? `${key}: ${message}` : message.replace(/^./, (first) => first.toUpperCase());
}

/** Of two that read the same, the more severe is kept. */
export function distinctProblems(problems: readonly Problem[]): Problem[] {
  const distinct = new Map<string, Problem>();
  for (const problem of problems) {
    const text = describeProblem(problem);
    if ((distinct.get(text)?.severity ?? 'warning') === 'warning') distinct.set(text, problem);
  }
  return [...distinct.values()];
}

/** Without the key and the value at fault. `extends` may name any file, such as one of credentials. */
export function unquoted({ source, line, severity }: Problem): Problem {
  return { source, line, severity, message: 'there is a mistake here, which is not quoted from outside the project' };
}

export function isFatal({ severity }: Problem): boolean {
  return severity === 'fatal';
}

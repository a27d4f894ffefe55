/** Something wrong with a project's set-up. Analysis goes on without the part at fault. */
export interface Problem {
  /** A file or folder, or where else a setting came from: `--python`, `editor settings`, a variable. */
  readonly source: string;
  readonly key?: string;
  /** Counted from 1. */
  readonly line?: number;
  readonly message: string;
}

export function describeProblem({ source, key, line, message }: Problem): string {
  return [line === undefined ? source : `${source}:${line}`, key, message].filter(Boolean).join(': ');
}

export function distinctProblems(problems: readonly Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()];
}

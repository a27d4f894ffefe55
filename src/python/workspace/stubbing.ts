/** Writes the stubs of a package's modules, and checks them together until none has an error. */
import { diagnosticsOf } from '../check/diagnostics.js';
import { MemoryAllowance } from '../check/memory.js';
import { namesTakenBy, stubLinesOf } from '../inspect/stubs/module.js';
import type { Line } from '../inspect/stubs/page.js';
import { moduleAt } from '../program/engine.js';
import { fileAt } from './codebase.js';
import type { Workspace } from './workspace.js';

export interface Stubs {
  /** By the path of the source. */
  readonly texts: ReadonlyMap<string, string>;
  /** How many lines have a fault that the source has too, and so a comment that ignores it. */
  readonly ignored: number;
}

/**
 * `scratch` is another workspace on the same files, in which the stubs are laid beside their sources. A definition with
 * an error first loses its inferred types. `advance` is called once for each source.
 */
export function stubsOf(
  workspace: Workspace,
  scratch: Workspace,
  sources: readonly string[],
  advance: () => void,
): Stubs {
  const allowance = new MemoryAllowance();
  const taken = new Set(sources.flatMap((path) => namesTakenBy(fileAt(workspace, path))));
  const drafts = sources.map((path) => ({
    path,
    doubted: new Set<number>(),
    /** The origins whose error did not go with their inferred types, which they then get back. */
    cleared: new Set<number>(),
    lines: [] as Line[],
    faulty: new Set<number>(),
  }));
  for (let pending = drafts, isFirst = true; pending.length > 0; isFirst = false) {
    for (const draft of pending) {
      const file = fileAt(workspace, draft.path);
      draft.lines = stubLinesOf(file, taken, draft.doubted).flatMap((line) =>
        line.text.split('\n').map((text) => ({ ...line, text })),
      );
      allowance.charge(file.engine, file.module);
      if (isFirst) advance();
    }
    scratch.batch(() => {
      for (const { path, lines } of pending) scratch.setDocument(stubPathOf(path), textOf(lines));
    });
    pending = drafts.filter((draft) => {
      const { doubted, cleared, lines } = draft;
      draft.faulty = faultyLinesOf(scratch, stubPathOf(draft.path));
      const origins = new Set([...draft.faulty].flatMap((index) => lines[index]?.origin ?? []));
      const open = [...origins].filter((origin) => !cleared.has(origin));
      for (const origin of open) (doubted.delete(origin) ? cleared : doubted).add(origin);
      return open.length > 0;
    });
  }
  const silenced = ({ lines, faulty }: (typeof drafts)[number]): Line[] =>
    lines.map(({ text }, index) => ({ text: faulty.has(index) ? `${text}  # type: ignore` : text }));
  return {
    texts: new Map(drafts.map((draft) => [draft.path, textOf(silenced(draft))])),
    ignored: drafts.reduce((sum, { faulty }) => sum + faulty.size, 0),
  };
}

function stubPathOf(source: string): string {
  return `${source}i`;
}

function textOf(lines: readonly Line[]): string {
  return lines.map(({ text }) => `${text}\n`).join('');
}

function faultyLinesOf(workspace: Workspace, path: string): Set<number> {
  const { engine, settings } = workspace.projectOf(path);
  const module = moduleAt(engine, path);
  const errors = diagnosticsOf(engine, module, settings, { hints: false }).filter(
    ({ severity }) => severity === 'error',
  );
  return new Set(errors.map(({ start }) => module.lines.lineAt(start)));
}

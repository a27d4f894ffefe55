/** Tries proposals in a workspace of its own, and withdraws them until the check finds nothing that it did not before. */
import { type Diagnostic, diagnosticsOf } from '../../check/diagnostics.js';
import { MemoryAllowance } from '../../check/memory.js';
import { type Draft, offsetBefore, type Picks } from '../../edit/annotate/drafts.js';
import type { Proposal } from '../../edit/annotate/proposals.js';
import { suspectsOf } from '../../edit/annotate/suspects.js';
import { moduleAt } from '../../program/engine.js';
import { fileAt } from '../codebase.js';
import type { Workspace } from '../workspace.js';

export type Drafter = (path: string, picks: Picks) => Draft;

interface NewError {
  readonly path: string;
  readonly key: string;
  readonly diagnostic: Diagnostic;
}

/** An error that outlasts this many suspects is searched for, so that no more are withdrawn for nothing. */
const MOST_GUESSES = 3;

export class Trial {
  readonly #allowance = new MemoryAllowance();
  readonly #drafts = new Map<string, Draft>();
  readonly #shown = new Map<string, string>();
  /** The proposals of earlier rounds, which stay. */
  readonly #kept = new Map<Proposal, number>();
  /** What each file had before this round's proposals were written. */
  readonly #known = new Map<string, Set<string>>();

  /** `checked` are the files in which no error may appear. */
  constructor(
    readonly workspace: Workspace,
    readonly checked: readonly string[],
    readonly drafter: Drafter,
  ) {}

  /** By path. Between rounds, the workspace has their text. */
  get drafts(): ReadonlyMap<string, Draft> {
    return this.#drafts;
  }

  /** Keeps the proposals that bring no error, and gives the others. `onPass` is told of each pass over the files. */
  round(proposals: readonly Proposal[], onPass: () => () => void): Proposal[] {
    const inEachFile = (work: (path: string) => void): void => {
      const advance = onPass();
      for (const path of this.checked) {
        work(path);
        const { engine, module } = fileAt(this.workspace, path);
        this.#allowance.charge(engine, module);
        advance();
      }
    };
    inEachFile((path) => this.#known.set(path, new Set(this.#errorsIn(path).map(({ key }) => key))));
    const picks = new Map(proposals.map((each) => [each, 0]));
    const guesses = new Map<string, Set<Proposal | undefined>>();
    while (picks.size > 0) {
      this.#show(picks);
      const standing = new Map([...picks.keys()].map((each) => [`${each.nameOffset} ${each.path}`, each]));
      const blamed = new Set<Proposal>();
      const unexplained: NewError[] = [];
      inEachFile((path) => {
        for (const error of this.#newErrorsIn(path)) {
          const id = `${error.key} ${error.diagnostic.message} ${path}`;
          const suspect = this.#suspectOf(error, standing);
          guesses.set(id, (guesses.get(id) ?? new Set()).add(suspect));
          if (suspect && guesses.get(id)!.size <= MOST_GUESSES) blamed.add(suspect);
          else unexplained.push(error);
        }
      });
      if (blamed.size + unexplained.length === 0) break;
      for (const each of blamed) giveWay(picks, each);
      // A search takes many checks, so it waits until no error has a suspect.
      if (blamed.size === 0) for (const error of unexplained) this.#searchFor(error, picks);
    }
    this.#show(picks);
    const written = new Set([...this.#drafts.values()].flatMap((draft) => draft.written));
    for (const [proposal, index] of picks) if (written.has(proposal)) this.#kept.set(proposal, index);
    return proposals.filter((each) => !written.has(each));
  }

  #suspectOf({ path, diagnostic }: NewError, standing: ReadonlyMap<string, Proposal>): Proposal | undefined {
    for (const suspect of suspectsOf(fileAt(this.workspace, path), diagnostic)) {
      const proposal = standing.get(`${this.#offsetBefore(suspect.path, suspect.nameOffset)} ${suspect.path}`);
      if (proposal) return proposal;
    }
    return undefined;
  }

  /** Finds by halving the proposal with which an error first appears. */
  #searchFor({ path, key }: NewError, picks: Map<Proposal, number>): void {
    // Those of the error's own file are likeliest, and leaving them out costs least.
    const all = [...picks].sort(([a], [b]) => Number(a.path === path) - Number(b.path === path));
    const appearsWith = (count: number): boolean => {
      this.#show(new Map(all.slice(0, count)));
      return this.#newErrorsIn(path).some((error) => error.key === key);
    };
    if (all.length === 0 || !appearsWith(all.length)) return;
    let [without, within] = [0, all.length];
    const foreign = all.findIndex(([each]) => each.path === path);
    for (let middle = foreign > 0 ? foreign : within >> 1; within - without > 1; middle = (without + within) >> 1) {
      if (appearsWith(middle)) within = middle;
      else without = middle;
    }
    giveWay(picks, all[within - 1]![0]);
  }

  #show(picks: Picks): void {
    const byPath = new Map([...this.#drafts.keys()].map((path) => [path, new Map<Proposal, number>()]));
    for (const [proposal, index] of [...this.#kept, ...picks])
      byPath.set(proposal.path, (byPath.get(proposal.path) ?? new Map()).set(proposal, index));
    this.workspace.batch(() => {
      for (const [path, own] of byPath) {
        const summary = [...own].map(([{ start, choices }, index]) => start + JSON.stringify(choices[index])).join();
        if (this.#shown.get(path) === summary) continue;
        const draft = this.drafter(path, own);
        this.#shown.set(path, summary);
        this.#drafts.set(path, draft);
        this.workspace.setDocument(path, draft.text);
      }
    });
  }

  #newErrorsIn(path: string): NewError[] {
    return this.#errorsIn(path).filter(({ key }) => !this.#known.get(path)!.has(key));
  }

  #errorsIn(path: string): NewError[] {
    const { engine, settings, baseline } = this.workspace.projectOf(path);
    return diagnosticsOf(engine, moduleAt(engine, path), settings, { hints: false }).map((diagnostic) => {
      const { start, rule, fingerprint } = diagnostic;
      // A baseline no longer knows an error whose statement has changed.
      const key = `${this.#offsetBefore(path, start)} ${rule} ${baseline ? fingerprint?.statement : ''}`;
      return { path, key, diagnostic };
    });
  }

  #offsetBefore(path: string, offset: number): number {
    const draft = this.#drafts.get(path);
    return draft ? offsetBefore(draft, offset) : offset;
  }
}

/** To its next choice, or to none. */
function giveWay(picks: Map<Proposal, number>, proposal: Proposal): void {
  const next = picks.get(proposal)! + 1;
  if (next < proposal.choices.length) picks.set(proposal, next);
  else picks.delete(proposal);
}

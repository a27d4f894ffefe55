/**
 * Annotating goes in rounds, since each annotation is evidence for others. The last round tries all that the text
 * suggests, and keeps nothing. So a second run, which repeats that round, changes nothing.
 */
import { MemoryAllowance } from '../../check/memory.js';
import { type Draft, draftOf, forOriginal, mayDeferAnnotations } from '../../edit/annotate/drafts.js';
import { type Proposal, proposalsFor } from '../../edit/annotate/proposals.js';
import { importRuleOf, reservationsBy } from '../../edit/annotate/star-imports.js';
import type { File } from '../../edit/plan.js';
import { functionsThatAreRead, handoversIn } from '../../inspect/annotation-readers.js';
import { fileAt } from '../codebase.js';
import type { Workspace } from '../workspace.js';
import { Trial } from './trial.js';

export interface Job {
  /** It stays as it is. */
  readonly workspace: Workspace;
  /** Another on the same files, which is left with the drafts as open documents. */
  readonly scratch: Workspace;
  readonly targets: readonly string[];
  /** The targets, and all other files of their projects. */
  readonly checked: readonly string[];
  /** Told of each pass over some files. What it gives is called after each file. */
  onPass(verb: string, total: number): () => void;
}

export interface Annotated {
  /** Of the files that change. */
  readonly drafts: ReadonlyMap<string, Draft>;
  /** How many annotations had evidence, but would have brought an error. */
  readonly withdrawn: number;
}

export function annotateInRounds({ workspace, scratch, targets, checked, onPass }: Job): Annotated {
  const inEach = <Item>(verb: string, paths: readonly string[], work: (file: File) => Item[]): Item[] => {
    const allowance = new MemoryAllowance();
    const advance = onPass(verb, paths.length);
    return paths.flatMap((path) => {
      const file = fileAt(scratch, path);
      const items = work(file);
      allowance.charge(file.engine, file.module);
      advance();
      return items;
    });
  };
  const mayImport = importRuleOf(inEach('Read', checked, reservationsBy));
  const mayDefer = (path: string): boolean =>
    mayImport(path, 'annotations', '__future__') && mayDeferAnnotations(fileAt(workspace, path));
  const deferring = new Set(targets.filter(mayDefer));
  const trial = new Trial(scratch, checked, (path, picks) =>
    draftOf(fileAt(workspace, path), picks, deferring.has(path)),
  );
  const failed = new Set<string>();
  for (let round = 1; ; round++) {
    const spared = functionsThatAreRead(inEach(`Round ${round}: read`, checked, handoversIn));
    const all = inEach(`Round ${round}: inferred`, targets, (file) => {
      const draft = trial.drafts.get(file.module.path);
      return proposalsFor(file, { spared, mayImport }).map((each) => (draft ? forOriginal(draft, each) : each));
    });
    const keepsAny = (proposals: readonly Proposal[]): boolean => {
      const withdrawn = trial.round(proposals, () => onPass(`Round ${round}: checked`, checked.length));
      for (const each of withdrawn) failed.add(keyOf(each));
      return withdrawn.length < proposals.length;
    };
    // What has failed once is tried again only when nothing else is left.
    const fresh = all.filter((each) => !failed.has(keyOf(each)));
    if ((fresh.length > 0 && keepsAny(fresh)) || (fresh.length < all.length && keepsAny(all))) continue;
    return {
      drafts: new Map([...trial.drafts].filter(([, { written }]) => written.length > 0)),
      withdrawn: all.length,
    };
  }
}

function keyOf({ path, start, choices }: Proposal): string {
  return `${path} ${start} ${choices.map(({ unquoted }) => unquoted)}`;
}

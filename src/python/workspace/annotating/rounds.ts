/**
 * Annotating goes in rounds, since each annotation is evidence for others. A round starts from the text alone, and the
 * last is one that keeps nothing. So a second run, which repeats that round, changes nothing.
 */
import { MemoryAllowance } from '../../check/memory.js';
import { draftOf, mayDeferAnnotations } from '../../edit/annotate/drafts.js';
import { proposalsFor, type Subject } from '../../edit/annotate/proposals.js';
import type { File } from '../../edit/plan.js';
import { functionsThatAreRead, handoversIn } from '../../inspect/annotation-readers.js';
import { fileAt } from '../codebase.js';
import type { Workspace } from '../workspace.js';
import { Trial } from './trial.js';

export interface Job {
  /** It is left with the new texts as open documents. */
  readonly workspace: Workspace;
  /** Another on the same files, in which drafts are checked. */
  readonly scratch: Workspace;
  readonly targets: readonly string[];
  /** The targets, and all other files of their projects. */
  readonly checked: readonly string[];
  /** Told of each pass over some files. What it gives is called after each file. */
  onPass(verb: string, total: number): () => void;
}

export interface Annotated {
  /** Of the files that changed. */
  readonly texts: ReadonlyMap<string, string>;
  readonly added: Record<Subject, number>;
  /** How many had evidence, but would have brought an error. */
  readonly withdrawn: number;
}

export function annotateInRounds({ workspace, scratch, targets, checked, onPass }: Job): Annotated {
  const inEach = <Item>(verb: string, paths: readonly string[], work: (file: File) => Item[]): Item[] => {
    const allowance = new MemoryAllowance();
    const advance = onPass(verb, paths.length);
    return paths.flatMap((path) => {
      const file = fileAt(workspace, path);
      const items = work(file);
      allowance.charge(file.engine, file.module);
      advance();
      return items;
    });
  };
  const texts = new Map<string, string>();
  const added = { parameter: 0, return: 0, variable: 0 };
  const deferring = new Set(targets.filter((path) => mayDeferAnnotations(fileAt(workspace, path))));
  for (let round = 1; ; round++) {
    const spared = functionsThatAreRead(inEach(`Round ${round}: read`, checked, handoversIn));
    const proposals = inEach(`Round ${round}: inferred`, targets, (file) => proposalsFor(file, spared));
    if (proposals.length === 0) return { texts, added, withdrawn: 0 };
    const trial = new Trial(
      scratch,
      checked,
      (path, picks) => draftOf(fileAt(workspace, path), picks, deferring.has(path)),
      () => onPass(`Round ${round}: checked`, checked.length),
    );
    const drafts = trial.settle(proposals);
    if (drafts.size === 0) return { texts, added, withdrawn: proposals.length };
    workspace.batch(() => {
      for (const [path, { text, written }] of drafts) {
        workspace.setDocument(path, text);
        texts.set(path, text);
        for (const { subject } of written) added[subject]++;
      }
    });
  }
}

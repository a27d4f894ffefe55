// An edit across files that is undone and redone as one, from any of them.
import { invertedEffects, isolateHistory, redo, undo } from '@codemirror/commands';
import {
  type ChangeSet,
  type ChangeSpec,
  type Extension,
  StateEffect,
  StateField,
  type Transaction,
} from '@codemirror/state';
import { EditorView } from '@codemirror/view';

interface Step {
  readonly views: readonly EditorView[];
  /** Does or undoes what is not text, such as the renaming of a file. */
  readonly alongside: ((isDone: boolean) => void) | undefined;
  isDone: boolean;
}

interface Turn {
  readonly step: Step;
  readonly isDone: boolean;
}

/** Marks each file's share of a step, in its history too. */
const turn = StateEffect.define<Turn>();

/** For each step, the changes that would reverse this file's last turn, moved along by all edits since. */
const reversals = StateField.define<ReadonlyMap<Step, ChangeSet>>({
  create: () => new Map(),
  update(before, transaction) {
    const { changes, docChanged, startState } = transaction;
    const turns = turnsIn(transaction);
    if (!docChanged && turns.length === 0) return before;
    return new Map([
      ...[...before].map(([step, reversal]) => [step, reversal.map(changes)] as const),
      ...turns.map(({ step }) => [step, changes.invert(startState.doc)] as const),
    ]);
  },
});

export const steps: Extension = [
  reversals,
  invertedEffects.of((transaction) =>
    turnsIn(transaction).map(({ step, isDone }) => turn.of({ step, isDone: !isDone })),
  ),
  EditorView.updateListener.of(({ transactions, view }) => {
    for (const made of transactions.flatMap(turnsIn)) if (made.isDone !== made.step.isDone) spread(made, view);
  }),
];

/** `alongside` is called for each undo and redo, and not now. */
export function performStep(edits: ReadonlyMap<EditorView, ChangeSpec>, alongside?: Step['alongside']): void {
  const step: Step = { views: [...edits.keys()], alongside, isDone: true };
  for (const [view, changes] of edits) takeTurn(view, changes, { step, isDone: true });
}

function spread(made: Turn, origin: EditorView): void {
  const { step, isDone } = made;
  step.isDone = isDone;
  for (const view of step.views.filter((other) => other !== origin)) {
    const fromHistory = nextInHistory(view, made);
    // Otherwise more was typed there since, and that stays.
    if (fromHistory) view.dispatch(fromHistory);
    else takeTurn(view, view.state.field(reversals).get(step)!, made);
  }
  step.alongside?.(isDone);
}

/** The undo or the redo that would make this turn, if either would. */
function nextInHistory({ state }: EditorView, { step, isDone }: Turn): Transaction | undefined {
  const candidates: Transaction[] = [];
  for (const command of [undo, redo]) command({ state, dispatch: (transaction) => candidates.push(transaction) });
  return candidates.find((candidate) => turnsIn(candidate).some((it) => it.step === step && it.isDone === isDone));
}

function takeTurn(view: EditorView, changes: ChangeSpec, made: Turn): void {
  view.dispatch({ changes, effects: turn.of(made), annotations: isolateHistory.of('full') });
}

function turnsIn({ effects }: Transaction): Turn[] {
  return effects.flatMap((effect) => (effect.is(turn) ? effect.value : []));
}

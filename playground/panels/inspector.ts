// The computed, declared and expected type of the selection, and what is observed where the first has a gap.
import type { LSPClient } from '@codemirror/lsp-client';
import { ExtensionMethod, type TypesAtResult } from '../../src/servers/extensions/protocol.js';
import { Method } from '../../src/tsp/protocol.js';
import { byId, element } from '../dom.js';
import { inspectedMarks } from '../editor/editor.js';
import type { OpenFile } from '../editor/files.js';
import type { Navigation } from '../editor/navigation.js';
import { describePosition, rangeOf, type Span, spanOf } from '../editor/positions.js';
import { evidenceList } from './evidence.js';
import { type TreeContext, typeTree } from './type-tree.js';

const QUESTIONS = [
  {
    key: 'computed',
    title: 'Computed',
    meaning: 'what it is at this point',
    absent: 'Put the cursor in an expression',
  },
  { key: 'declared', title: 'Declared', meaning: 'what its annotation says', absent: 'Nothing is declared' },
  { key: 'expected', title: 'Expected', meaning: 'what its place asks for', absent: 'Nothing is expected here' },
] as const;

const MAX_SUBJECT_LENGTH = 200;

export class Inspector {
  readonly #choices = new Map<string, boolean>();
  #drawn = '';

  constructor(
    private readonly client: LSPClient,
    private readonly navigation: Navigation,
  ) {}

  async inspect(file: OpenFile, isCurrent: () => boolean): Promise<void> {
    const { client } = this;
    const { doc, selection } = file.view.state;
    const arg = { uri: file.uri, range: rangeOf(doc, withoutSpace(file, selection.main)) };
    const snapshot: number | null = await client.request(Method.getSnapshot, undefined);
    if (snapshot === null || !isCurrent()) return;
    const result: TypesAtResult | null = await client.request(ExtensionMethod.getTypesAt, { arg, snapshot });
    if (!result || !isCurrent()) return;

    const span = result.range && spanOf(doc, result.range);
    inspectedMarks.show(file.view, span && selection.main.empty ? [{ ...span, class: 'inspected' }] : []);
    byId('subject').textContent = span ? doc.sliceString(span.from, span.to).slice(0, MAX_SUBJECT_LENGTH) : '';
    byId('place').textContent = `${file.name}:${describePosition((result.range ?? arg.range).start)}`;

    // Within one word nothing changes, so the trees stay as they are, scrolled or focused.
    const answer = JSON.stringify([file.uri, snapshot, result]);
    if (answer === this.#drawn) return;
    this.#drawn = answer;
    showAnswers(result, {
      types: result.types,
      choices: this.#choices,
      reveal: (declaration) => void this.navigation.reveal(declaration),
      askMembers: (type) => client.request(ExtensionMethod.getMembers, { arg, type, snapshot }),
    });
  }
}

/** A selection made by hand often takes in a space or a line's end. */
function withoutSpace({ view }: OpenFile, { from, to }: Span): Span {
  const text = view.state.sliceDoc(from, to);
  const start = to - text.trimStart().length;
  return { from: start, to: start + text.trim().length };
}

function showAnswers(result: TypesAtResult, context: TreeContext): void {
  const [computed, ...others] = QUESTIONS.map(({ key, title, meaning, absent }) => {
    const index = result[key];
    const answer = index === undefined ? element('p', 'absent', absent) : typeTree(context, key, index);
    return card(key, title, meaning, answer);
  });
  byId('answers').replaceChildren(computed!, ...observationCards(result, context), ...others);
}

function observationCards({ observed, evidence = [] }: TypesAtResult, context: TreeContext): HTMLElement[] {
  const reasons = evidenceList(context, evidence);
  if (observed === undefined)
    return evidence.length > 0 ? [card('observed', 'Unknown', 'where the type was lost', reasons)] : [];
  const tree = typeTree(context, 'observed', observed);
  return [card('observed', 'Observed', "a guess from the project's own uses", tree, reasons)];
}

function card(style: string, title: string, meaning: string, ...content: HTMLElement[]): HTMLElement {
  return element(
    'section',
    `answer ${style}`,
    element('h3', '', title, ' ', element('small', '', meaning)),
    ...content,
  );
}

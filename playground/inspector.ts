// The computed, declared and expected type of the selection.
import { ExtensionMethod, type MembersResult, type TypesAtResult } from '../src/servers/extensions/protocol.js';
import { Method, type Node } from '../src/tsp/protocol.js';
import { byId, element } from './dom.js';
import { inspectedMarks } from './editor.js';
import type { Files, OpenFile } from './files.js';
import { describePosition, rangeOf, type Span, spanOf } from './positions.js';
import { typeTree } from './type-tree.js';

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

export async function inspectSelection(files: Files, file: OpenFile, isCurrent: () => boolean): Promise<void> {
  const { client } = files;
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
  showAnswers(
    result,
    (declaration) => void files.reveal(declaration),
    () => client.request(ExtensionMethod.getMembers, { arg: { ...arg, range: result.range }, snapshot }),
  );
}

/** A selection made by hand often takes in a space or a line's end. */
function withoutSpace({ view }: OpenFile, { from, to }: Span): Span {
  const text = view.state.sliceDoc(from, to);
  const start = to - text.trimStart().length;
  return { from: start, to: start + text.trim().length };
}

function showAnswers(
  result: TypesAtResult,
  reveal: (declaration: Node) => void,
  askMembers: () => Promise<MembersResult | null>,
): void {
  const cards = QUESTIONS.map(({ key, title, meaning, absent }) => {
    const index = result[key];
    const answer =
      index === undefined
        ? element('p', 'absent', absent)
        : typeTree({ ...result, reveal }, index, key === 'computed' ? askMembers : undefined);
    return element('section', `answer ${key}`, element('h3', '', title, ' ', element('small', '', meaning)), answer);
  });
  byId('answers').replaceChildren(...cards);
}

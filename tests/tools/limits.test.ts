// A reply that rests on a limit names it, with its line.
import { expect, test } from 'vitest';
import { toolsWith } from './harness.js';

const DEEP = `class Box:
    def open(self) -> None: ...

boxes = ${'['.repeat(20)}Box()${']'.repeat(20)}
boxes${'[0]'.repeat(20)}.open()
`;
const noticeAt = (place: string) => `${place}: the limit typeDepth was reached, so a type may be imprecise`;

test.each([
  ['check', {}, 'main.py:4'],
  ['check', { paths: ['draft.py'], text: `\n${DEEP}` }, 'draft.py:5'],
  ['type_at', { file: 'main.py', line: 4 }, 'main.py:4'],
  ['find_references', { name: 'main.Box.open' }, 'main.py:5'],
  ['find_calls', { name: 'main.Box.open' }, 'main.py:5'],
])('%s names it, and again when it is asked again (%#)', async (tool, input, place) => {
  const { ask } = toolsWith({ 'main.py': DEEP });
  const reply = await ask(tool, input);
  expect(reply.data.limits).toEqual([noticeAt(place)]);
  expect(reply.text).toContain(noticeAt(place));
  expect(await ask(tool, input)).toEqual(reply);
});

test('it is not named for other files, or once the code is mended', async () => {
  const { ask, write } = toolsWith({ 'main.py': DEEP, 'other.py': '' });
  expect((await ask('check')).data).toMatchObject({ errors: 0, limits: [noticeAt('main.py:4')] });
  expect((await ask('check', { paths: ['other.py'] })).data.limits).toBeUndefined();
  write('main.py', '');
  expect((await ask('check')).data.limits).toBeUndefined();
});

// `check`, limited to what is new.
import { expect, test } from 'vitest';
import { toolsWith, VENV } from './harness.js';

const LIBRARY = 'def size(text: str) -> int: ...\n';
const OLD = 'from lib import size\ndef f():\n    size(1)\n    size("a")\n';

function started(more = {}) {
  const tools = toolsWith({ ...VENV, 'lib.py': LIBRARY, 'old.py': OLD, ...more });
  async function placesOf(input: object = { since: 'start' }) {
    const { groups } = (await tools.ask('check', input)).data;
    return groups.flatMap(({ file, items }) => items.map(({ line }) => `${file}:${line}`));
  }
  return { ...tools, placesOf };
}

test('an error that was there at the start is left out, however its lines move, and counted', async () => {
  const { ask, write, placesOf } = started();
  write('old.py', `\n\n${OLD.replace('size(1)', 'size( 1 )')}`);
  expect(await ask('check', { since: 'start' })).toMatchObject({ data: { errors: 0, older: 1 } });
  expect(await placesOf({})).toEqual(['old.py:5']);
});

test('what was caused before the first question is new: in another file, in a new one, or just like an old one', async () => {
  const { write, placesOf } = started({ 'user.py': 'from lib import size\nsize("a").real\n' });
  write('lib.py', LIBRARY.replace('int', 'str'));
  write('new.py', 'len(1)\n');
  write('old.py', `${OLD}    size(1)\n`);
  expect(await placesOf()).toEqual(['new.py:1', 'old.py:5', 'user.py:2']);
  write('lib.py', LIBRARY);
  expect(await placesOf()).toEqual(['new.py:1', 'old.py:5']);
  expect(await placesOf({ since: 'start', paths: ['old.py'], text: `${OLD}len(2)` })).toEqual(['old.py:5']);
});

test('files that come, go and move', async () => {
  const { write, remove, placesOf } = started({ 'hopeful.py': 'import later\nlen(later.count)\n' });
  remove('old.py');
  write('moved.py', OLD);
  write('later.py', 'count = 1\n');
  expect(await placesOf()).toEqual(['hopeful.py:2']);
  remove('lib.py');
  expect(await placesOf()).toEqual(['hopeful.py:2', 'moved.py:1']);
});

test('a change of the settings is mentioned', async () => {
  const { write, text } = started();
  await text('check', { since: 'start' });
  write('pyrightconfig.json', '{ "typeCheckingMode": "strict" }');
  expect(await text('check', { since: 'start' })).toContain('The settings or the environment have changed');
});

test('the baseline holds by default, and can be set aside', async () => {
  const { write, text, placesOf } = started();
  expect(await text('check', { since: 'baseline' })).toContain('There is no baseline');
  write('typewell-baseline.jsonl', '{"typewellBaseline":1}\n["old.py","f","reportArgumentType","1",""]\n');
  expect([await placesOf({}), await placesOf({ since: 'baseline' })]).toEqual([[], []]);
  expect(await placesOf({ since: 'ever' })).toEqual(['old.py:3']);
});

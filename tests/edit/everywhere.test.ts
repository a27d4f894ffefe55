// The edits as the library, the agents' tools and different editors get them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProject } from '../../src/api/index.js';
import { userIn } from '../ide/user.js';
import { uriOf } from '../servers/editor.js';
import { toolsWith } from '../tools/harness.js';

const FILES = {
  'pyrightconfig.json': '{"include": ["shop.py"]}',
  'shop.py':
    'import os\n\n\nclass Cart:\n    def add(self, item, count): return os.sep\n\n\ndef other(x): x.add(1, 2)\n',
  'store.py': 'import os\n\nif __name__ == "__main__":\n    print(os.name)\n',
  'tests/test_a.py': 'from shop import Cart\nCart().add("a", 2)\n',
};

test('the library gives the edits and the doubts, or throws the refusal', () => {
  const project = openProject({ files: FILES });
  const { files, doubts } = project.rename('shop.Cart.add', 'put');
  expect(files.map(({ text }) => text)).toEqual([
    FILES['shop.py'].replace('add', 'put'),
    FILES['tests/test_a.py'].replace('add', 'put'),
  ]);
  expect(files[1]!.edits).toMatchObject([{ text: 'put', location: { start: { line: 1, character: 7 } } }]);
  expect(doubts).toMatchObject([
    { text: 'put', isEdited: false, location: { path: '/project/shop.py', start: { line: 7 } } },
  ]);
  expect(project.findCalls('shop.Cart.add').map(({ location }) => location.path)).toContain('/project/tests/test_a.py');

  const reshaped = project.changeSignature('shop.Cart.add', ['count', '*', 'item', 'tax: float = 0.2']).files;
  expect(reshaped[0]!.text).toContain('def add(self, count, *, item, tax: float = 0.2)');
  expect(reshaped[1]!.text).toContain('add(2, item="a")');
  expect(project.move('shop.Cart', 'store').files[1]!.text).toMatch(/^import os\n\nclass Cart:\n.*\n\n\nif __name__/);
  expect(project.rename('shop.Cart.add.item', 'thing').files[0]!.text).toContain('(self, thing, count)');

  const refused = expect.objectContaining({ code: 'refused' });
  expect(() => project.rename('os.getcwd', 'x')).toThrow(refused);
  expect(() => project.move('shop.Cart', 'absent.x')).toThrow('no package absent');
  expect(() => project.move('shop.Cart.add', 'store')).toThrow('top level');
  expect(() => project.changeSignature('shop.Cart.add', ['item', 'count', 'tax'])).toThrow('needs a default');
});

test('an agent is shown a diff, and nothing is written', async () => {
  const tools = toolsWith(FILES);
  const text = await tools.text('preview_edit', { name: 'Cart.add', newName: 'put' });
  expect(text).toContain('shop.py:8: the type of the receiver does not tell');
  expect(text).toContain('+Cart().put("a", 2)');
  expect(readFileSync(join(tools.root, 'shop.py'), 'utf8')).toBe(FILES['shop.py']);
  expect(await tools.text('find_references', { name: 'shop.Cart' })).toContain('tests/test_a.py');
  expect(await tools.ask('preview_edit', { name: 'shop.Cart', newName: 'other' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('already in use'),
  });
  expect((await tools.ask('preview_edit', { name: 'shop.Cart' })).isError).toBe(true);
});

test('an editor that can ask is offered the doubtful edits, for confirmation', async () => {
  const workspaceEdit = { documentChanges: true, changeAnnotationSupport: {} };
  const user = await userIn('class A:\n    def ‸old(self): ...\ndef f(a): a.old()', { workspace: { workspaceEdit } });
  const { documentChanges, changeAnnotations } = await user.ask('rename', { newName: 'new' });
  const annotations = documentChanges[0].edits.map(
    ({ annotationId }) => changeAnnotations[annotationId]?.needsConfirmation,
  );
  expect(annotations).toEqual([undefined, true]);
});

test('columns in a file that is not open count in its own encoding', async () => {
  const user = await userIn('def ‸total(): ...', { general: { positionEncodings: ['utf-8'] } });
  user.editor.disk.writeFile(
    '/project/old.py',
    Buffer.from('# coding: latin-1\nfrom main import *\nprint("\xe9\xe9", total())\n', 'latin1'),
  );
  const { changes } = await user.ask('rename', { newName: 'amount' });
  expect(changes[uriOf('old.py')][0].range).toEqual({
    start: { line: 2, character: 14 },
    end: { line: 2, character: 19 },
  });
});

test.each([
  ['needs a package that is absent', 'import absent\n', ['need this too']],
  ['loads a module that does', 'import plugin\n', ['need this too']],
  ['runs code', 'print("loaded")\n', ['run this module']],
  ['needs only what is always there, or was needed before', 'import json, shared\n', []],
  ['needs a package only if it is there', 'try:\n    import absent\nexcept ImportError:\n    pass\n', []],
])('a definition that moves to a module that %s', (_, target, reasons) => {
  const project = openProject({
    files: {
      'old.py': 'import shared\ndef freeze(): ...\n',
      'new.py': target,
      'shared.py': 'import missing\n',
      'plugin.py': 'from absent import hook\n',
      'main.py': 'from old import freeze\nfreeze()\n',
    },
  });
  expect(project.move('old.freeze', 'new').doubts.map(({ reason }) => reason)).toEqual(
    reasons.map((reason) => expect.stringContaining(reason)),
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { SemanticTokensOptions } from 'vscode-languageserver-protocol';
import { dedent } from '../literate.js';
import { CAPABLE, userIn } from './user.js';

const WHOLE = { range: { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } } };

test('semantic tokens: whole, in a range, and as a change', async () => {
  const code =
    'import os\nLIMIT = 1\nclass A:\n    @property\n    async def size(self, n: "A"):\n        return len(os.sep)\n';
  const user = await userIn(code);
  const { tokenTypes, tokenModifiers } = (
    user.client.initializeResult.capabilities.semanticTokensProvider as SemanticTokensOptions
  ).legend;
  const decode = (data: number[]) => {
    const tokens: string[] = [];
    for (let [i, line, column] = [0, 0, 0]; i < data.length; i += 5) {
      [line, column] = [line + data[i]!, (data[i] ? 0 : column) + data[i + 1]!];
      const modifiers = tokenModifiers.filter((_, bit) => data[i + 4]! & (1 << bit));
      tokens.push(
        [code.split('\n')[line]!.substr(column, data[i + 2]), tokenTypes[data[i + 3]!], ...modifiers].join(' '),
      );
    }
    return tokens;
  };
  const full = await user.ask('semanticTokens/full');
  expect(decode(full.data)).toEqual([
    ...[
      'os namespace',
      'LIMIT variable declaration readonly',
      'A class declaration',
      'property decorator defaultLibrary',
    ],
    ...['size property declaration async', 'self parameter declaration', 'n parameter declaration', 'A class'],
    ...['len function defaultLibrary', 'os namespace', 'sep variable'],
  ]);
  const range = { start: { line: 2, character: 0 }, end: { line: 3, character: 0 } };
  expect(decode((await user.ask('semanticTokens/range', { range })).data)).toEqual(['A class declaration']);

  const { edits } = await user
    .type(code.replace('LIMIT', 'a = b'))
    .ask('semanticTokens/full/delta', { previousResultId: full.resultId });
  const [{ start, deleteCount, data }] = edits;
  expect(full.data.toSpliced(start, deleteCount, ...data)).toEqual((await user.ask('semanticTokens/full')).data);
});

test('inlay hints show what is not evident, and follow the settings', async () => {
  const code =
    'def area(width: int, height: int):\n    return width * height\nheight = 2\nsizes = [area(1, height)]\nsizes = []\nclass A: tags: object\nclass B(A): tags = [1]\n';
  const user = await userIn(code, { workspace: { inlayHint: { refreshSupport: true } } });
  const shown = async () =>
    user.edited(
      (await user.ask('inlayHint', WHOLE)).map(({ position, label }) => ({
        range: { start: position, end: position },
        newText: `«${label}»`,
      })),
    );
  expect(await shown()).toBe(
    code.replace('int):', 'int)«-> int»:').replace('sizes = [area(', 'sizes«: list[int]» = [area(«width=»'),
  );

  user.client.onRequest('workspace/inlayHint/refresh', () => {});
  const inlayHints = { variableTypes: false, callArgumentNames: 'off' };
  user.client.notify('workspace/didChangeConfiguration', { settings: { python: { analysis: { inlayHints } } } });
  await user.client.waitFor('workspace/inlayHint/refresh');
  expect(await shown()).toBe(code.replace('int):', 'int)«-> int»:'));
});

test('folding and selection ranges', async () => {
  const user = await userIn(`
    import os
    import sys
    # one
    # two
    @decorated
    def f():
        if os:
            g(
                os.‸sep,
            )
        else:
            pass`);
  const folds = await user.ask('foldingRange');
  expect(folds.map(({ startLine, endLine, kind }) => `${startLine}-${endLine}${kind ?? ''}`)).toEqual([
    '0-1imports',
    '2-3comment',
    '5-11',
    '6-9',
    '7-8',
    '10-11',
  ]);
  const [selection] = await user.ask('selectionRange', { positions: [user.here().start] });
  const spelled = [selection, selection.parent].map(({ range }) =>
    user.spell({ uri: 'file:///project/main.py', range }),
  );
  expect(spelled).toEqual(['main.py:9 sep', 'main.py:9 os.sep']);
});

test('code actions', async () => {
  const user = await userIn({
    'main.py': '',
    'pyrightconfig.json': '{"pythonVersion": "3.12"}',
    'shop.py': 'import decimal\nclass Cart: ...\nclass Till: ...\ndef price(): return [decimal.Decimal()]',
  });
  const cases = [
    ['‸Cart()\r\n', 'Add "from shop import Cart"', 'from shop import Cart\r\n\r\nCart()\r\n'],
    ['from shop import Till\n‸Cart()', 'Add "from shop import Cart"', 'from shop import Cart, Till\nCart()'],
    ['from shop import VAT\n‸Cart()', 'Add "from shop import Cart"', 'from shop import VAT, Cart\nCart()'],
    [
      'from shop import (\n    Cart,\n)\n‸Till',
      'Add "from shop import Till"',
      'from shop import (\n    Cart,\n    Till,\n)\nTill',
    ],
    [
      '#!/bin/python\nimport abc\nimport sys\n‸os',
      'Add "import os"',
      '#!/bin/python\nimport abc\nimport os\nimport sys\nos',
    ],
    ['import shop\n‸Path', 'Add "from pathlib import Path"', 'from pathlib import Path\n\nimport shop\nPath'],
    ['import ‸os, sys\nsys', 'Remove the unused import "os"', 'import sys\nsys'],
    [
      'import ‸os\nfrom a import b, c, d\nx: "c"\nif x:\n    import re',
      'Remove all unused imports',
      'from a import c\nx: "c"\nif x:\n    pass',
    ],
    [
      'import shop\n‸x = shop.price()',
      'Write the inferred type: list[Decimal]',
      'from decimal import Decimal\n\nimport shop\nx: list[Decimal] = shop.price()',
    ],
    [
      'import shop\nasync def ‸f(a=(1)):\n    if a: return shop.Cart()',
      'Write the inferred return type: shop.Cart | None',
      'import shop\nasync def f(a=(1)) -> shop.Cart | None:\n    if a: return shop.Cart()',
    ],
    [
      'def ‸f(): return B()\nclass B: ...',
      'Write the inferred return type: "B"',
      'def f() -> "B": return B()\nclass B: ...',
    ],
  ];
  for (const [code, title, wanted] of cases) {
    user.type(code!);
    const actions = await user.ask('codeAction', { range: user.here(), context: { diagnostics: [] } });
    expect(actions.map((action) => action.title)).toContain(title);
    expect(user.applied(actions.find((action) => action.title === title).edit)['main.py']).toBe(wanted);
  }
}, 30_000);

test('suppressing a rule silences it', async () => {
  const user = await userIn('x: int = ""  # note\ny: int = "".nope + len(1)  # pyright: ignore[reportArgumentType]');
  const diagnostics = (await user.ask('diagnostic')).items;
  const actions = await user.ask('codeAction', { ...WHOLE, context: { diagnostics, only: ['quickfix'] } });
  const text = user.edited(actions.flatMap(({ edit }) => edit.documentChanges[0].edits));
  expect(text).toContain('# note  # pyright: ignore[reportAssignmentType]\n');
  expect((await user.type(text).ask('diagnostic')).items).toEqual([]);
});

test('every feature answers at every stage of typing a file', async () => {
  const code = dedent(`
    from os import path as p
    class A(dict[str, "A"]):
        @property
        def b(self, *c: int) -> str:
            match [d for d in c if d]:  # 😀
                case A(b=e): return f"{p.join(e, sep='')!r}"
            self.f = lambda g=1: {"h": g}["h"]`);
  const user = await userIn('', CAPABLE, {
    initializeParams: { initializationOptions: { analysis: { autoImportCompletions: false } } },
  });
  const methods =
    `hover completion signatureHelp definition declaration typeDefinition implementation references documentHighlight
    documentSymbol prepareCallHierarchy prepareTypeHierarchy prepareRename rename semanticTokens/full inlayHint
    foldingRange selectionRange codeAction diagnostic`.split(/\s+/);
  const REFUSED = -32803;
  const failures: string[] = [];
  const askAll = async (text: string) => {
    user.type(text);
    const params = { ...WHOLE, positions: [user.here().start], context: {}, newName: 'z' };
    const note = (method) => (error) => error.code === REFUSED || failures.push(`${method}: ${error.message}\n${text}`);
    await Promise.all(methods.map((method) => user.ask(method, params).catch(note(method))));
  };
  for (let end = 0; end <= code.length; end++) await askAll(`${code.slice(0, end)}‸`);
  // In the middle of a file, what follows the cursor is finished code.
  for (const [at, lacking] of fc.sample(fc.tuple(fc.nat(code.length), fc.nat(12)), { seed: 8, numRuns: 60 }))
    await askAll(`${code.slice(0, at)}‸${code.slice(at + lacking)}`);
  expect(failures).toEqual([]);
}, 120_000);

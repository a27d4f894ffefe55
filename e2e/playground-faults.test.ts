// The playground in Chromium, given markup in its text, damaged links, and a worker that dies.
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { eventually, linkTo, usePlayground } from './browser/visitor.js';

const visit = usePlayground();

const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>';
const ACTIVE = ':is(main, #notice) :is(script, iframe, a, style, svg:not(.icon > *), [src], [onerror], [onload])';

test('markup in code, docstrings and types stays text wherever it is shown', async () => {
  const source = [
    'from typing import Literal',
    `def trap(tag: Literal["${MARKUP}"]) -> None:`,
    `    """${MARKUP}`,
    '',
    '    [link](javascript:alert(3)) ![image](/picture.png) <svg onload=alert(4)>',
    '    ```',
    '    </code></pre><iframe src="/"></iframe>',
    '    """',
    `trap("</span>${MARKUP}")`,
    '',
  ].join('\n');
  const visitor = await visit(linkTo({ 'main.py': source }));
  const { page } = visitor;
  const expectText = async (selector: string, text = MARKUP) => {
    await eventually(async () => (await visitor.texts(selector)).join()).toContain(text);
    expect(await page.locator(ACTIVE).count()).toBe(0);
  };

  expect(await visitor.code()).toBe(source);
  await expectText('#problems', '<img src=x');
  await visitor.click('</span>');
  await expectText('#subject');
  await expectText('.expected .type');
  await visitor.hover('trap');
  await expectText('.cm-lsp-hover-tooltip p');
  await expectText('.cm-lsp-hover-tooltip p', '[link](javascript:alert(3))');
  await expectText('.cm-lsp-hover-tooltip pre', '</code></pre><iframe');
  await visitor.typeAtEnd('trap');
  await expectText('.cm-completionInfo p');
  await page.keyboard.type('(');
  await expectText('.cm-lsp-signature');
  await expectText('.cm-lsp-signature-documentation');
  await page.getByLabel('Filter messages').fill('didOpen');
  await page.locator('#messages li:visible').click();
  await expectText('#messages pre');
});

test("a damaged link is refused, and the visitor's own text stays", async () => {
  const visitor = await visit(linkTo({ 'main.py': '' }));
  await visitor.typeAtEnd('mine = 1');
  const damaged = [
    '#code=%%%',
    linkTo({ 'main.py': 'theirs = 2' }).slice(0, -8),
    linkTo({ [`${MARKUP}.py`]: '' }),
    linkTo({ '../typeshed/stdlib/builtins.pyi': '' }),
    linkTo({ 'main.py': ' '.repeat(2 ** 23) }),
    linkTo({}),
    `#code=${deflateSync('null').toString('base64url')}`,
  ];
  for (const fragment of damaged) {
    await visitor.page.evaluate((hash) => {
      document.getElementById('notice')!.replaceChildren();
      location.hash = hash;
    }, fragment);
    await visitor.page.getByText('This link is damaged').waitFor();
    expect(await visitor.code()).toBe('mine = 1');
  }
});

test.each([
  ['throws', 'setTimeout(() => { throw new Error("dead"); })'],
  ['hangs', 'setTimeout(() => { for (;;); })'],
])('a worker that %s is replaced, with the text and the version intact', async (_, death) => {
  const files = { 'main.py': 'import tomllib\nfrom other import value\n', 'other.py': 'value = [1]' };
  const visitor = await visit(linkTo(files, { version: '3.10' }));
  const { page } = visitor;
  await eventually(() => visitor.problems()).toHaveLength(1);
  await visitor.typeAtEnd('before = value\n');

  const successor = page.waitForEvent('worker');
  await page.workers()[0]!.evaluate(`void ${death}`);
  await visitor.typeAtEnd('before.missing\nafter = before');
  await successor;
  await eventually(() => visitor.inspection()).toContain('list[int]');
  await eventually(() => visitor.problems()).toEqual([
    expect.stringContaining('tomllib'),
    expect.stringContaining('missing'),
  ]);
  expect(await visitor.code()).toBe(`${files['main.py']}before = value\nbefore.missing\nafter = before`);
});

test('workers that keep dying are given up, until the visitor tries again', async () => {
  const visitor = await visit(linkTo({ 'main.py': 'value = [1]\n' }));
  const { page } = visitor;
  await page.route('**/worker.js', (route) => route.fulfill({ contentType: 'text/javascript', body: 'throw 1' }));
  await page.workers()[0]!.evaluate('void setTimeout(() => { throw 1; })');
  await page.waitForSelector('#status.stopped');
  await visitor.typeAtEnd('value');
  await page.unroute('**/worker.js');
  await page.getByRole('button', { name: 'Try again' }).click();
  await eventually(() => visitor.inspection()).toContain('list[int]');
});

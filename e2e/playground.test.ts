// The playground in Chromium, used as a visitor uses it.
import { expect, test } from 'vitest';
import { eventually, linkTo, usePlayground } from './browser/visitor.js';

const visit = usePlayground();

test('typed code gets completion, a signature, a hover, a diagnostic and a jump into a stub', async () => {
  const visitor = await visit(linkTo({ 'main.py': '' }));
  const { page } = visitor;
  await visitor.typeAtEnd('words = input().spli');
  await eventually(() => visitor.texts('.cm-completionLabel')).toEqual(expect.arrayContaining(['split', 'splitlines']));
  await eventually(() => visitor.texts('.cm-completionInfo')).toEqual([expect.stringContaining('maxsplit')]);
  await page.getByRole('option', { name: 'splitlines' }).click();
  await page.keyboard.type('(');
  await eventually(() => visitor.texts('.cm-lsp-active-parameter')).toEqual(['keepends: bool = False']);

  await visitor.typeAtEnd('\nsize: str = len(words)');
  await eventually(() => visitor.problems()).toEqual([expect.stringMatching(/"str".*"int".*main\.py:2:13$/)]);
  expect((await visitor.texts('.cm-lintRange-error')).join('')).toBe('len(words)');
  expect(await (await visitor.hover('words =')).textContent()).toContain('words: list[str]');

  await visitor.click('len(');
  await page.keyboard.press('F12');
  await eventually(() => visitor.texts('.tab.current .name')).toEqual(['builtins.pyiread-only']);
  await eventually(() => visitor.code()).toContain('def len(obj: Sized, /) -> int');
  await eventually(() => visitor.inspection()).toContain('(obj: Sized, /) -> int');
  await page.keyboard.type('spoilt');
  expect(await visitor.code()).not.toContain('spoilt');
});

test('the inspector shows three types as trees, and the messages that gave them', async () => {
  const visitor = await visit();
  const { page } = visitor;
  await eventually(() => visitor.inspection()).toEqual(['coupon', 'Coupon', 'Coupon | str | None', 'Discount']);
  expect(await visitor.texts('.expected .parts .type')).toEqual(['Coupon', 'float']);

  await visitor.click('receipt');
  await eventually(() => visitor.inspection()).toContain('list[tuple[str, float]]');
  await page.locator('.computed .parts summary', { hasText: 'tuple[str, float]' }).first().click();
  await eventually(() => visitor.texts('.computed .parts .parts .type')).toEqual(
    expect.arrayContaining(['str', 'float']),
  );
  await page.locator('.computed summary', { hasText: 'members' }).click();
  await eventually(() => visitor.texts('.members .row')).toContainEqual(
    expect.stringMatching(/^pop.*-> tuple\[str, float\]/),
  );

  await page.getByLabel('Filter messages').fill('getTypesAt');
  const row = page.locator('#messages li:visible').first();
  expect(await row.textContent()).toMatch(/^[\d.]+ s.typewell\/getTypesAt[\d.]+ ms$/);
  await row.click();
  await eventually(() => row.locator('pre').last().textContent()).toContain('"text": "list[tuple[str, float]]"');
});

test('files import each other, and a rename reaches all of them', async () => {
  const visitor = await visit(linkTo({ 'main.py': 'from shop.cart import total\nprice = total()\n' }));
  const { page } = visitor;
  await eventually(() => visitor.problems()).toEqual([expect.stringContaining('shop.cart')]);
  await page.getByLabel('New file').click();
  await page.keyboard.type('shop/cart\ndef total(): return 1.5');
  await page.getByRole('button', { name: 'main.py', exact: true }).click();
  await visitor.click('price');
  await eventually(() => visitor.inspection()).toContain('float');
  await eventually(() => visitor.texts('#problem-count')).toEqual(['No problems']);

  await visitor.click('total');
  await page.keyboard.press('F2');
  await page.getByLabel('New name').fill('cost');
  await page.keyboard.press('Enter');
  await eventually(() => visitor.code()).toBe('from shop.cart import cost\nprice = cost()\n');
  await page.getByRole('button', { name: 'Go to definition' }).click();
  await eventually(() => visitor.code()).toBe('def cost(): return 1.5');

  await page.getByLabel('Delete shop/cart.py').click();
  await eventually(() => visitor.problems()).toEqual([expect.stringContaining('shop.cart')]);
  await page.getByRole('button', { name: 'Undo' }).click();
  await eventually(() => visitor.texts('#problem-count')).toEqual(['No problems']);
});

test('the text and the version outlast a reload, and travel in a link', async () => {
  const author = await visit(linkTo({ 'main.py': 'import tomllib\n' }), {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await author.typeAtEnd('# naïve 😀');
  await eventually(() => author.texts('#problem-count')).toEqual(['No problems']);
  await author.page.getByLabel('Python version').selectOption('3.10');
  await eventually(() => author.problems()).toEqual([expect.stringContaining('tomllib')]);
  await author.page.reload();
  await eventually(() => author.code()).toBe('import tomllib\n# naïve 😀');
  await author.page.getByRole('button', { name: 'Share' }).click();
  await author.page.getByText('Copied a link').waitFor();

  const reader = await visit(await author.page.evaluate(() => navigator.clipboard.readText()));
  await eventually(() => reader.code()).toBe('import tomllib\n# naïve 😀');
  await eventually(() => reader.problems()).toEqual([expect.stringContaining('tomllib')]);

  await author.page.getByLabel('Open an example').selectOption('Generics');
  await eventually(() => author.inspection()).toContain('dict[int, list[str]]');
  await author.page.reload();
  const draft = await author.page.locator('optgroup option').getAttribute('value');
  await author.page.getByLabel('Open an example').selectOption(draft);
  expect(await author.code()).toBe('import tomllib\n# naïve 😀');
});

test('new problems do not cover the line that is being typed', async () => {
  const visitor = await visit(linkTo({ 'main.py': '\n'.repeat(60) }));
  await visitor.typeAtEnd('total = one + two + three + 4');
  await eventually(() => visitor.problems()).toHaveLength(3);
  const line = await visitor.editor.locator('.cm-line').last().boundingBox();
  const list = await visitor.page.locator('#problems').boundingBox();
  expect(line!.y + line!.height).toBeLessThanOrEqual(list!.y);
});

test('a narrow screen, the themes, and the keyboard', async () => {
  const visitor = await visit('', { viewport: { width: 320, height: 640 }, colorScheme: 'dark' });
  const { page } = visitor;
  await eventually(() => visitor.problems()).toHaveLength(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

  const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await brightness()).toBeLessThan(50);
  await page.getByLabel('Dark theme').press('Enter');
  await page.reload();
  expect(await brightness()).toBeGreaterThan(200);

  await eventually(() => visitor.problems()).toHaveLength(1);
  await eventually(() => visitor.inspection()).toContain('Coupon');
  await visitor.editor.focus();
  // Out of the editor, past the problem and "Go to definition", to the computed type.
  for (const key of ['Escape', 'Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await eventually(() => visitor.texts('.computed .link')).toEqual([expect.stringMatching(/^orders\.py:\d+$/)]);
});

// `typewell/worker` in Chromium, under a policy that forbids `eval`. A worker's stack is smaller than Node's.
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, startPlayground } from './browser/chromium.mjs';
import { connect } from './browser/connection.mjs';

const uri = 'file:///project/main.py';
let browser: Browser;
let page: Page;
let server: Awaited<ReturnType<typeof startPlayground>>;

beforeAll(async () => {
  [browser, server] = await Promise.all([launchChromium(), startPlayground()]);
  page = await browser.newPage();
  await page.route(server.url, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(server.url);
});
afterAll(async () => {
  server?.stop();
  await browser?.close();
});

/** A new worker each time: code that has not been optimized yet needs the most stack. */
async function startWorker(files: Record<string, string>) {
  const worker = await page.evaluateHandle(() => new Worker('typewell/worker.js', { type: 'module' }));
  onTestFinished(() => worker.evaluate((it) => it.terminate()));
  const connection = await page.evaluateHandle(connect, worker);
  const request = (method: string, params?: object) =>
    connection.evaluate((it, [m, p]) => it.request(m, p), [method, params]);
  await request('memoryFiles/write', { files });
  await request('initialize', {
    processId: null,
    rootUri: 'file:///project',
    capabilities: { textDocument: { diagnostic: {} } },
  });
  await connection.evaluate((it) => it.notify('initialized', {}));
  const query = async (method: string, params: object) =>
    request(method, { ...params, snapshot: await request('typeServer/getSnapshot') });
  const errors = async () => {
    const { items } = await request('textDocument/diagnostic', { textDocument: { uri } });
    return items.filter(({ severity }) => severity === 1).map(({ message }) => message);
  };
  return { request, query, errors };
}

function lastValueIn(source: string) {
  const lines = source.slice(0, source.lastIndexOf('value')).split('\n');
  const start = { line: lines.length - 1, character: lines.at(-1)!.length };
  return { uri, range: { start, end: { ...start, character: start.character + 'value'.length } } };
}

test('the page adds packages and stubs, and reads the files that declarations point to', async () => {
  const source = 'from acme import parse\nvalue = parse()\n';
  const { request, query, errors } = await startWorker({ '/project/main.py': source });
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  expect(await errors()).toEqual([expect.stringContaining('acme')]);
  const typeNow = async () => {
    const { declaration } = await query('typeServer/getComputedType', { arg: lastValueIn(source) });
    expect(await request('memoryFiles/read', { path: declaration.node.uri })).toContain(`class ${declaration.name}`);
    return `${declaration.name} in ${declaration.node.uri}`;
  };

  await request('memoryFiles/write', {
    files: { '/site-packages/acme/__init__.py': 'class Doc: ...\ndef parse(): return Doc()' },
  });
  expect(await errors()).toEqual([]);
  expect(await typeNow()).toBe('Doc in file:///site-packages/acme/__init__.py');
  await request('memoryFiles/write', {
    files: { '/site-packages/acme-stubs/__init__.pyi': 'import fractions\ndef parse() -> fractions.Fraction: ...' },
  });
  expect(await typeNow()).toBe('Fraction in file:///typeshed/stdlib/fractions.pyi');
  await request('memoryFiles/write', { files: { '/site-packages/acme': null, '/site-packages/acme-stubs': null } });
  expect(await errors()).toEqual([expect.stringContaining('acme')]);
});

const times = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join('\n');
const nested = (depth: number, open: string, core: string, close: string) =>
  open.repeat(depth) + core + close.repeat(depth);
const PRELUDE = `class A:
    def step(self) -> "A": return self
    def __add__(self, other: "A") -> "A": return self
    def __neg__(self) -> "A": return self
class B: ...
def same[T](item: T) -> T: return item
a = A()
`;

/** Code in which the last `value` is an `A`, or the type that is given. */
const DEEP: [name: string, code: string, type?: string, others?: Record<string, string>][] = [
  ['1,000 calls in a chain', `value = a${'.step()'.repeat(1000)}`],
  ['a sum of 3,000 terms', `value = a${' + a'.repeat(2999)}`],
  [
    '2,000 branches',
    `def pick(n: int):\n${times(1999, (i) => `    ${i ? 'elif' : 'if'} n == ${i}: value = ${i === 1000 ? 'B()' : 'a'}`)}\n    else: value = a\n    return value`,
    'A | B',
  ],
  [
    '1,000 conditions in a row',
    `def pick(n: int):\n    value = a\n${times(1000, (i) => `    if n > ${i}: value = value.step()`)}\n    return value`,
  ],
  [
    '300 variables that a loop carries',
    `def run(n: int):\n${times(300, (i) => `    v${i} = a`)}\n    for _ in range(n):\n${times(300, (i) => `        v${i} = v${(i + 1) % 300}.step()`)}\n    value = v0`,
  ],
  [
    '1,000 inferred returns',
    `def f0(): return a\n${times(999, (i) => `def f${i + 1}(): return f${i}()`)}\nvalue = f999()`,
  ],
  ['a display of 5,000 entries', `table = {\n${times(5000, (i) => `"key${i}": A(),`)}\n}\nvalue = table["key9"]`],
  ['190 nested generic calls', `value = ${nested(190, 'same(', 'a', ')')}`],
  ['190 nested displays', `value = ${nested(190, '[', 'a', '][0]')}`],
  ['290 nested operators', `value = ${'-'.repeat(290)}a`],
  [
    '95 nested blocks',
    `def run(n: int):\n${times(95, (i) => `${' '.repeat(i + 1)}if n > ${i}:`)}\n${' '.repeat(96)}value = ${nested(100, 'same(', 'a', ')')}`,
  ],
  [
    '500 classes, each derived from the last',
    `class C0(A): ...\n${times(499, (i) => `class C${i + 1}(C${i}): ...`)}\nvalue = C499().step()`,
  ],
  [
    '500 imports in a chain',
    'from link0 import make\nvalue = make()',
    'bytes',
    Object.fromEntries(
      Array.from({ length: 500 }, (_, i) => [
        `/project/link${i}.py`,
        i < 499 ? `from link${i + 1} import make` : 'def make() -> bytes: ...',
      ]),
    ),
  ],
];

test.each(DEEP)('%s', async (_, code, type = 'A', others = {}) => {
  const source = `${PRELUDE}${code}\n`;
  const { request, query, errors } = await startWorker({ ...others, '/project/main.py': source });
  const { types, computed } = await query('typewell/getTypesAt', { arg: lastValueIn(source) });
  expect(types[computed].text).toBe(type);
  expect(await errors()).toEqual([]);
  expect((await request('textDocument/semanticTokens/full', { textDocument: { uri } })).data.length).toBeGreaterThan(0);
});

test('5,000 nested brackets are refused with a reason', async () => {
  const { errors } = await startWorker({ '/project/main.py': `value = ${nested(5000, '[', '1', ']')}\n` });
  expect(await errors()).toContainEqual(expect.stringMatching(/nest/i));
});

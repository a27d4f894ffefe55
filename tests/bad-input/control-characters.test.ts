// Users' text stays text: it forges no line of a reply, and commands no terminal and no CI service.
import { describe, expect, test } from 'vitest';
import { folderWith, typewell } from '../cli/run.js';
import { editorForTest, uriOf } from '../servers/editor.js';
import { toolsWith } from '../tools/harness.js';

const ESCAPE = '\x1b[2J';
const LIBRARY = `from typing import TypedDict
from warnings import deprecated
Row = TypedDict("Row", {"${ESCAPE}": int})
@deprecated("${ESCAPE}")
def f(text="${ESCAPE}"):
    """Clears \\x1b[2J${ESCAPE}

    and more."""
row: Row = {}
value = "${ESCAPE}"
f()
`;

describe.skipIf(process.platform === 'win32')('a hostile name or text', () => {
  test("forges no line of a tool's reply, and passes on no ESC", async () => {
    const name = `a\nFORGED${ESCAPE}.py`;
    const { text } = toolsWith({
      [name]: 'import lib\nlib.f(1, 2)\n',
      'lib.py': LIBRARY,
      'pyrightconfig.json': JSON.stringify({ include: ['.', `x\nFORGED${ESCAPE}`], extraPaths: ['y\u2028FORGED'] }),
    });
    const replies = [
      await text('check'),
      await text('check', { paths: [`absent\nFORGED${ESCAPE}.py`] }),
      await text('type_at', { file: name, line: 2 }),
      await text('type_at', { file: 'lib.py', line: 10 }),
      await text('describe', { name: 'lib.f' }),
      await text('describe', { name: 'lib.value' }),
      await text('find_calls', { name: 'lib.f' }),
      await text('find_references', { name: 'lib.f' }),
      await text('environment'),
    ];
    expect(replies.join('\n')).not.toMatch(/^FORGED|(?!\n)\p{Cc}/mu);
    expect(replies.filter((reply) => !reply.includes('\\x1b[2J'))).toEqual([replies[2]]);
    expect(replies[4]).toContain('\n\nand more.');
  });

  test('reaches no hover and no diagnostic as ESC', async () => {
    const { client } = await editorForTest({ files: { 'lib.py': LIBRARY } });
    const textDocument = { uri: uriOf('lib.py') };
    for (const answer of [
      await client.request('textDocument/hover', { textDocument, position: { line: 10, character: 0 } }),
      await client.request('textDocument/diagnostic', { textDocument }),
    ]) {
      expect(JSON.stringify(answer)).toContain('\\\\x1b');
      expect(JSON.stringify(answer)).not.toContain('\\u001b');
    }
  });

  test('gives no command to a CI service', async () => {
    const source = 'def f():\n    "::error::forged"\nf(1)  # ##[error]forged ##vso[task.complete]\n';
    const cwd = folderWith({
      '::error::x.py': `import lib\nlib.f(1)\n`,
      ' ::stop-commands::y.py': source,
      'lib.py': source,
    });
    for (const args of [
      ['check'],
      ['check', '--output-format', 'concise'],
      ['calls', 'lib.f'],
      ['show', 'lib.f'],
      ['types', 'lib.py'],
    ]) {
      const { stdout } = await typewell(args, { cwd });
      expect(stdout).toContain(':error::');
      expect(stdout).not.toMatch(/^\s*::|##(?:vso)?\[/m);
    }
  });
});

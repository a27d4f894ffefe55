// What is fuzzed. A target makes inputs, and throws if one is mishandled.

import assert from 'node:assert';
import { openProjectOn } from '../../src/api/open.js';
import { nodeHost } from '../../src/node/host.js';
import { diagnosticsOf } from '../../src/python/check/diagnostics.js';
import { MemoryAllowance } from '../../src/python/check/memory.js';
import { annotationActions, unusedImportActions } from '../../src/python/ide/code-actions.js';
import { completionsAt } from '../../src/python/ide/completion/completion.js';
import { parameterDocumentation } from '../../src/python/ide/documentation.js';
import { outgoingCallsAt } from '../../src/python/ide/hierarchy.js';
import { hoverAt } from '../../src/python/ide/hover.js';
import { markdownOf } from '../../src/python/ide/markdown.js';
import { outlineOf } from '../../src/python/ide/outline.js';
import { foldsOf } from '../../src/python/ide/ranges.js';
import { renamingAt } from '../../src/python/ide/rename.js';
import { tokensIn } from '../../src/python/ide/semantic-tokens.js';
import { signatureHelpAt } from '../../src/python/ide/signature-help.js';
import { describeExpressions } from '../../src/python/inspect/file-types.js';
import { TypeList } from '../../src/python/inspect/type-graph.js';
import { moduleAt } from '../../src/python/program/engine.js';
import { Workspace } from '../../src/python/workspace/workspace.js';
import { FrameReader, frame } from '../../src/runtime/transport/framing.js';
import { IniSyntaxError, parseIni, printIni } from '../../src/servers/identity/profiles/ini.js';
import { listProfiles } from '../../src/servers/identity/profiles/list.js';
import { entriesOf, writeSetting } from '../../src/servers/identity/profiles/shared-config.js';
import { checkInvariants } from '../../tests/syntax/invariants.js';
import { damage, pump } from './damage.js';
import { grow, mutate, PYTHON_FRAGMENTS } from './python.js';
import type { Random } from './random.js';

export interface Input {
  /** The file that it was made from, or stands for. */
  readonly name: string;
  readonly text: string;
}

export interface Target {
  make(random: Random): Input;
  run(input: Input): void;
}

export const TARGETS: Record<string, (paths: string[]) => Target> = {
  parser,
  engine,
  editor,
  docstrings,
  framing,
  'aws-config': awsConfig,
  settings,
};

/** Longer files give fewer inputs a second, and nothing new. */
const LONGEST_SAMPLE = 30_000;

function parser(paths: string[]): Target {
  const { pick } = samplesIn(paths);
  return {
    make(random) {
      const { name, text } = pick(random);
      return { name, text: (random.oneIn(20) ? pump : damage)(random, text, PYTHON_FRAGMENTS) };
    },
    run: ({ name, text }) => checkInvariants(text, name.endsWith('.pyi')),
  };
}

function engine(paths: string[]): Target {
  const { workspace, pick } = samplesIn(paths);
  const allowance = new MemoryAllowance();
  workspace.setEditorSettings({ analysis: { typeCheckingMode: 'strict' } });
  return {
    make(random) {
      const { name, text } = pick(random);
      if (random.oneIn(40)) return { name, text: pump(random, text, PYTHON_FRAGMENTS, 20_000) };
      if (random.oneIn(10)) return { name, text: grow(random, text) };
      return { name, text: random.oneIn(4) ? damage(random, text, PYTHON_FRAGMENTS) : mutate(random, text) };
    },
    run({ name, text }) {
      workspace.setDocument(name, text);
      try {
        const { engine, settings } = workspace.projectOf(name);
        const module = moduleAt(engine, name);
        for (const { start, end } of diagnosticsOf(engine, module, settings))
          assert(0 <= start && start <= end && end <= text.length, 'a diagnostic is out of range');
        describeExpressions(engine, module, new TypeList(() => ({})), () => ({}));
        allowance.charge(engine, module);
      } finally {
        workspace.closeDocument(name);
      }
    },
  };
}

/** The features that take a cursor, at places spread over a text that is being typed. */
function editor(paths: string[]): Target {
  const { workspace, pick } = samplesIn(paths);
  return {
    make(random) {
      const { name, text } = pick(random);
      return { name, text: damage(random, random.oneIn(2) ? mutate(random, text) : text, PYTHON_FRAGMENTS) };
    },
    run({ name, text }) {
      workspace.setDocument(name, text);
      try {
        const { engine, finder } = workspace.projectOf(name);
        const file = { engine, finder, module: moduleAt(engine, name) };
        const whole = { start: 0, end: text.length };
        outlineOf(file.module);
        foldsOf(file.module.file);
        tokensIn(file, whole);
        unusedImportActions(file, whole);
        for (let offset = text.length; offset >= 0; offset -= 1 + (text.length >> 5)) {
          for (const feature of [
            hoverAt,
            completionsAt,
            signatureHelpAt,
            renamingAt,
            annotationActions,
            outgoingCallsAt,
          ])
            feature(file, offset);
        }
      } finally {
        workspace.closeDocument(name);
      }
    },
  };
}

function docstrings(paths: string[]): Target {
  const { pick } = samplesIn(paths);
  const fragments = [
    ...' \n`*_:|-=\\<>[]()#',
    '\n    ',
    '``',
    '```',
    '>>> ',
    '::\n',
    '.. note::',
    ':param a:',
    ':class:`',
    'Args:\n',
    'a (',
    '---\n',
    'http://',
  ];
  return {
    make(random) {
      const { name, text } = pick(random);
      const sample = random.pick(text.match(/(?<="""\n?).{80,}?(?=""")/gs) ?? [text]).replace(/^ {4}/gm, '');
      return { name, text: (random.oneIn(30) ? pump : damage)(random, sample, fragments) };
    },
    run({ text }) {
      markdownOf(text);
      parameterDocumentation(text, 'a');
    },
  };
}

function samplesIn(paths: string[]): { workspace: Workspace; pick(random: Random): Input } {
  const workspace = new Workspace(nodeHost(), { workingFolder: process.cwd(), namedPaths: paths });
  const { fileSystem } = workspace.host;
  const files = workspace.sourceFiles(paths).files.filter((path) => fileSystem.stat(path)!.size < LONGEST_SAMPLE);
  assert(files.length > 0, `There are no short Python files in ${paths.join(', ')}`);
  const pick = (random: Random): Input => {
    const name = random.pick(files);
    return { name, text: workspace.readText(name) };
  };
  return { workspace, pick };
}

function framing(): Target {
  const typed = 'Content-Type: application/vscode-jsonrpc; charset=utf-8\r\n';
  const sample = frame({ id: 1, method: 'é😀' }) + typed + frame([[null]]) + frame('');
  const fragments = ['\r\n', '\r\n\r\n', ':', ' ', '\t', '0', '9', '-', '[', 'Content-Length: 2\r\n', 'charset='];
  const read = (bytes: Buffer, chunkLength: number): unknown => {
    const reader = new FrameReader();
    let count = 0;
    for (let at = 0; at < bytes.length; at += chunkLength)
      count += reader.push(bytes.subarray(at, at + chunkLength)).length;
    return count;
  };
  return {
    make(random) {
      const length = random.pick([4000, 8000, 20_000]);
      const text = random.oneIn(50) ? pump(random, sample, fragments, length) : damage(random, sample, fragments);
      return { name: 'three frames', text };
    },
    run({ text }) {
      const bytes = Buffer.from(text);
      for (const chunkLength of [1, 7])
        assert.equal(read(bytes, chunkLength), read(bytes, bytes.length), 'chunks matter');
    },
  };
}

const AWS_CONFIG = `# Work
[default]
region = us-east-1 ; nearest
s3 =
  max_concurrent_requests = 4

[profile "my work"]\r
sso_session: corp\r
[sso-session corp]
sso_start_url = https://example.awsapps.com/start/#/
sso_registration_scopes = a:b,
  c:d
`;

function awsConfig(): Target {
  const fragments = [
    '[',
    ']',
    '=',
    ':',
    '#',
    ';',
    '"',
    ' ',
    '\n',
    '\n ',
    'a',
    '[profile ',
    '[default]\n',
    'region=',
    '\na=1',
  ];
  return {
    make: (random) => ({ name: 'config', text: (random.oneIn(50) ? pump : damage)(random, AWS_CONFIG, fragments) }),
    run({ text }) {
      try {
        parseIni(text);
      } catch (error) {
        if (error instanceof IniSyntaxError) return;
        throw error;
      }
      const shared = { config: parseIni(text), credentials: parseIni('') };
      assert(printIni(shared.config) === text, 'the text is not given back');
      listProfiles(shared);
      const expected = entriesOf(shared, 'profile');
      expected.set('default', new Map([...(expected.get('default') ?? []), ['region', 'new']]));
      writeSetting(shared, 'profile', 'default', 'region', 'new');
      const saved = { ...shared, config: parseIni(printIni(shared.config)) };
      assert.deepStrictEqual(entriesOf(saved, 'profile'), expected, 'an edit changes more or less than its setting');
    },
  };
}

const SET_UP_FILES: Record<string, string> = {
  'pyproject.toml': `[project]\nrequires-python = ">=3.10, <4"\n[tool.pyright]\ninclude = ["src/**/*.py"]\nstrict = ["src"]\nexecutionEnvironments = [{ root = "src", extraPaths = ["a"] }]\n`,
  'pyrightconfig.json': `{ // A comment\n"extends": "pyproject.toml", "exclude": ["**/b?ild", "s*c/*a"], "pythonVersion": "3.12", "defineConstant": {"A": true}, "reportUnusedImport": "error" }`,
  '.gitignore': '# A comment\n/build/\n**/*.py[co]\n!src/*a*\n',
  '.python-version': '3.12.1\n',
  '.venv/pyvenv.cfg': 'home = /usr/bin\ninclude-system-site-packages = false\nversion = 3.12.1\n',
  '.venv/lib/python3.12/site-packages/a.pth':
    '# A comment\n../../../../src\nimport __editable___a_finder; __editable___a_finder.install()\n',
  '.venv/lib/python3.12/site-packages/__editable___a_finder.py': `MAPPING: dict[str, str] = {'a': '/project/src/a'}\nNAMESPACES = {}\n`,
};

function settings(): Target {
  const fragments = [...'[]{}"\'=:,.*?/\\#! \na1', '**/', '../', '*a', 'null', '[]', '{}', '"__proto__"'];
  const sources = { 'src/main.py': 'import a\n', [`src/${'a'.repeat(60)}.py`]: '' };
  return {
    make(random) {
      const [name, sample] = random.pick(Object.entries(SET_UP_FILES));
      const length = random.pick([40, 50_000]);
      return {
        name,
        text: random.oneIn(10) ? pump(random, sample, fragments, length) : damage(random, sample, fragments),
      };
    },
    run({ name, text }) {
      const files = { ...SET_UP_FILES, ...sources, [name]: text };
      // It would hide the other.
      if (name === 'pyproject.toml') delete files['pyrightconfig.json'];
      const project = openProjectOn(nodeHost(), { files });
      project.warnings();
      project.resolveImport('a', 'src/main.py');
    },
  };
}

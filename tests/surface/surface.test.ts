// All that users may rely on, as the lists in the text files beside this one. A line that goes or changes breaks a
// promise. After adding something, record it: npx vitest run tests/surface --update
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { openProject } from '../../src/api/index.js';
import { createProgram } from '../../src/cli/program.js';
import { SWITCHES } from '../../src/python/check/policy.js';
import { ANALYSIS_KEYS } from '../../src/python/modules/settings/editor-settings.js';
import { PROJECT_KEYS } from '../../src/python/modules/settings/layer.js';
import { MODES, RULES } from '../../src/python/rules.js';
import { RULES as CHAT_KEYS } from '../../src/servers/chat/settings.js';
import { Method } from '../../src/tsp/index.js';
import { EXECUTABLE, folderWith, typewell } from '../cli/run.js';
import { editorForTest, unmark, uriOf } from '../servers/editor.js';
import { SHOP, toolsWith, VENV } from '../tools/harness.js';
import { exportsOf } from './exports.js';

const inRoot = (path: string) => new URL(`../../${path}`, import.meta.url);

function expectRecorded(name: string, lists: Record<string, readonly string[]>) {
  const sections = Object.entries(lists).map(([title, items]) => [title, ...items].join('\n  '));
  return expect(`${sections.join('\n\n')}\n`).toMatchFileSnapshot(`${name}.txt`);
}

/** `a.b[].c` for each field that holds a plain value. */
function fieldsOf(value: unknown, path = ''): string[] {
  if (typeof value !== 'object' || value === null) return [path];
  const entries = Object.entries(value).map(([key, part]) => [Array.isArray(value) ? '[]' : `.${key}`, part]);
  const fields = entries.flatMap(([step, part]) => fieldsOf(part, (path + step).replace(/^\./, '')));
  return entries.length > 0 ? [...new Set(fields)].sort() : [path];
}

test('the exports of each subpath', async () => {
  const subpathsByFile = new Map<string, string[]>();
  for (const [subpath, { types }] of Object.entries(manifest.exports).filter(([, target]) => target.types))
    subpathsByFile.set(types, [...(subpathsByFile.get(types) ?? []), `typewell${subpath.slice(1)}`]);
  const sourceOf = (types: string) => inRoot(types.replace(/dist\/types(.*)\.d\.ts/, 'src$1.ts'));
  const project = Object.getPrototypeOf(openProject({ files: {} }));
  await expectRecorded('exports', {
    ...Object.fromEntries([...subpathsByFile].map(([types, names]) => [names.join(', '), exportsOf(sourceOf(types))])),
    'The methods of a Project': Object.getOwnPropertyNames(project)
      .filter((name) => name !== 'constructor')
      .sort(),
  });
});

test('the commands and their flags', async () => {
  const program = createProgram();
  const commands = program.commands.map((command) => [
    `typewell ${command.name()} ${command.usage()}`,
    command.options.map(({ flags, argChoices }) => (argChoices ? `${flags}: ${argChoices.join(', ')}` : flags)),
  ]);
  // These are parsed by hand.
  const flagsIn = (...paths: string[]) => [
    ...new Set(paths.flatMap((path) => readFileSync(inRoot(path), 'utf8').match(/(?<=')--[\w-]+(?=')/g))),
  ];
  const traceHelp = (await typewell(['trace', '--help'])).stdout;
  await expectRecorded('commands', {
    ...Object.fromEntries(commands),
    'Flags of trace': traceHelp.match(/(?<=^ {2})--\w+/gm),
    'Flags of the server': flagsIn('src/cli/serve.ts', 'src/runtime/hosts/node/flags.ts').sort(),
  });
});

test('the settings', async () => {
  await expectRecorded('settings', {
    'In a settings file': [...PROJECT_KEYS, `typeCheckingMode: ${MODES.join(', ')}`, ...SWITCHES],
    "The same, in an editor's python.analysis": ANALYSIS_KEYS,
    'In chat.json': Object.keys(CHAT_KEYS),
    Rules: [...RULES.keys()].sort(),
  });
});

test('the requests', async () => {
  const { client } = await editorForTest({ files: SHOP });
  const { capabilities } = client.initializeResult;
  const uri = uriOf('draft.py');
  const { text, range } = unmark('size: int = 1\nchr(«size»)');
  client.open(uri, text, 'python');
  const params = { snapshot: await client.request(Method.getSnapshot), name: 'shop.Store.save', uri };
  const results = {};
  for (const method of capabilities.experimental.typewell.requests) {
    const arg = method.endsWith('getTypesAt') ? { uri, range } : undefined;
    results[`The result of ${method}`] = Object.keys(await client.request(method, { ...params, arg })).sort();
  }
  await expectRecorded('requests', {
    'LSP capabilities': Object.keys(capabilities).sort(),
    TSP: Object.values(Method),
    ...results,
  });
});

test('the tools', async () => {
  const { agent, ask } = toolsWith({ ...SHOP, ...VENV, 'wrong.py': 'len(1)' });
  const samples = {
    type_at: { file: 'main.py', line: 8 },
    describe: { name: 'shop.Store' },
    find_calls: { name: 'shop.Store.save' },
    find_references: { name: 'shop.Store.limit' },
    preview_edit: { name: 'shop.Store.limit', newName: 'most' },
  };
  const inputsOf = ({ properties, required = [] }) =>
    Object.entries(properties).map(
      ([name, { type, enum: choices }]) =>
        `${name}${required.includes(name) ? '' : '?'}: ${choices?.join(' | ') ?? type}`,
    );
  const lists = {};
  for (const { name, inputSchema } of agent.getTools()) {
    lists[`${name} takes`] = inputsOf(inputSchema);
    lists[`${name} gives`] = fieldsOf((await ask(name, samples[name])).data);
  }
  await expectRecorded('tools', lists);
});

test('the JSON of the commands', async () => {
  const cwd = folderWith({
    ...SHOP,
    ...VENV,
    'lost.py': 'def f(a): a',
    'wrong.py': 'def f(a: str): ...\nf(1)',
    'pyrightconfig.json': '{ "venvPath": 1 }',
  });
  const server = [process.execPath, EXECUTABLE, '--stdio', '--trace', `${cwd}/trace.jsonl`];
  const outputs = {};
  for (const [title, ...rest] of [
    ['check'],
    ['coverage', 'lost.py'],
    ['coverage --public', '--public', 'lost.py'],
    ['env'],
    ['env MODULE', 'os'],
    ['verify', '--', ...server],
    ['trace', 'trace.jsonl'],
  ]) {
    const { stdout } = await typewell([title.split(' ')[0], '--json', ...rest], {
      cwd,
      env: { PATH: '', VIRTUAL_ENV: '' },
    });
    outputs[`typewell ${title} --json`] = fieldsOf(JSON.parse(stdout));
  }
  const { $defs } = JSON.parse(readFileSync(inRoot('schema/output.json'), 'utf8'));
  const shapes = Object.entries($defs).map(([name, { properties = {}, required = [] }]) => [
    `schema/output.json: ${name}`,
    Object.entries(properties).map(
      ([field, { enum: choices }]) =>
        `${field}${required.includes(field) ? '' : '?'}${choices ? `: ${choices.join(' | ')}` : ''}`,
    ),
  ]);
  await expectRecorded('json', { ...outputs, ...Object.fromEntries(shapes) });
});

// A call of `typewell mcp`, against starting Pyright on the same file.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expectWord } from '../lib/client.mjs';
import { timeCommand } from '../lib/command.mjs';
import { timesBetter } from '../lib/goals.mjs';
import { activeEnvironment } from '../lib/install.mjs';
import { peer, pyright, typewell } from '../lib/peers.mjs';
import { median } from '../lib/statistics.mjs';
import { workspaceWith } from '../lib/workspaces.mjs';

const FILE = 'rich/console.py';
const ROUNDS = 9;

export const agentTools = {
  name: 'agent-tools',
  table: 'agent-tools',
  contenders: [{ name: 'Typewell', command: () => typewell('mcp') }, peer('Pyright', () => pyright(FILE))],
  runs: 3,
  figures: {
    slowest: { label: 'Warm call of the slowest tool', unit: 'ms', must: timesBetter(10, 'Pyright') },
    edited: { label: '`check` after an edit of the file', unit: 'ms', aim: timesBetter(10, 'Pyright') },
  },
  prepare() {
    const root = workspaceWith('rich', 'django');
    const source = readFileSync(join(root, FILE), 'utf8');
    const plant = (name) => writeFileSync(join(root, FILE), `${source}\nConsole().${name}\n`);
    return (contender) => {
      plant('planted');
      if (!contender.isPeer) return withTools(contender, root, (call) => timeTools(call, source, plant));
      const { output, ms } = timeCommand(contender.command(), root);
      expectWord(output, 'planted');
      return { slowest: ms, edited: ms };
    };
  },
};

async function timeTools(call, source, plant) {
  const line = source.split('\n').findIndex((code) => code.includes('render_options = self.options.update(')) + 1;
  const questions = [
    ['type_at', { file: FILE, line, text: 'render_options' }, 'ConsoleOptions'],
    ['describe', { name: 'rich.console.Console' }, 'export_svg'],
    ['find_calls', { name: 'rich.console.Console.render_lines' }, 'Panel'],
    ['find_references', { name: 'rich.console.Console.render_lines' }, 'declaration'],
    ['check', { paths: [FILE] }, 'planted'],
    ['environment', {}, 'pygments'],
  ];
  const time = async (name, input, expected) => {
    const started = performance.now();
    const reply = await call(name, input);
    const ms = performance.now() - started;
    expectWord(reply, expected);
    return ms;
  };
  for (const question of questions) await time(...question);
  const times = questions.map(() => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, question] of questions.entries()) times[index].push(await time(...question));
  const edits = [];
  for (let round = 0; round < ROUNDS; round++) {
    plant(`planted${round}`);
    edits.push(await time('check', { paths: [FILE] }, `planted${round}`));
  }
  return { slowest: Math.max(...times.map(median)), edited: median(edits) };
}

/** MCP on stdio is one message a line, and here one request is open at a time. */
async function withTools(contender, cwd, use) {
  const [program, ...args] = contender.command();
  const child = spawn(program, args, { cwd, env: activeEnvironment(), stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let id = 0;
  const request = async (method, params) => {
    send({ id: ++id, method, params });
    return JSON.parse((await lines.next()).value).result;
  };
  try {
    const clientInfo = { name: 'bench', version: '1' };
    await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    send({ method: 'notifications/initialized' });
    return await use((name, input) => request('tools/call', { name, arguments: input }));
  } finally {
    child.stdin.end();
    await exited;
  }
}

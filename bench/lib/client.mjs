// A small LSP and TSP client over stdio. It uses none of Typewell's code, and costs every server the same.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { activeEnvironment, python } from './install.mjs';

/** The server's state moved under the request, which is then sent again. */
const CANCELLED = [-32800, -32801, -32802];
const MOST_ATTEMPTS = 50;
const PATIENCE_MS = 900_000;

export const uriOf = (path) => pathToFileURL(path).href;

/** Starts and initializes a contender's server on the folder `root`, and stops it after `use`. */
export async function withServer(contender, root, use) {
  const client = new Client(contender, root);
  try {
    await client.initialize();
    return await use(client);
  } finally {
    await client.stop();
  }
}

export function frame(message) {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message });
  return `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
}

/** Throws unless an answer, of any shape, has `word` in it. */
export function expectWord(answer, word) {
  const text = JSON.stringify(answer);
  if (!new RegExp(`(\\b|\\\\n)${word}\\b`).test(text)) throw new Error(`expected ${word} in ${text?.slice(0, 200)}`);
}

class Client {
  #child;
  #closed;
  #failure;
  #pending = new Map();
  #chunks = [];
  #missingBytes = 0;
  #lastId = 0;
  #snapshot;
  #version = 0;

  constructor(contender, root) {
    const [[program, ...args], env] = [contender.command(), contender.python ? process.env : activeEnvironment()];
    this.contender = contender;
    this.root = root;
    this.spawnedAt = performance.now();
    const limits = { timeout: contender.patienceMs ?? PATIENCE_MS, killSignal: 'SIGKILL' };
    this.#child = spawn(program, args, { cwd: root, env, stdio: ['pipe', 'pipe', 'ignore'], ...limits });
    this.#child.stdout.on('data', (chunk) => this.#read(chunk));
    // A broken pipe means that the server is gone, which the next lines report.
    this.#child.stdin.on('error', () => {});
    this.#closed = new Promise((resolve) => {
      this.#child.on('exit', (code, signal) => resolve(signal ?? `status ${code}`)).on('error', resolve);
    }).then((cause) => {
      this.#failure = new Error(`the server ended: ${cause}`);
      for (const { reject } of this.#pending.values()) reject(this.#failure);
    });
  }

  /** Diagnostics are by pull, so that no server checks files in the background while it is timed. */
  async initialize() {
    await this.request('initialize', {
      processId: process.pid,
      rootUri: uriOf(this.root),
      workspaceFolders: [{ uri: uriOf(this.root), name: 'workspace' }],
      initializationOptions: { pythonPath: this.#python() },
      capabilities: this.contender.capabilities ?? {
        workspace: { configuration: true, workspaceFolders: true },
        textDocument: { diagnostic: { dynamicRegistration: true } },
      },
    });
    this.notify('initialized', {});
  }

  /** A request that is not asked again if it is cancelled. */
  start(method, params) {
    const answer = this.#requestOnce(method, params);
    const id = this.#lastId;
    return { answer, cancel: () => this.notify('$/cancelRequest', { id }) };
  }

  request(method, params) {
    return this.#insist(() => this.#requestOnce(method, params));
  }

  /** A TSP request, bound to the newest snapshot. */
  query(method, params) {
    return this.#insist(async (isRetry) => {
      if (isRetry || !this.#snapshot) this.#snapshot = this.#requestOnce('typeServer/getSnapshot');
      return this.#requestOnce(method, { ...params, snapshot: await this.#snapshot });
    });
  }

  notify(method, params) {
    this.#snapshot = undefined;
    this.#child.stdin.write(frame({ method, params }));
  }

  open(path, text = readFileSync(path, 'utf8')) {
    const textDocument = { uri: uriOf(path), languageId: 'python', version: ++this.#version, text };
    this.notify('textDocument/didOpen', { textDocument });
    return textDocument.uri;
  }

  replace(uri, range, text) {
    const textDocument = { uri, version: ++this.#version };
    this.notify('textDocument/didChange', { textDocument, contentChanges: [{ range, text }] });
  }

  /** The type of the name that starts a range, by TSP or else by hover. Pyrefly takes no range for a member's name. */
  typeAt(uri, { start }) {
    return this.contender.speaksTsp
      ? this.query('typeServer/getComputedType', { arg: { uri, range: { start, end: start } } })
      : this.request('textDocument/hover', { textDocument: { uri }, position: start });
  }

  elapsedMs() {
    return performance.now() - this.spawnedAt;
  }

  /** Resident memory. Without /proc, the present figure stands in for the peak. */
  memoryMiB(when = 'peak') {
    const status = `/proc/${this.#child.pid}/status`;
    if (!existsSync(status)) return Number(execFileSync('ps', ['-o', 'rss=', '-p', `${this.#child.pid}`])) / 1024;
    const field = when === 'peak' ? /VmHWM:\s+(\d+)/ : /VmRSS:\s+(\d+)/;
    return Number(field.exec(readFileSync(status, 'utf8'))[1]) / 1024;
  }

  stop() {
    this.#child.kill('SIGKILL');
    return this.#closed;
  }

  #python() {
    return (this.contender.python ?? python)();
  }

  async #insist(ask) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await ask(attempt > 1);
      } catch (error) {
        if (!CANCELLED.includes(error.code) || attempt === MOST_ATTEMPTS) throw error;
      }
    }
  }

  #requestOnce(method, params) {
    if (this.#failure) return Promise.reject(this.#failure);
    const id = ++this.#lastId;
    this.#child.stdin.write(frame({ id, method, params }));
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  #read(chunk) {
    this.#chunks.push(chunk);
    this.#missingBytes -= chunk.length;
    if (this.#missingBytes > 0) return;
    let data = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks);
    for (let blank = data.indexOf('\r\n\r\n'); blank >= 0; blank = data.indexOf('\r\n\r\n')) {
      const end = blank + 4 + Number(/content-length: *(\d+)/i.exec(data.toString('latin1', 0, blank))[1]);
      this.#missingBytes = end - data.length;
      if (this.#missingBytes > 0) break;
      this.#receive(JSON.parse(data.toString('utf8', blank + 4, end)));
      data = data.subarray(end);
    }
    this.#chunks = data.length > 0 ? [data] : [];
  }

  #receive({ id, method, params, result, error }) {
    if (id === undefined) return void this.contender.onNotification?.(method, params);
    if (method) {
      const settingsOf = ({ section }) => (section === 'python' ? { pythonPath: this.#python() } : null);
      const reply = method === 'workspace/configuration' ? params.items.map(settingsOf) : null;
      this.#child.stdin.write(frame({ id, result: reply }));
      return;
    }
    const waiter = this.#pending.get(id);
    this.#pending.delete(id);
    if (error) waiter?.reject(Object.assign(new Error(error.message), { code: error.code }));
    else waiter?.resolve(result);
  }
}

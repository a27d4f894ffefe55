// The packed package in place of Language Server Runtimes, beside the original.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { createRequire } from 'node:module';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { TestClient } from '../src/runtime/testing/test-client.js';
import { streamChannel } from '../src/runtime/transport/stream-channel.js';
import { writeGuideFiles } from '../tests/runtime/guide.js';
import { execute, installBoth, ROOT, RUNTIME } from './runtime/installations.js';

let projects: Awaited<ReturnType<typeof installBoth>>;
beforeAll(async () => {
  projects = await installBoth();
});
afterAll(() => projects?.remove());

async function listen(server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** The original is started with its telemetry off, and its endpoint on loopback besides. */
async function startServer(project: string, source: string, variables = {}) {
  writeFileSync(
    join(project, 'main.cjs'),
    `require('${RUNTIME}/runtimes').standalone({ name: 'x', servers: [${source}] });`,
  );
  const TELEMETRY_GATEWAY_ENDPOINT = `http://127.0.0.1:${await listen(createServer((_, response) => response.end()))}`;
  const env = { HOME: project, TELEMETRY_GATEWAY_ENDPOINT, ...variables };
  const child = spawn(process.execPath, ['main.cjs', '--stdio'], {
    cwd: project,
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill());
  const client = new TestClient(streamChannel(child.stdout, child.stdin));
  await client.initialize({ initializationOptions: { aws: {}, telemetryOptOut: true } });
  return client;
}

async function askPartiQL(project: string) {
  const client = await startServer(project, "require('@aws/lsp-partiql').PartiQLLanguageServer");
  const { positionEncoding: _, ...capabilities } = client.initializeResult.capabilities;
  const texts = [
    "SELECT name, COUNT(*) FROM people WHERE city = 'Zürich 😀' AND age > 30",
    'SELECT FROM WHERE',
    'SELECT a\r\nFROM t\r\nORDER ',
  ];
  const answers = [];
  for (const [index, text] of texts.entries()) {
    const textDocument = { uri: `file:///query${index}.partiql` };
    client.open(textDocument.uri, '', 'partiql');
    client.change(textDocument.uri, text);
    const { diagnostics } = await client.waitFor(
      'textDocument/publishDiagnostics',
      ({ uri, version }) => uri === textDocument.uri && version === 2,
    );
    const lines = text.split('\r\n');
    const end = { line: lines.length - 1, character: lines.at(-1).length };
    answers.push({
      diagnostics,
      hover: await client.request('textDocument/hover', { textDocument, position: { line: 0, character: 2 } }),
      completion: await client.request('textDocument/completion', { textDocument, position: end }),
      // The rest of the result is an id made from the time.
      tokens: (await client.request('textDocument/semanticTokens/full', { textDocument })).data,
    });
  }
  return { capabilities, answers };
}

test('the published PartiQL server answers as it does on the original', async () => {
  const ours = await askPartiQL(projects.ours);
  expect(ours).toEqual(await askPartiQL(projects.original));
  const [valid, broken, unfinished] = ours.answers;
  expect(valid.diagnostics).toEqual([]);
  for (const list of [broken.diagnostics, valid.tokens, unfinished.completion.items])
    expect(list.length).toBeGreaterThan(0);
  expect(JSON.stringify(valid.hover)).toContain('SELECT');
});

test('the server and its host both load this package, and no other copy', () => {
  const [host, server] = ['.', 'node_modules/@aws/lsp-partiql'].map((folder) =>
    createRequire(join(projects.ours, folder, 'package.json')).resolve(`${RUNTIME}/package.json`),
  );
  expect(server).toBe(host);
  expect(JSON.parse(readFileSync(host, 'utf8')).name).toBe('typewell');
});

test.each(['protocol', 'server-interface', 'runtimes', 'runtimes/standalone', 'runtimes/base-runtime', 'testing'])(
  '/%s has every value of the original',
  async (subpath) => {
    const script = `JSON.stringify(Object.entries(require('${RUNTIME}/${subpath}')).map(([name, value]) => [name, value?.method ?? typeof value]))`;
    const valuesIn = async (cwd: string) =>
      Object.fromEntries(JSON.parse((await execute(process.execPath, ['-p', script], { cwd })).stdout));
    // Version 3.18 of LSP's library keeps Node's transports in a subpath of their own.
    const isTransport = (name: string) => /^\w+Message(Reader|Writer)$|Transport$|PipeName$/.test(name);
    const wanted = Object.entries(await valuesIn(projects.original)).filter(([name]) => !isTransport(name));
    expect(await valuesIn(projects.ours)).toMatchObject(Object.fromEntries(wanted));
  },
);

test.each(['ours', 'original'])('a test written with TestFeatures passes on %s', async (name) => {
  copyFileSync(join(ROOT, 'e2e/runtime/test-features.cjs'), join(projects[name], 'test.cjs'));
  expect((await execute(process.execPath, ['test.cjs'], { cwd: projects[name] })).stdout).toBe('passed\n');
});

async function typeErrors(cwd: string, files: string[]): Promise<string> {
  const options = [
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    '--target',
    'es2023',
    '--types',
    'node',
  ];
  const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
  const outcome = await execute(process.execPath, [compiler, ...options, ...files], { cwd }).catch((error) => error);
  return outcome.stdout + outcome.stderr;
}

test("a server typed against the original's Features is accepted by our hosts", async () => {
  copyFileSync(join(ROOT, 'e2e/runtime/compatibility.mts'), join(projects.original, 'compatibility.mts'));
  expect(await typeErrors(projects.original, ['compatibility.mts'])).toBe('');
});

test("the guide's example has no type error", async () => {
  const folder = join(projects.ours, 'guide');
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  expect(await typeErrors(folder, writeGuideFiles(folder))).toBe('');
});

test('an SDK client trusts AWS_CA_BUNDLE, directly and through HTTPS_PROXY', async () => {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(projects.ours, name));
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  await execute('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject]);
  const port = await listen(
    createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) =>
      response.end('{"clientId":"ok"}'),
    ),
  );
  let tunnels = 0;
  const proxy = createServer().on('connect', (_, socket) => {
    tunnels++;
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const upstream = connect(port, '127.0.0.1');
    for (const [from, to] of [
      [socket, upstream],
      [upstream, socket],
    ])
      from.on('error', () => {}).pipe(to);
  });
  const HTTPS_PROXY = `http://127.0.0.1:${await listen(proxy)}`;
  const source = `({ lsp, sdkInitializator }) => {
    const { SSOOIDCClient, RegisterClientCommand } = require('@aws-sdk/client-sso-oidc');
    const config = { region: 'us-east-1', endpoint: 'https://127.0.0.1:${port}', maxAttempts: 1, credentials: { accessKeyId: 'a', secretAccessKey: 'b' } };
    lsp.onRequest('register', async () => (await sdkInitializator(SSOOIDCClient, config).send(new RegisterClientCommand({}))).clientId);
  }`;
  const register = async (variables: object) =>
    (await startServer(projects.ours, source, variables)).request('register');
  await expect(register({})).rejects.toThrow('self-signed');
  expect([await register({ AWS_CA_BUNDLE: cert }), tunnels]).toEqual(['ok', 0]);
  expect([await register({ AWS_CA_BUNDLE: cert, HTTPS_PROXY }), tunnels]).toEqual(['ok', 1]);
  expect([await register({ AWS_CA_BUNDLE: cert, HTTPS_PROXY, NO_PROXY: '127.0.0.1' }), tunnels]).toEqual(['ok', 1]);
});

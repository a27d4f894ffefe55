import { describe, expect, test } from 'vitest';
import { ToolClassification } from '../../src/runtime/features/agent.js';
import { Cancellation } from '../../src/runtime/transport/cancellation.js';
import { logs, server, start } from './harness.js';

const withOptions = (options: object) => ({ initializeParams: { initializationOptions: { aws: {}, ...options } } });

describe('logging and telemetry', () => {
  const LEVELS = ['error', 'warn', 'info', 'log', 'debug'];
  const chatty = server(({ logging, telemetry }) => {
    for (const level of LEVELS) logging[level](level);
    telemetry.emitMetric({ name: 'built' });
  });

  test.each([
    [undefined, 4],
    ['warn', 2],
    ['debug', 5],
    ['loud', 4],
  ])('the initial level %s lets %i levels through, even of earlier lines', async (logLevel, count) => {
    const { client } = await start({ ...withOptions({ logLevel }), servers: [chatty] });
    expect(client.received('window/logMessage')).toEqual(
      LEVELS.slice(0, count).map((level, index) => ({
        type: index + 1,
        message: expect.stringMatching(`^\\[\\d{4}-.*Z\\] lserver: ${level}$`),
      })),
    );
  });

  test('the opt-out holds from the start, and both settings follow the client', async () => {
    const { client, logging, telemetry } = await start({
      initializeParams: {
        capabilities: { workspace: { configuration: true } },
        initializationOptions: { aws: {}, telemetryOptOut: true, logLevel: 'error' },
      },
      servers: [chatty],
    });
    for (const [name, aws] of Object.entries({
      in: { logLevel: 'debug', optOutTelemetry: false },
      same: { logLevel: 7 },
      out: { logLevel: 'log', optOutTelemetry: true },
    })) {
      client.settings = { aws };
      client.notify('workspace/didChangeConfiguration', { settings: null });
      await client.roundTrip();
      await client.roundTrip();
      logging.debug(name);
      telemetry.emitMetric({ name });
    }
    await client.roundTrip();
    expect(logs(client)).toEqual(['error', 'in', 'same']);
    expect(client.received('telemetry/event')).toEqual([{ name: 'in' }, { name: 'same' }]);
  });

  test('the host registers for settings, and survives a client that fails to give them', async () => {
    const capabilities = { workspace: { configuration: true, didChangeConfiguration: { dynamicRegistration: true } } };
    const { client } = await start({ initializeParams: { capabilities } });
    expect(client.received('client/registerCapability')).toMatchObject([
      { registrations: [{ method: 'workspace/didChangeConfiguration' }] },
    ]);
    client.onRequest('workspace/configuration', () => Promise.reject(new Error('no')));
    client.notify('workspace/didChangeConfiguration', { settings: {} });
    await client.roundTrip();
    expect(client.received('workspace/configuration')).toHaveLength(2);
    expect(await client.stop()).toBe(0);
  });
});

describe('workspace', () => {
  const folder = (name: string) => ({ uri: `file:///w/${name}`, name });

  test('a file belongs to the innermost folder that really holds it', async () => {
    const { client, lsp, workspace } = await start({
      initializeParams: { workspaceFolders: ['a', 'a/b c', 'z'].map(folder) },
    });
    const owners = (...uris) => uris.map((uri) => workspace.getWorkspaceFolder(uri)?.name);
    expect(owners('file:///w/ab/x', 'file:///w/a/b%20c/x', 'file:///w/a', '/w/z/x')).toEqual([
      undefined,
      'a/b c',
      'a',
      'z',
    ]);
    const heard = new Promise((resolve) => lsp.workspace.onDidChangeWorkspaceFolders(resolve));
    const event = { added: [folder('ab')], removed: [folder('a/')] };
    client.notify('workspace/didChangeWorkspaceFolders', { event });
    expect(await heard).toEqual({ event });
    expect(owners('file:///w/ab/x', 'file:///w/a/x')).toEqual(['ab', undefined]);
  });

  test.each([{ rootUri: 'file:///w/my%20app' }, { rootPath: '/w/my app' }])(
    '%o stands in for folders',
    async (initializeParams) => {
      const { workspace } = await start({ initializeParams });
      expect(workspace.getAllWorkspaceFolders()).toEqual([{ uri: 'file:///w/my%20app', name: 'my app' }]);
    },
  );

  test("a server's data folder is named for the client, unless the client names one", async () => {
    const clientInfo = { name: 'Visual Studio Code!', extension: { name: '../Q' } };
    const folderFor = async (aws) => (await start(withOptions({ aws }))).workspace.fs.getServerDataDirPath('mine');
    expect(await folderFor({ clientInfo })).toBe('/home/user/.local/share/visual_studio_code_q/mine');
    expect(await folderFor({ clientInfo, clientDataFolder: '/data' })).toBe('/data/mine');
  });

  test('a page fills the file system, and servers hear of it', async () => {
    const { client, lsp, workspace, runtime } = await start({
      files: { '/old': '1', '/gone/x': '' },
      configuration: { MODE: 'demo' },
    });
    const heard = new Promise((resolve) => lsp.workspace.onDidChangeWatchedFiles(resolve));
    await client.request('memoryFiles/write', { files: { 'file:///a%20b/new': 'é', '/old': '2', '/gone': null } });
    expect(await heard).toEqual({
      changes: [
        { uri: 'file:///a%20b/new', type: 1 },
        { uri: 'file:///old', type: 2 },
        { uri: 'file:///gone', type: 3 },
      ],
    });
    expect(await workspace.fs.readFile('/a b/new')).toBe('é');
    expect(await Promise.all(['/old', '/gone/x'].map((path) => client.request('memoryFiles/read', { path })))).toEqual([
      '2',
      null,
    ]);
    await expect(client.request('memoryFiles/write', { files: { '/x': 5 } })).rejects.toMatchObject({ code: -32602 });
    expect([runtime.platform, runtime.getConfiguration('MODE')]).toEqual(['browser', 'demo']);
  });
});

describe('agent', () => {
  const spec = {
    name: 'search',
    description: 'Finds text',
    inputSchema: Object.freeze({
      type: 'object',
      properties: {
        query: { type: 'string', format: 'unheard-of' },
        limits: { type: 'array', items: { type: 'integer' }, default: [1] },
      },
      required: ['query'],
      additionalProperties: false,
      'x-vendor': true,
    }),
  } as const;

  test('a tool of one server runs for another, with its input, token and updates untouched', async () => {
    const { agent } = await start({ servers: [server(({ agent }) => agent.addTool(spec, (...args) => args))] });
    const args = [{ query: 'q', limits: undefined }, new Cancellation(), new WritableStream()];
    const received = await agent.runTool('search', ...args);
    expect(received.every((value, index) => value === args[index])).toBe(true);
    expect(agent.getTools()).toEqual([spec]);
    expect(agent.getTools({ format: 'bedrock' })).toEqual([
      { toolSpecification: { name: 'search', description: 'Finds text', inputSchema: { json: spec.inputSchema } } },
    ]);
  });

  test.each([
    [{}, /^search tool input validation failed: \/: .*"query"/],
    [undefined, /\/: .*"object"/],
    [{ query: 'q', limits: [1, '2'] }, /\/limits\/1: .*"integer"/],
    [{ query: 'q', more: 1 }, /\/more: This property is not allowed/],
  ])('the input %j is refused', async (input, message) => {
    const { agent } = await start();
    agent.addTool(spec, () => 'ran');
    await expect(agent.runTool('search', input)).rejects.toThrow(message);
  });

  test('an unknown or already cancelled tool does not run', async () => {
    const { agent } = await start();
    const token = new Cancellation();
    token.cancel();
    agent.addTool(spec, () => 'ran');
    await expect(agent.runTool('other', {})).rejects.toThrow('Tool other not found');
    await expect(agent.runTool('search', { query: '' }, token)).rejects.toMatchObject({ code: -32800 });
  });

  test('the lists of built-in tools follow replacement and removal', async () => {
    const { agent } = await start();
    const { BuiltIn, BuiltInCanWrite, MCP } = ToolClassification;
    for (const [name, kind] of [
      ['a', BuiltInCanWrite],
      ['a', BuiltIn],
      ['b', BuiltInCanWrite],
      ['c', BuiltIn],
      ['d', MCP],
    ])
      agent.addTool({ ...spec, name }, () => {}, kind);
    agent.removeTool('c');
    agent.removeTool('absent');
    expect([agent.getBuiltInToolNames(), agent.getBuiltInWriteToolNames()]).toEqual([['a', 'b'], ['b']]);
  });
});

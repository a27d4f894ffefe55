// An editor that starts the identity server as a process, with a temporary home and no way to reach AWS.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { LOOPBACK_ONLY } from '../../tests/loopback/index.js';
import { browse, startProvider } from './provider.js';

const EXECUTABLE = fileURLToPath(new URL('../../bin/typewell.js', import.meta.url));
const OWN_HOST = fileURLToPath(new URL('host.mjs', import.meta.url));

export const SESSION = {
  name: 'work',
  settings: {
    sso_start_url: 'https://example.awsapps.com/start',
    sso_region: 'eu-west-1',
    sso_registration_scopes: ['sso:account:access'],
  },
};

export function profileUpdate(name, settings = {}) {
  return {
    profile: { kinds: ['SsoTokenProfile'], name, settings: { sso_session: 'work', ...settings } },
    ssoSession: SESSION,
  };
}

/** A home and a provider, both gone when the test ends. */
export async function createMachine(config = '') {
  const home = mkdtempSync(join(tmpdir(), 'typewell-identity-'));
  const provider = await startProvider();
  onTestFinished(() => {
    provider.stop();
    rmSync(home, { recursive: true, force: true });
  });
  const configFile = join(home, '.aws', 'config');
  mkdirSync(join(home, '.aws'));
  writeFileSync(configFile, config);
  const tokenFile = join(home, '.aws', 'sso', 'cache', `${createHash('sha1').update('work').digest('hex')}.json`);
  // Nothing is inherited, so neither are the developer's own AWS variables or proxy.
  const env = {
    HOME: home,
    USERPROFILE: home,
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_ENDPOINT_URL: provider.endpoint,
    AWS_ENDPOINT_URL_SSO_OIDC: provider.endpoint,
  };
  return { home, provider, configFile, tokenFile, env };
}

export async function startEditor({ env }, { timing = {}, key = undefined, executable = false } = {}) {
  const command = executable
    ? [EXECUTABLE, '--stdio', '--with', 'identity']
    : [OWN_HOST, '--stdio', JSON.stringify(timing)];
  if (key) command.push('--set-credentials-encryption-key');
  const child = spawn(process.execPath, [...LOOPBACK_ONLY, ...command], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  child.stdin.on('error', () => {});
  if (key) child.stdin.write(`${JSON.stringify({ version: '1.0', mode: 'JWT', key: key.toString('base64') })}\n`);
  const connection = createMessageConnection(child.stdout, child.stdin);
  const editor = {
    connection,
    exited,
    /** What the user does with a page; tests replace it. */
    onPage: (url) => browse(url),
    pages: [],
    prompts: [],
    changes: [],
    progress: [],
    request: (method, ...rest) => connection.sendRequest(`aws/identity/${method}`, ...rest),
    getToken: (options = {}, ...rest) =>
      editor.request('getSsoToken', { source: { kind: 'IamIdentityCenter', profileName: 'dev' }, options }, ...rest),
    async kill() {
      child.kill('SIGKILL');
      await exited;
      connection.dispose();
    },
  };
  onTestFinished(editor.kill);

  connection.onRequest('window/showDocument', ({ uri }) => {
    editor.pages.push(editor.onPage(uri));
    return { success: true };
  });
  connection.onRequest('window/showMessageRequest', ({ message, actions }) => {
    editor.prompts.push(message);
    return actions[0];
  });
  connection.onRequest('aws/credentials/getConnectionMetadata', () => ({}));
  connection.onNotification('aws/identity/ssoTokenChanged', (change) => editor.changes.push(change));
  connection.onUnhandledProgress(({ value }) => editor.progress.push(value));
  connection.onClose(() => connection.dispose());
  connection.listen();
  await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
  return editor;
}

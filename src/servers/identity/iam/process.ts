// Running a profile's `credential_process`. Its command and all that it prints may hold secrets, so none is quoted.
import { exec } from 'node:child_process';
import { isRecord } from '../../../runtime/transport/channel.js';
import type { Environment } from '../environment.js';
import type { Keys, Process } from './source.js';

export async function runProcess({ home }: Environment, { command }: Process, signal: AbortSignal): Promise<Keys> {
  const output = await new Promise<string>((resolve, reject) => {
    // The server's own folder is often the workspace, whose files must not stand in for the program or its modules.
    const child = exec(command, { cwd: home, signal, windowsHide: true }, (error, stdout) => {
      if (!error) resolve(stdout);
      else reject(new Error(`its credential_process ended with ${error.code ?? error.signal}. Run it to see why`));
    });
    child.stdin?.end();
  });
  const { Version, AccessKeyId, SecretAccessKey, SessionToken, Expiration } = objectIn(output);
  if (Version !== 1 || !isText(AccessKeyId) || !isText(SecretAccessKey))
    throw new Error('its credential_process did not print JSON with "Version": 1, AccessKeyId and SecretAccessKey');
  if (Expiration && !(isText(Expiration) && Date.parse(Expiration)))
    throw new Error('its credential_process printed an Expiration that is no ISO 8601 time');
  return {
    accessKeyId: AccessKeyId,
    secretAccessKey: SecretAccessKey,
    sessionToken: isText(SessionToken) ? SessionToken : undefined,
    expiresAt: isText(Expiration) ? Expiration : undefined,
  };
}

function objectIn(output: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(output.trim());
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}

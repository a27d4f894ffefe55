// `typewell mcp`: the tools for coding agents, over MCP on standard input and output.

import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { nodeHost } from '../node/host.js';
import { normalizePath } from '../python/modules/files/paths.js';
import { fileUriOf } from '../runtime/documents/uri.js';
import { createAgent } from '../runtime/features/agent.js';
import { Session } from '../servers/session.js';
import { mcpServerOf } from '../servers/tools/mcp.js';
import { toolsServer } from '../servers/tools/server.js';
import { type CacheFlags, openGraphCache } from './cache.js';
import { UsageError } from './exit.js';
import { type WorkspaceFlags, warnOfProblems } from './open-workspace.js';
import { anchored } from './serve.js';
import { printable } from './terminal.js';
import { VERSION } from './version.js';

export function mcp(named: readonly string[], flags: WorkspaceFlags & CacheFlags): void {
  const { python } = flags;
  const session = new Session(nodeHost(), { python: python && anchored(python) });
  const obstacle = named.length > 0 ? undefined : obstacleIn(process.cwd());
  if (obstacle) process.stderr.write(`typewell: ${printable(obstacle)}\n`);
  const folders = (named.length > 0 || obstacle ? named : ['.']).map((folder) => normalizePath(resolve(folder)));
  const missing = folders.find((folder) => session.workspace.kindOf(folder) !== 'folder');
  if (missing) throw new UsageError(`${missing} is not a folder`);
  session.apply({ kind: 'folders', uris: folders.map(fileUriOf) });
  if (folders[0]) warnOfProblems(session.projectOf(folders[0]));

  const agent = createAgent();
  toolsServer(session, openGraphCache(flags))({ agent });
  serveStdio(() => mcpServerOf(agent, { name: 'typewell', version: VERSION }, obstacle), {
    onerror: ({ message }) => process.stderr.write(`typewell: ${printable(message)}\n`),
  });
}

/** Some clients start their servers at the root or at home, which would make everything the project. */
function obstacleIn(folder: string): string | undefined {
  if (folder !== dirname(folder) && folder !== homedir()) return undefined;
  return `The server was started in ${folder}, which is no project. Name the project's folder in the client's settings, as in "typewell mcp FOLDER".`;
}

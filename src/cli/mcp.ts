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
  const folders = (named.length > 0 ? named : [workingFolder()]).map((folder) => normalizePath(resolve(folder)));
  const missing = folders.find((folder) => session.workspace.kindOf(folder) !== 'folder');
  if (missing) throw new UsageError(`${missing} is not a folder`);
  session.apply({ kind: 'folders', uris: folders.map(fileUriOf) });
  warnOfProblems(session.projectOf(folders[0]!));

  const agent = createAgent();
  toolsServer(session, openGraphCache(flags))({ agent });
  serveStdio(() => mcpServerOf(agent, { name: 'typewell', version: VERSION }), {
    onerror: ({ message }) => process.stderr.write(`typewell: ${printable(message)}\n`),
  });
}

/** Some clients start their servers at the root or at home, which would make everything the project. */
function workingFolder(): string {
  const folder = process.cwd();
  if (folder !== dirname(folder) && folder !== homedir()) return folder;
  throw new UsageError(`the working folder is ${folder}; name the project's folder, as in "typewell mcp FOLDER"`);
}

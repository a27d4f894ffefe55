// `typewell --stdio` and its kin: LSP and TSP on one connection.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { nodeHost } from '../node/host.js';
import { flagsIn, namesTransport } from '../runtime/hosts/node/flags.js';
import { standalone } from '../runtime/hosts/standalone.js';
import type { Server } from '../runtime/server-interface.js';
import { pythonServers } from '../servers/python-servers.js';
import { Session } from '../servers/session.js';
import type { ExtraConnections } from '../servers/types/extra-connections.js';
import { UsageError } from './exit.js';
import { VERSION } from './version.js';
import { startWorker } from './workers.js';

/** What `--with` can name. */
const OPTIONAL_SERVERS = new Map<string, (session: Session) => Promise<Server[]>>([
  ['identity', async () => [(await import('../servers/identity/index.js')).IdentityServer]],
  ['chat', async (session) => (await import('../servers/chat/server.js')).chatServers(session)],
]);

/** Flags that neither this nor the runtime knows are ignored: editors pass those of other servers. */
export async function serve(args: readonly string[]): Promise<void> {
  const python = valuesOf(args, '--python').at(-1);
  const optional = new Set(valuesOf(args, '--with').flatMap((names) => names.split(',')));
  const session = new Session(nodeHost(), { python: python && anchored(python), isUnconfined: !optional.has('chat') });
  const servers = pythonServers(session, {
    extraConnections: () => replicaPool(session),
    async compiledDocstrings(project, module) {
      const { readCompiledDocstrings } = await import('../node/compiled-docstrings.js');
      return readCompiledDocstrings(
        { project, folders: session.workspace.folders, python: session.options.python },
        module,
      );
    },
  });
  for (const name of optional) {
    const load = OPTIONAL_SERVERS.get(name);
    if (!load) throw new UsageError(`--with takes ${[...OPTIONAL_SERVERS.keys()].join(' or ')}, not "${name}"`);
    servers.push(...(await load(session)));
  }
  standalone({ name: 'typewell', version: VERSION, servers }, namesTransport(args) ? args : [...args, '--stdio']);
}

async function replicaPool(session: Session): Promise<ExtraConnections> {
  const { ReplicaPool } = await import('../servers/node/replica-pool.js');
  return new ReplicaPool(session, (options) => startWorker('replica', options));
}

/** A path is relative to where the server was started, not to a project. A bare name is left for PATH. */
export function anchored(python: string): string {
  return /[\\/]/.test(python) || existsSync(python) ? resolve(python) : python;
}

function valuesOf(args: readonly string[], flag: string): string[] {
  return flagsIn(args)
    .filter(({ name }) => name === flag)
    .map(({ value }) => {
      if (value === undefined) throw new UsageError(`${flag} needs a value`);
      return value;
    });
}

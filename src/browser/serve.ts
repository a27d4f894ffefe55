// The Python servers on the runtime's worker host, with all files in memory.
import manifest from '../../package.json' with { type: 'json' };
import { memoryHost } from '../python/modules/memory-host.js';
import { MemoryFileSystem, type MessageEndpoint, webworker } from '../runtime/hosts/webworker.js';
import { pythonServers } from '../servers/python-servers.js';
import { Session } from '../servers/session.js';
import { engineViewOf } from './engine-files.js';
import { SITE_PACKAGES, TYPESHED, typeshedFiles } from './layout.js';
import type { Stubs } from './stubs.js';

export function serveInMemory(stubs: Stubs, endpoint?: MessageEndpoint): void {
  const files = new MemoryFileSystem(typeshedFiles(stubs));
  files.makeFolders(SITE_PACKAGES);
  const host = memoryHost({
    fileSystem: engineViewOf(files),
    typeshed: TYPESHED,
    variables: { PYTHONPATH: SITE_PACKAGES },
  });
  webworker(
    { name: 'typewell', version: manifest.version, servers: pythonServers(new Session(host)), files },
    endpoint,
  );
}

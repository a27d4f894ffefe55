// The Python servers on the runtime's worker host, with all files in memory.
import manifest from '../../package.json' with { type: 'json' };
import { memoryHost } from '../python/modules/memory-host.js';
import { SITE_PACKAGES } from '../python/modules/packages/package.js';
import { type MessageEndpoint, webworker } from '../runtime/hosts/webworker.js';
import { pythonServers } from '../servers/python-servers.js';
import { Session } from '../servers/session.js';
import { engineViewOf } from './engine-files.js';
import { TYPESHED, typeshedFiles } from './layout.js';
import { LazyFiles } from './lazy-files.js';
import { packageServer } from './package-server.js';
import type { Stubs } from './stubs.js';

export function serveInMemory(stubs: Stubs, endpoint?: MessageEndpoint): void {
  const files = new LazyFiles(typeshedFiles(stubs));
  files.makeFolders(SITE_PACKAGES);
  const host = memoryHost({
    fileSystem: engineViewOf(files),
    typeshed: TYPESHED,
    variables: { PYTHONPATH: SITE_PACKAGES },
  });
  const session = new Session(host);
  const servers = [...pythonServers(session), packageServer(session, files, host.parsers)];
  webworker({ name: 'typewell', version: manifest.version, servers, files }, endpoint);
}

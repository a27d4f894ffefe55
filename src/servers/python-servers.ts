// The servers that every host of Typewell runs.
import type { Server } from '../runtime/server-interface.js';
import { diagnosticsServer } from './diagnostics/server.js';
import { environmentServer } from './environment.js';
import { extensionsServer } from './extensions/server.js';
import type { CompiledDocstrings } from './language/documenter.js';
import { languageServer } from './language/server.js';
import type { Session } from './session.js';
import { syncServer } from './sync/server.js';
import type { ExtraConnections } from './types/extra-connections.js';
import { typeServer } from './types/server.js';

export interface HostParts {
  /** Loads the means to serve TSP's extra connections. Without it, none are offered. */
  readonly extraConnections?: () => Promise<ExtraConnections>;
  /** Without it, builtins have no docstrings. */
  readonly compiledDocstrings?: CompiledDocstrings;
}

export function pythonServers(session: Session, { extraConnections, compiledDocstrings }: HostParts = {}): Server[] {
  return [
    syncServer(session),
    typeServer(session, extraConnections),
    extensionsServer,
    environmentServer(session),
    languageServer(session, compiledDocstrings),
    diagnosticsServer(session),
  ];
}

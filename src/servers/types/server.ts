// The type server: TSP on the main connection.
import type { Server } from '../../runtime/server-interface.js';
import { connectionParams } from '../../tsp/model.js';
import { type ConnectionRequestParams, Method, offersExtraConnections } from '../../tsp/protocol.js';
import type { Session } from '../session.js';
import { changeConnection, type ExtraConnections } from './extra-connections.js';
import { readOnlyRequests } from './requests.js';
import { checkParams } from './snapshot-request.js';

export function typeServer(session: Session, loadExtraConnections?: () => Promise<ExtraConnections>): Server {
  return ({ lsp }) => {
    let isNegotiated = false;
    let extraConnections: Promise<ExtraConnections> | undefined;

    lsp.addInitializer(({ capabilities }) => {
      isNegotiated = loadExtraConnections !== undefined && offersExtraConnections(capabilities);
      const experimental = isNegotiated ? { typeServerMultiConnection: { supportedTransports: ['ipc'] } } : {};
      return { capabilities: { experimental } };
    });
    session.onChange((event) => {
      // A plain editor would log each as an unknown notification.
      if (session.isSnapshotHeld && event.new !== event.old)
        void lsp.sendNotification(Method.snapshotChanged, { old: event.old, new: event.new });
    });

    for (const [method, handler] of readOnlyRequests(session)) {
      lsp.onRequest(method, (params, token) => {
        if (method === Method.getSnapshot) session.catchUp();
        session.isSnapshotHeld = true;
        return handler(params, token);
      });
    }
    lsp.onRequest(Method.connection, async (params: ConnectionRequestParams) => {
      session.isSnapshotHeld = true;
      checkParams(Method.connection, connectionParams, params);
      if (!isNegotiated) return { success: false, message: 'Extra connections were not negotiated in `initialize`' };
      extraConnections ??= loadExtraConnections!();
      return changeConnection(await extraConnections, params);
    });
    return async () => (await extraConnections)?.dispose();
  };
}

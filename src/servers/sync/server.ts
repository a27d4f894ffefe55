// The server that keeps a session in step with the client: folders, documents, notebooks, settings and the disk.
import type { Server } from '../../runtime/server-interface.js';
import type { Session } from '../session.js';
import { fileOperationsFor, followDisk } from './disk.js';
import { followDocuments } from './documents.js';
import { followNotebooks } from './notebooks.js';
import { followSettings } from './settings.js';

/** It must come before the servers that use the session, so that they hear of a change after the session has. */
export function syncServer(session: Session): Server {
  return (features) => {
    followDocuments(features, session);
    followNotebooks(features, session);
    const stopFollowingDisk = followDisk(features, session);
    const takeInitialSettings = followSettings(features, session);

    features.lsp.addInitializer((params) => {
      takeInitialSettings(params.initializationOptions);
      return {
        capabilities: {
          notebookDocumentSync: { notebookSelector: [{ notebook: '*', cells: [{ language: 'python' }] }] },
          workspace: {
            workspaceFolders: { supported: true, changeNotifications: true },
            fileOperations: fileOperationsFor(features),
          },
        },
      };
    });
    return () => {
      stopFollowingDisk();
      session.dispose();
    };
  };
}

// The `notification` feature: notices for the user, whose follow-ups return to the server that sent them.
import type { Listener } from '../protocol/methods.js';
import type { NotificationFollowupParams, NotificationParams } from '../protocol/notification.js';
import type { Tenant } from '../routing/tenant.js';
import type { Session } from '../session.js';
import type { Port } from './members.js';

export interface Notification {
  /** Needs a client that declared `window.notifications`, and a server that gave `serverInfo.name`. */
  showNotification(params: NotificationParams): void;
  onNotificationFollowup(listener: Listener<NotificationFollowupParams>): void;
}

export function createNotification(port: Port, tenant: Tenant, session: Session): Notification {
  return {
    showNotification(params) {
      const serverName = tenant.name;
      if (!session.clientParams?.initializationOptions?.aws?.awsClientCapabilities?.window?.notifications) return;
      if (!serverName) {
        session.reporter.log('warn', `A notification was dropped: ${tenant.label} gave no serverInfo.name`);
        return;
      }
      const id = params.id && encodeSource({ serverName, id: params.id });
      port.sendNotification('aws/window/showNotification', { ...params, id });
    },
    onNotificationFollowup(listener) {
      port.onNotification('aws/window/notificationFollowup', (params: NotificationFollowupParams) => {
        const source = decodeSource(params?.source?.id);
        if (!source?.serverName || source.serverName !== tenant.name) return undefined;
        return listener({ ...params, source: { ...params.source, id: source.id } });
      });
    },
  };
}

interface Source {
  serverName: string;
  id: string;
}

function encodeSource(source: Source): string {
  const bytes = new TextEncoder().encode(JSON.stringify(source));
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

function decodeSource(id: string): Source | undefined {
  try {
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(id), (byte) => byte.charCodeAt(0))));
  } catch {
    return undefined;
  }
}

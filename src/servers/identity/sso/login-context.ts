// What a login flow works with.
import type { Editor } from '../client.js';
import type { SsoService } from './service.js';
import type { Session } from './session.js';

export interface LoginContext {
  session: Session;
  service: SsoService;
  clientName: string;
  editor: Editor;
  /** How long the user may take. */
  timeLimitMs: number;
  signal: AbortSignal;
}

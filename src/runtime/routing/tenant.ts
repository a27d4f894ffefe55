// What the host knows of one of its servers.
import type { PartialInitializeResult } from '../protocol/initialize.js';
import type { Handler, Listener, Untyped } from '../protocol/methods.js';
import type { DocumentMatcher } from './document-selector.js';

export class Tenant {
  initializer: Handler<Untyped, PartialInitializeResult> | undefined;
  /** What its initializer returned. */
  declared: PartialInitializeResult | undefined;
  /** Absent if it takes every document. */
  matchesDocument: DocumentMatcher | undefined;
  readonly handlers = new Map<string, Handler<unknown, unknown>>();
  readonly listeners = new Map<string, Listener<unknown>[]>();
  /** Commands registered with the client after start-up, by the id of the registration. */
  readonly registeredCommands = new Map<string, string[]>();

  constructor(readonly index: number) {}

  get name(): string | undefined {
    return this.declared?.serverInfo?.name;
  }

  /** For messages. */
  get label(): string {
    return this.name ? `"${this.name}"` : `server ${this.index + 1}`;
  }

  get commands(): string[] {
    const declared = this.declared?.capabilities?.executeCommandProvider?.commands ?? [];
    return [...declared, ...[...this.registeredCommands.values()].flat()];
  }

  get sections(): string[] {
    return this.declared?.awsServerCapabilities?.configurationProvider?.sections ?? [];
  }
}

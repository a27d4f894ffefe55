// The credentials that the client pushes, and the `credentialsProvider` feature that reads them.
import type { BearerCredentials, ConnectionMetadata, IamCredentials } from '@aws/language-server-runtimes-types';
import type { Session } from '../session.js';
import { isRecord } from '../transport/channel.js';
import { ErrorCode, messageOf, ResponseError } from '../transport/errors.js';
import { TaskQueue } from '../transport/scheduling.js';

export type CredentialsType = 'iam' | 'bearer';
export type Credentials = IamCredentials | BearerCredentials;
export type SsoConnectionType = 'builderId' | 'identityCenter' | 'external_idp' | 'none';

export interface CredentialsProvider {
  hasCredentials(type: CredentialsType): boolean;
  getCredentials(type: CredentialsType): Credentials | undefined;
  getConnectionMetadata(): ConnectionMetadata | undefined;
  getConnectionType(): SsoConnectionType;
  onCredentialsDeleted(listener: (type: CredentialsType) => void): void;
  /** Called once the new value can be read. */
  onCredentialsUpdated(listener: (type: CredentialsType) => void): void;
}

/** `atx` is a second set of credentials, which the client fills with `credentialkey: "atx-bearer"`. */
export type Slot = 'main' | 'atx';
type Event = 'updated' | 'deleted';

const REQUIRED_FIELDS = { iam: ['accessKeyId', 'secretAccessKey'], bearer: ['token'] };

export class CredentialStore {
  private readonly stored: Record<Slot, { [Type in CredentialsType]?: Credentials }> = { main: {}, atx: {} };
  private readonly listeners: { slot: Slot; event: Event; listener: (type: CredentialsType) => unknown }[] = [];
  private metadata: ConnectionMetadata | undefined;
  /** Decryption takes time, and a deletion must not be undone by the update before it. */
  private readonly changes = new TaskQueue();
  /** Counts the changes of bearer token, so that a late answer about an old one is ignored. */
  private bearerChanges = 0;

  constructor(private readonly session: Session) {}

  provider(slot: Slot): CredentialsProvider {
    const getCredentials = (type: CredentialsType): Credentials | undefined => {
      if (type !== 'iam' && type !== 'bearer') throw new Error(`Unsupported credentials type: ${type}`);
      return this.stored[slot][type];
    };
    return {
      getCredentials,
      hasCredentials: (type) => getCredentials(type) !== undefined,
      getConnectionMetadata: () => this.metadata,
      getConnectionType: () => connectionTypeOf(this.metadata?.sso?.startUrl),
      onCredentialsDeleted: (listener) => void this.listeners.push({ slot, event: 'deleted', listener }),
      onCredentialsUpdated: (listener) => void this.listeners.push({ slot, event: 'updated', listener }),
    };
  }

  async update(type: CredentialsType, params: unknown): Promise<null> {
    const update = isRecord(params) ? params : {};
    const slot = type === 'bearer' && update.credentialkey === 'atx-bearer' ? 'atx' : 'main';
    this.session.secrets.rememberCredentials(update.data);
    const bearerChanges = await this.inOrder(() =>
      update.encrypted || this.session.cipher
        ? this.decrypt(update).then((data) => this.store(slot, type, data))
        : this.store(slot, type, update.data),
    );
    if (type === 'bearer') {
      const metadata = update.metadata ?? (await this.askForMetadata());
      if (bearerChanges === this.bearerChanges)
        this.metadata = (metadata ?? undefined) as ConnectionMetadata | undefined;
    }
    if (this.stored[slot][type]) this.announce(slot, 'updated', type);
    return null;
  }

  delete(type: CredentialsType): unknown {
    return this.inOrder(() => {
      const hadSecond = this.stored.atx[type] !== undefined;
      this.stored.main[type] = this.stored.atx[type] = undefined;
      if (type === 'bearer') {
        this.bearerChanges++;
        this.metadata = undefined;
      }
      this.announce('main', 'deleted', type);
      if (hadSecond) this.announce('atx', 'deleted', type);
    });
  }

  /** Without a key every change is immediate, and so visible to the very next message. */
  private inOrder<T>(change: () => T | Promise<T>): T | Promise<T> {
    return this.session.cipher ? this.changes.add(change) : change();
  }

  private async decrypt({ data, encrypted }: Record<string, unknown>): Promise<unknown> {
    const { cipher } = this.session;
    if (!cipher) throw refusal('they are encrypted, but no key was set');
    if (!encrypted) throw refusal('a key was set, so they must be encrypted');
    const payload = await cipher.decrypt(data).catch((error) => Promise.reject(refusal(messageOf(error))));
    return payload.data;
  }

  private store(slot: Slot, type: CredentialsType, data: unknown): number {
    this.session.secrets.rememberCredentials(data);
    const missing = REQUIRED_FIELDS[type].filter(
      (field) => !isRecord(data) || !data[field] || typeof data[field] !== 'string',
    );
    // The client meant to replace the old credentials, so they go even if the new ones are unusable.
    this.stored[slot][type] = missing.length > 0 ? undefined : Object.freeze({ ...(data as Credentials) });
    if (missing.length > 0) throw refusal(`they lack ${missing.join(' and ')}`);
    return type === 'bearer' ? ++this.bearerChanges : this.bearerChanges;
  }

  private askForMetadata(): Promise<unknown> {
    return this.session.connection.sendRequest('aws/credentials/getConnectionMetadata').catch(() => undefined);
  }

  private announce(slot: Slot, event: Event, type: CredentialsType): void {
    for (const { listener } of this.listeners.filter((entry) => entry.slot === slot && entry.event === event))
      (async () => listener(type))().catch((error) => this.session.reportFailure(`credentials ${event}`, error));
  }
}

function refusal(reason: string): ResponseError {
  return new ResponseError(ErrorCode.InternalError, `The credentials were refused: ${reason}`);
}

function connectionTypeOf(startUrl: string | undefined): SsoConnectionType {
  if (!startUrl || !URL.canParse(startUrl)) return 'none';
  if (startUrl.includes('https://view.awsapps.com/start')) return 'builderId';
  return /(^|\.)(amazonaws|awsapps)\.(com|cn)$/.test(new URL(startUrl).hostname) ? 'identityCenter' : 'external_idp';
}

// Compact JWE, `dir` with `A256GCM`, under the key that the client gave at start-up.
import { messageOf } from '../transport/errors.js';
import { TaskQueue } from '../transport/scheduling.js';

const CLOCK_SLACK_SECONDS = 60;

export class Cipher {
  /** Streamed parts must leave in the order in which they were sent, and before their result. */
  private readonly queue = new TaskQueue();

  constructor(private readonly key: Uint8Array) {}

  encrypt(value: unknown): Promise<string> {
    const plaintext = new TextEncoder().encode(JSON.stringify(value ?? null));
    return this.queue.add(async () => {
      const { CompactEncrypt } = await import('jose/jwe/compact/encrypt');
      return new CompactEncrypt(plaintext).setProtectedHeader({ alg: 'dir', enc: 'A256GCM' }).encrypt(this.key);
    });
  }

  /** Resolves after everything already given to `encrypt`. */
  async flushed(): Promise<void> {
    await this.queue.add(() => {});
  }

  /** Rejects with a reason that quotes nothing of the token. */
  async decrypt(token: unknown): Promise<Record<string, unknown>> {
    if (typeof token !== 'string') throw new Error('it is not encrypted');
    const { jwtDecrypt } = await import('jose/jwt/decrypt');
    try {
      const { payload } = await jwtDecrypt(token, this.key, {
        keyManagementAlgorithms: ['dir'],
        contentEncryptionAlgorithms: ['A256GCM'],
        clockTolerance: CLOCK_SLACK_SECONDS,
      });
      return payload;
    } catch (error) {
      // The library's error carries the decrypted claims, so only its wording is kept.
      throw new Error(messageOf(error));
    }
  }
}

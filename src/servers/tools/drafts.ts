// Analyses text that is in no file yet. It has a session of its own, so that no other question, and no editor, ever
// sees a draft.
import { TaskQueue } from '../../runtime/transport/scheduling.js';
import type { Change } from '../changes.js';
import type { Token } from '../scheduler.js';
import { Session, type Work } from '../session.js';

export class Drafts {
  readonly #original: Session;
  readonly #queue = new TaskQueue();
  #session: Session | undefined;

  constructor(original: Session) {
    this.#original = original;
  }

  run<Result>(token: Token | undefined, path: string, text: string, work: Work<Result>): Promise<Result> {
    return this.#queue.add(async () => {
      const original = this.#original;
      this.#session ??= new Session(original.workspace.host, original.options);
      const session = this.#session;
      const shared = original.changesInForce.filter(({ kind }) => kind !== 'notebook' && kind !== 'redirect');
      const changes: Change[] = [...shared, { kind: 'document', uri: original.uris.uriOf(path), text }];
      session.apply({ kind: 'disk', uris: undefined }, ...changes);
      try {
        return await session.run(token, path, work);
      } finally {
        session.apply(
          ...changes.flatMap((change) => (change.kind === 'document' ? { ...change, text: undefined } : [])),
        );
      }
    });
  }

  dispose(): void {
    this.#session?.dispose();
  }
}

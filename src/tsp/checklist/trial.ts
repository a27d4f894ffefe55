// What the checklist's points work with: a running server, a temporary project, and ways to state what must hold.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { TypeServerError } from '../channel.js';
import { TypeServer, type TypeServerOptions } from '../client.js';
import { Method, type Node, type SnapshotChangedParams, type Type, TypeKind } from '../protocol.js';
import type { TypeQueries } from '../queries.js';

export interface TrialOptions extends Pick<TypeServerOptions, 'command' | 'cwd' | 'timeout'> {
  /** Milliseconds that a change may take to show in the server's answers. By default, 5,000. */
  patience?: number;
}

export class Failure extends Error {}
export class NotApplicable extends Error {}

export function demand(condition: unknown, failure: string): asserts condition {
  if (!condition) throw new Failure(failure);
}

/** The start of a value's JSON, for messages. */
export function brief(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 100 ? `${text.slice(0, 100)}...` : text;
}

/** The error with which a request failed, or undefined if it was served. */
export function refusalOf(reply: Promise<unknown>): Promise<TypeServerError | undefined> {
  return reply.then(
    () => undefined,
    (error: unknown) => (error instanceof TypeServerError ? error : Promise.reject(error)),
  );
}

/** A module whose variable `value` is an instance of a class with that name. */
export function instanceOf(className: string): string {
  return `class ${className}: ...\nvalue = ${className}()\nvalue\n`;
}

/** The last place where `word` occurs in a document's text. */
export function nodeOf(uri: string, text: string, word: string): Node {
  const before = text.slice(0, text.lastIndexOf(word)).split('\n');
  const start = { line: before.length - 1, character: before.at(-1)!.length };
  return { uri, range: { start, end: { line: start.line, character: start.character + word.length } } };
}

export function classNameOf(type: Type | null): string | undefined {
  return type?.kind === TypeKind.Class ? (type.declaration as { name?: string } | undefined)?.name : undefined;
}

/** Sound params, all but the snapshot, for each request that takes one. */
export function requestsAbout(arg: Node): [method: string, params: object][] {
  return [
    [Method.getComputedType, { arg }],
    [Method.getDeclaredType, { arg }],
    [Method.getExpectedType, { arg }],
    [Method.resolveImport, { sourceUri: arg.uri, moduleDescriptor: { leadingDots: 0, nameParts: ['os'] } }],
    [Method.getPythonSearchPaths, { fromUri: arg.uri }],
  ];
}

const POLL_MS = 20;

export class Trial {
  readonly snapshotChanges: SnapshotChangedParams[] = [];

  static async start({ patience = 5000, command, cwd, timeout }: TrialOptions): Promise<Trial> {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'tsp-verify-')));
    try {
      return new Trial(await TypeServer.launch({ command, cwd, timeout, root }), root, patience);
    } catch (error) {
      rmSync(root, { recursive: true, force: true });
      throw error;
    }
  }

  private constructor(
    readonly server: TypeServer,
    readonly root: string,
    readonly patience: number,
  ) {
    server.onSnapshotChanged((change) => this.snapshotChanges.push(change));
  }

  /** Creates a file in the project, tells the server, and gives its URI. */
  create(name: string, text: string): string {
    const uri = this.write(name, text);
    this.server.reportFile(uri, 'created');
    return uri;
  }

  write(name: string, text: string): string {
    const path = join(this.root, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return pathToFileURL(path).href;
  }

  /** Creates and opens a file, and gives the last `value` in it. */
  open(name: string, text: string): Node {
    const uri = this.create(name, text);
    this.server.setDocument(uri, text);
    return nodeOf(uri, text, 'value');
  }

  /** Waits for `node` to be an instance of the class. */
  async expectClass(node: Node, className: string, when: string, via: TypeQueries = this.server): Promise<void> {
    let type: Type | null = null;
    const isRight = await this.eventually(async () => {
      type = await via.getComputedType(node);
      return classNameOf(type) === className;
    });
    demand(isRight, `${when}, an instance of ${className} has the type ${classNameOf(type) ?? brief(type)}`);
  }

  /** Whether `test` comes true in time. A server may take in a change in the background. */
  async eventually(test: () => boolean | Promise<boolean>): Promise<boolean> {
    for (let waited = 0; !(await test()); waited += POLL_MS) {
      if (waited >= this.patience) return false;
      await sleep(POLL_MS);
    }
    return true;
  }

  async end(): Promise<void> {
    await this.server.stop();
    rmSync(this.root, { recursive: true, force: true });
  }
}

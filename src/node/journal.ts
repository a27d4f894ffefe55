/**
 * All that a run asked of its host, with the answers. The engine learns of the machine in no other way, so a later run
 * that would get the same answers would come to the same end.
 */
import {
  catchFileError,
  FileError,
  type FileStatus,
  type FileSystem,
  type Listing,
} from '../python/modules/files/file-system.js';
import type { Host } from '../python/modules/host.js';
import { digestOf } from '../python/syntax/digest.js';

/** How to ask each question again. Files come first, since they are likeliest to have changed. */
const QUESTIONS = {
  stamp: ({ fileSystem }, path) => fileSystem.stat(path)?.stamp,
  content: ({ fileSystem }, path) =>
    spell(
      catchFileError(() => fileSystem.readFile(path)),
      hashOf,
    ),
  status: ({ fileSystem }, path) => spellStatus(fileSystem.stat(path)),
  listing: ({ fileSystem }, path) =>
    spell(
      catchFileError(() => fileSystem.readFolder(path)),
      spellListing,
    ),
  opening: ({ fileSystem }, path) => fileSystem.readOpening?.(path),
  obstacle: ({ fileSystem }, path) => fileSystem.obstacleAt?.(path),
  realPath: ({ fileSystem }, path) => fileSystem.realPath(path),
  interpreter(host, subject) {
    const [executable, ...untrusted] = subject.split('\0');
    return JSON.stringify(host.probeInterpreter?.(executable!, untrusted));
  },
} satisfies Record<string, (host: Host, subject: string) => string | undefined>;

type Question = keyof typeof QUESTIONS;

/** By question, each subject with its answer. */
export type Entries = Record<Question, readonly (readonly [subject: string, answer: string | null])[]>;

export function stillHold(entries: Entries, host: Host): boolean {
  return questions().every((question) =>
    entries[question].every(([subject, answer]) => (QUESTIONS[question](host, subject) ?? null) === answer),
  );
}

export class Journal {
  readonly #answers = new Map(questions().map((question) => [question, new Map<string, string | null>()]));
  #isConsistent = true;

  /** Undefined if some answer changed during the run. */
  get entries(): Entries | undefined {
    const stamped = this.#answers.get('stamp')!;
    const listOf = (question: Question, answers: Map<string, string | null>) =>
      [...answers].filter(([subject]) => question !== 'status' || !stamped.has(subject));
    const lists = [...this.#answers].map(([question, answers]) => [question, listOf(question, answers)]);
    return this.#isConsistent ? Object.fromEntries(lists) : undefined;
  }

  /** Takes in another thread's. Without them, nothing can be told of the run. */
  add(entries: Entries | undefined): void {
    if (!entries) this.#isConsistent = false;
    else
      for (const question of questions())
        for (const [subject, answer] of entries[question]) this.#note(question, subject, answer);
  }

  /** The same host, with all that it answers written down. */
  around(host: Host): Host {
    const { probeInterpreter: probe } = host;
    const probeInterpreter: Host['probeInterpreter'] = (executable, untrusted) => {
      const facts = probe?.(executable, untrusted);
      this.#note('interpreter', [executable, ...untrusted].join('\0'), JSON.stringify(facts));
      return facts;
    };
    return { ...host, fileSystem: this.#aroundFiles(host.fileSystem), probeInterpreter };
  }

  /** It is `Required`, so that a new method cannot be forgotten here. */
  #aroundFiles(base: FileSystem): Required<FileSystem> {
    let latest: { readonly path: string; readonly stamp: string | undefined } | undefined;
    const noted = <Answer extends string | undefined>(question: Question, path: string, answer: Answer): Answer => {
      this.#note(question, path, answer);
      return answer;
    };
    return {
      isCaseSensitive: base.isCaseSensitive,
      stat: (path) => {
        const status = base.stat(path);
        latest = { path, stamp: status?.stamp };
        this.#note('status', path, spellStatus(status));
        return status;
      },
      readFile: (path) => {
        const stamp = latest?.path === path ? latest.stamp : undefined;
        const content = catchFileError(() => base.readFile(path));
        if (stamp !== undefined && !(content instanceof FileError)) this.#note('stamp', path, stamp);
        else this.#note('content', path, spell(content, hashOf));
        if (content instanceof FileError) throw content;
        return content;
      },
      readFolder: (path) => {
        const listing = catchFileError(() => base.readFolder(path));
        this.#note('listing', path, spell(listing, spellListing));
        if (listing instanceof FileError) throw listing;
        return listing;
      },
      readOpening: (path) => noted('opening', path, base.readOpening?.(path)),
      obstacleAt: (path) => noted('obstacle', path, base.obstacleAt?.(path)),
      realPath: (path) => noted('realPath', path, base.realPath(path)),
    };
  }

  #note(question: Question, subject: string, answer: string | null | undefined = null): void {
    const answers = this.#answers.get(question)!;
    const earlier = answers.get(subject);
    if (earlier === undefined) answers.set(subject, answer);
    else if (earlier !== answer) this.#isConsistent = false;
  }
}

function questions(): Question[] {
  return Object.keys(QUESTIONS) as Question[];
}

function spell<Value>(outcome: Value | FileError, spellValue: (value: Value) => string): string {
  return outcome instanceof FileError ? `/${outcome.reason}` : spellValue(outcome);
}

function spellStatus(status: FileStatus | undefined): string | undefined {
  return status?.kind === 'file' ? String(status.size) : status?.kind;
}

/** No name has a slash. */
function spellListing(listing: Listing | undefined): string {
  if (!listing) return '';
  let text = '';
  for (const [name, kind] of listing) text += `${name}/${kind}${listing.links?.has(name) ? ' link' : ''}/`;
  return digestOf(text).toString(36);
}

function hashOf(content: Uint8Array | string): string {
  return process.getBuiltinModule('node:crypto').createHash('sha1').update(content).digest('base64');
}

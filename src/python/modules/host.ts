/** What the engine is given of the machine that it runs on. Only files and stubs are needed; a browser has no more. */

import type { Ignore, Options as IgnoreOptions } from 'ignore';
import type { CharacterNames } from '../syntax/character-names.js';
import type { CodecLibrary } from '../syntax/codecs.js';
import type { PythonVersion } from '../syntax/target.js';
import type { FileSystem } from './files/file-system.js';

export interface Host {
  readonly fileSystem: FileSystem;
  /** The folder that holds typeshed's `stdlib` and `stubs`. */
  readonly typeshed: string;
  /** The URI of a page with a heading for each rule. */
  readonly rulesPage?: string;
  /** This machine's `sys.platform`. */
  readonly platform: string;
  readonly variables: Readonly<Record<string, string | undefined>>;
  readonly parsers: Parsers;
  /** Starts an interpreter to ask about itself, unless it lies in one of the `untrusted` folders. */
  readonly probeInterpreter?: (executable: string, untrusted: readonly string[]) => InterpreterFacts | undefined;
  /** Tells of changes to the entries of one folder until the result is called. Undefined if it cannot be watched. */
  readonly watchFolder?: (
    folder: string,
    hear: (name: string, kind: 'entry' | 'content') => void,
  ) => (() => void) | undefined;
  /** The SHA-256 digest of a text in URL-safe Base64, from which Poetry and Pipenv name their environments. */
  readonly digest?: ((text: string) => string) | undefined;
  /** The memory that the process may use, in MB, if too little of it is left to go on. */
  readonly exhaustedHeap?: (() => number | undefined) | undefined;
  /** Keeps the graph of dependence small, in memory and on disk. */
  readonly packing?: Packing | undefined;
}

export interface Packing {
  pack(text: string): Uint8Array;
  unpack(bytes: Uint8Array): string;
}

/** Libraries that few runs need, so that a host may load each on its first use. */
export interface Parsers {
  toml(): Pick<typeof import('smol-toml'), 'parse'>;
  jsonc(): Pick<typeof import('jsonc-parser'), 'parse' | 'printParseErrorCode'>;
  gitignore(options: IgnoreOptions): Ignore;
  /** Without it, source in an uncommon encoding is read in outline. */
  readonly codecs?: () => CodecLibrary;
  /** Without it, `\N{BULLET}` stays as it is written. */
  readonly characterNames?: CharacterNames;
  inflater(): Pick<typeof import('fflate'), 'Inflate'>;
}

export interface InterpreterFacts {
  readonly version: PythonVersion;
  readonly prefix: string;
  /** The folders of the standard library's sources and extensions. */
  readonly library: readonly string[];
  readonly sitePackages: readonly string[];
}

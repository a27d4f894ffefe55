/** Searching the text of the project's files. Nothing here parses one, or records that it was read. */

import type { Engine } from './engine.js';
import type { Module } from './module.js';
import type { Pause } from './query.js';
import { hashOfWord, isWordCode, WordFilter } from './word-filter.js';

/** One pass over all of the project's files, for those with any of some words in their text or their path from the root. */
export class FileSearch {
  readonly #found: string[] = [];
  #next = 0;

  constructor(
    private readonly engine: Engine,
    private readonly words: readonly string[],
  ) {}

  matches(path: string): boolean {
    const { host } = this.engine;
    const [text, place] = [host.readText(path), path.slice(host.project.root.length)];
    return text !== undefined && this.words.some((word) => place.includes(word) || text.includes(word));
  }

  finish(pause?: Pause): readonly string[] {
    const paths = this.engine.host.project.files(pause);
    for (; this.#next < paths.length; this.#next++) {
      pause?.();
      if (this.matches(paths[this.#next]!)) this.#found.push(paths[this.#next]!);
    }
    return this.#found;
  }
}

export interface Hit {
  readonly module: Module;
  readonly offsets: readonly number[];
}

/** Some files, made ready to be searched for many whole words. */
export class WordIndex {
  readonly #filters = new Map<Module, WordFilter>();

  constructor(modules: readonly Module[], pause: Pause) {
    for (const module of modules) this.#filters.set(module, filterOf(module, pause));
  }

  hitsOf(word: string, spelling: RegExp, most: number): Hit[] {
    const hash = hashOfWord(word);
    const hits: Hit[] = [];
    this.#filters.forEach((filter, module) => {
      const offsets = filter.mayHave(hash) && offsetsOfWord(module.text, word, spelling, most);
      if (offsets && offsets.length > 0) hits.push({ module, offsets });
    });
    return hits;
  }
}

/** Where a whole word stands. `spelling` is sticky, and must match where the word starts. */
export function offsetsOfWord(text: string, word: string, spelling: RegExp, most: number): number[] {
  const offsets: number[] = [];
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + word.length)) {
    if (isWordCode(text.charCodeAt(at - 1) || 0) || isWordCode(text.charCodeAt(at + word.length) || 0)) continue;
    spelling.lastIndex = at;
    if (spelling.test(text) && offsets.push(at) === most) break;
  }
  return offsets;
}

const FILTER = {};

/** It lasts as long as the file's text. */
function filterOf(module: Module, pause: Pause): WordFilter {
  const table = module.table<WordFilter>(FILTER);
  let filter = table.get(0);
  if (!filter) {
    filter = new WordFilter(module.isVeiled ? '' : module.text);
    table.set(0, filter);
    pause();
  }
  return filter;
}

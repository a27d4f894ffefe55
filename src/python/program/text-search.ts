/** Searching the text of the project's files. Nothing here parses one, or records that it was read. */

import type { Engine } from './engine.js';
import type { Module } from './module.js';
import type { Pause } from './query.js';
import { isWordCode, type Runs, runsOf, TextFilter } from './text-filter.js';

/** Making a file's filter takes as long as this many searches of it. */
const SEARCHES_WORTH_A_FILTER = 12;

/** One pass over all of the project's files, for those with any of some words in their text or their path from the root. */
export class FileSearch {
  readonly #found: string[] = [];
  readonly #runs: readonly Runs[];
  /** One pass over a text is quicker than one for each word. */
  readonly #pattern: RegExp;
  #next = 0;

  constructor(
    private readonly engine: Engine,
    private readonly words: readonly string[],
  ) {
    this.#runs = words.map(runsOf);
    this.#pattern = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'));
  }

  matches(path: string): boolean {
    const { engine, words } = this;
    const { host } = engine;
    const place = path.slice(host.project.root.length);
    if (words.some((word) => place.includes(word))) return host.readText(path) !== undefined;
    const filter = engine.surveys.size > SEARCHES_WORTH_A_FILTER ? filterOf(engine, path) : undefined;
    if (!this.#runs.some((runs) => filter?.mayHave(runs) !== false)) return false;
    return this.#pattern.test(filter?.text ?? host.readText(path) ?? '');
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
  readonly #filters = new Map<Module, TextFilter>();

  constructor(engine: Engine, modules: readonly Module[], pause: Pause) {
    for (const module of modules) if (!module.isVeiled) this.#filters.set(module, filterOf(engine, module.path, pause));
  }

  hitsOf(word: string, spelling: RegExp, most: number): Hit[] {
    const runs = runsOf(` ${word} `);
    const hits: Hit[] = [];
    this.#filters.forEach((filter, module) => {
      const offsets = filter.mayHave(runs) && offsetsOfWord(module.text, word, spelling, most);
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

function filterOf({ textFilters, host }: Engine, path: string, pause?: Pause): TextFilter {
  let filter = textFilters.get(path);
  if (!filter) {
    filter = new TextFilter(host.readText(path) ?? '');
    textFilters.set(path, filter);
    pause?.();
  }
  return filter;
}

/** After an edit to one file, or else after files have come or gone. */
export function dropStaleFilters({ textFilters, host }: Engine, edited?: string): void {
  if (edited !== undefined) textFilters.delete(edited);
  else for (const [path, { text }] of textFilters) if (host.readText(path) !== text) textFilters.delete(path);
}

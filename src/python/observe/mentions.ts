/** Where the project spells a word. The text decides what is parsed, and what happens to be loaded decides nothing. */

import type { NameSymbol } from '../binding/scope.js';
import { type Engine, moduleAt } from '../program/engine.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import { step } from '../program/query.js';
import { smallestNodeCovering } from '../syntax/locate.js';
import type { Attribute, Name, Node, Span } from '../syntax/tree.js';
import type { Site } from './evidence.js';
import { kept, keptFor } from './rounds.js';
import { hashOfWord, isWordCode, WordFilter } from './word-filter.js';

/** What the text around a word must look like. Each is sticky, and is tried where the word starts. */
export const Spelling = {
  any: /(?:)/y,
  member: /(?<=\.\s*)/y,
  stored: /(?<=\.)[^\s.,:=([]+\s*(?:=(?!=)|,[^()\n]{0,200}=|[:)][^()\n]{0,200} = )/y,
  filled:
    /(?<=\.)[^\s.,:=([]+(?:\[.{0,200}\]\s*(?:=(?!=)|\+=)|\s*[+|]=|(?:\[.{0,200}\])?\.(?:app|ext|add|ins|setd|upd|put))/y,
  base: /(?<=\bclass\s+[^\s(]+\s*\([^():]{0,300})/y,
  className: /(?<=\bclass\s+)/y,
  declared: /(?<=\bdef\s+)|(?<=(?:^|[\n\r])[ \t]+|\b(?:self|cls)\.)[^\s.,:=([]+\s*(?:=(?!=)|[:,])/y,
  slot: /(?<=['"])(?<=__slots__[^=]{0,20}=[^=]{0,600})/y,
  quoted: /(?<=['"])/y,
} as const;

/** The names, identifiers and strings that spell a word, in the files nearest to `home`. */
export function mentionsOf(engine: Engine, home: Module, word: string, spelling: RegExp): readonly Site[] {
  const files = filesWith(engine, acquaintancesOf(engine, home), word, spelling);
  const isAll = files.count <= Limit.mentions && files.found.length <= Limit.evidenceFiles;
  const isListed = sourcesOf(engine).has(home) || home.isLibrary;
  return keptFor(engine, 'mentions', files, isAll && isListed ? undefined : home, () => {
    const own = isListed ? [] : [{ module: home, offsets: offsetsIn(home.text, word, spelling) }];
    const chosen = [...own, ...(isAll ? files.found : nearest(files.found, home))];
    const sites: Site[] = [];
    for (const { module, offsets } of chosen) {
      step(engine);
      for (const at of offsets.slice(0, Limit.mentions - sites.length)) {
        const node = wordAt(module, at, word);
        if (node) sites.push({ module, node });
      }
    }
    return sites;
  });
}

/** The `value.name` of each mention of a member. */
export function attributesNamed(engine: Engine, home: Module, name: string, spelling: RegExp): Site<Attribute>[] {
  return mentionsOf(engine, home, name, spelling).flatMap(({ module, node }) =>
    node.kind === 'Identifier' && node.parent?.kind === 'Attribute' ? { module, node: node.parent } : [],
  );
}

export function mentionsWithin(module: Module, span: Span, word: string, spelling: RegExp = Spelling.any): Node[] {
  return offsetsIn(module.text.slice(span.start, span.end), word, spelling)
    .slice(0, Limit.mentions)
    .flatMap((at) => wordAt(module, span.start + at, word) ?? []);
}

/** The names in a symbol's own file that mean it. */
export function namesOf(engine: Engine, module: Module, symbol: NameSymbol): readonly Name[] {
  return kept(engine, 'names', symbol, () =>
    mentionsWithin(module, symbol.scope.node, symbol.name).filter(
      (node): node is Name => node.kind === 'Name' && module.bound.lookUpFrom(node, node.name) === symbol,
    ),
  );
}

/** For the `b` of `a.b`, the whole of it. */
export function wholeOf(node: Node): Node {
  return node.kind === 'Identifier' && node.parent?.kind === 'Attribute' ? node.parent : node;
}

interface Hit {
  readonly module: Module;
  readonly offsets: readonly number[];
}

type Sources = ReadonlyMap<Module, WordFilter>;

function filesWith(
  engine: Engine,
  sources: Sources,
  word: string,
  spelling: RegExp,
): { found: readonly Hit[]; count: number } {
  return keptFor(
    engine,
    'files',
    keptFor(engine, 'searches', sources, spelling, () => ({})),
    word,
    () => {
      const hash = hashOfWord(word);
      const found: Hit[] = [];
      let count = 0;
      for (const [module, filter] of sources) {
        const offsets = filter.mayHave(hash) ? offsetsIn(module.text, word, spelling) : [];
        if (offsets.length > 0) found.push({ module, offsets });
        count += offsets.length;
      }
      return { found, count };
    },
  );
}

/** In a large project, a package hears only from its own files and from those that name it. */
function acquaintancesOf(engine: Engine, { packageName }: Module): Sources {
  const sources = sourcesOf(engine);
  if (sources.size <= Limit.smallProject) return sources;
  return kept(engine, 'acquaintances', packageName, () => {
    const hash = hashOfWord(packageName);
    const knows = ([module, filter]: [Module, WordFilter]): boolean =>
      module.packageName === packageName || (filter.mayHave(hash) && module.text.includes(packageName));
    return new Map([...sources].filter(knows));
  });
}

const FILTER = {};

function sourcesOf(engine: Engine): Sources {
  return kept(engine, 'sources', 'filters', () => {
    const sources = new Map<Module, WordFilter>();
    for (const path of kept(engine, 'sources', 'paths', () => engine.host.sourceFiles?.() ?? [])) {
      const module = moduleAt(engine, path);
      if (!module.isLibrary && !module.isStub) sources.set(module, filterOf(engine, module));
    }
    return sources;
  });
}

/** It lasts as long as the file's text. */
function filterOf(engine: Engine, module: Module): WordFilter {
  const table = module.table<WordFilter>(FILTER);
  let filter = table.get(0);
  if (!filter) {
    step(engine);
    filter = new WordFilter(module.isVeiled ? '' : module.text);
    table.set(0, filter);
    engine.runner.finished++;
  }
  return filter;
}

function nearest(hits: readonly Hit[], home: Module): Hit[] {
  const parts = home.path.split('/');
  const closeness = ({ module }: Hit): number => {
    const shared = module.path.split('/').findIndex((part, index) => part !== parts[index]);
    return shared < 0 ? parts.length : shared;
  };
  return hits
    .map((hit) => ({ hit, closeness: closeness(hit) }))
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, Limit.evidenceFiles)
    .map(({ hit }) => hit);
}

function offsetsIn(text: string, word: string, spelling: RegExp): number[] {
  const offsets: number[] = [];
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + word.length)) {
    if (isWordCode(text.charCodeAt(at - 1) || 0) || isWordCode(text.charCodeAt(at + word.length) || 0)) continue;
    spelling.lastIndex = at;
    if (spelling.test(text) && offsets.push(at) === Limit.mentions) break;
  }
  return offsets;
}

function wordAt({ file }: Module, at: number, word: string): Node | undefined {
  const node = smallestNodeCovering(file, at, at + word.length);
  const isName = (node.kind === 'Name' || node.kind === 'Identifier') && node.name === word;
  return isName || (node.kind === 'String' && node.value.startsWith(word)) ? node : undefined;
}

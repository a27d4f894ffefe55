/** Where the project spells a word. The text decides what is parsed, and what happens to be loaded decides nothing. */

import type { NameSymbol } from '../binding/scope.js';
import { type Engine, moduleAt } from '../program/engine.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import { pauseOf, step } from '../program/query.js';
import { FileSearch, type Hit, offsetsOfWord, WordIndex } from '../program/text-search.js';
import { smallestNodeCovering } from '../syntax/locate.js';
import type { Attribute, Name, Node, Span } from '../syntax/tree.js';
import type { Site } from './evidence.js';
import { kept, keptFor } from './rounds.js';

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
    const own = isListed ? [] : [{ module: home, offsets: offsetsOfWord(home.text, word, spelling, Limit.mentions) }];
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
  return offsetsOfWord(module.text.slice(span.start, span.end), word, spelling, Limit.mentions).flatMap(
    (at) => wordAt(module, span.start + at, word) ?? [],
  );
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

function filesWith(
  engine: Engine,
  index: WordIndex,
  word: string,
  spelling: RegExp,
): { found: readonly Hit[]; count: number } {
  const searches = keptFor(engine, 'searches', index, spelling, () => ({}));
  return keptFor(engine, 'files', searches, word, () => {
    const found = index.hitsOf(word, spelling, Limit.mentions);
    return { found, count: found.reduce((sum, { offsets }) => sum + offsets.length, 0) };
  });
}

/** In a large project, a package hears only from its own files and from those that name it. */
function acquaintancesOf(engine: Engine, { packageName }: Module): WordIndex {
  const sources = sourcesOf(engine);
  const name = sources.size > Limit.smallProject ? packageName : undefined;
  return kept(engine, 'word indexes', name, () => {
    const modules = name === undefined ? [...sources] : modulesThatKnow(engine, name);
    return new WordIndex(engine, modules, pauseOf(engine));
  });
}

function modulesThatKnow(engine: Engine, name: string): Module[] {
  return kept(engine, 'acquaintances', name, () => {
    const naming = new Set(
      kept(engine, 'file searches', name, () => new FileSearch(engine, [name])).finish(pauseOf(engine)),
    );
    return [...sourcesOf(engine)].filter(
      (module) =>
        module.packageName === name ||
        (naming.has(module.path) && offsetsOfWord(module.text, name, Spelling.any, 1).length > 0),
    );
  });
}

function sourcesOf(engine: Engine): ReadonlySet<Module> {
  return kept(engine, 'sources', 'all', () => {
    const pause = pauseOf(engine);
    const modules = engine.host.project.files(pause).map((path) => {
      if (!engine.modules.has(path)) pause();
      return moduleAt(engine, path);
    });
    return new Set(modules.filter(({ isLibrary, isStub }) => !isLibrary && !isStub));
  });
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

function wordAt({ file }: Module, at: number, word: string): Node | undefined {
  const node = smallestNodeCovering(file, at, at + word.length);
  const isName = (node.kind === 'Name' || node.kind === 'Identifier') && node.name === word;
  return isName || (node.kind === 'String' && node.value.startsWith(word)) ? node : undefined;
}

// From the name that a caller wrote to one symbol, or else to candidates.

import type { DefinitionData } from '../../python/inspect/data.js';
import { findSymbol, findSymbolAt, lookUpSymbol } from '../../python/inspect/names.js';
import { type Served, servedBy, splitMember } from '../../python/inspect/served.js';
import { definedAs, importedAs, siblingsLike } from '../../python/inspect/short-names.js';
import type { SymbolId } from '../../python/inspect/symbol-id.js';
import {
  idOfSymbol,
  kindOfSymbol,
  type NamedSymbol,
  placeOfSymbol,
  qualifiedNameOfSymbol,
} from '../../python/inspect/symbols.js';
import type { Engine } from '../../python/program/engine.js';
import type { Analysis } from '../session.js';
import type { Inquiry } from './inquiry.js';
import { definitionsNamedLike, type Lines } from './relations.js';
import { type Entry, Refusal } from './reply.js';

export const NAME = {
  type: 'string',
  minLength: 1,
  maxLength: 500,
  description: 'A dotted name, such as shop.store.Store.save or pathlib.Path. Store.save will do if it is unique',
} as const;

const MOST_NEAR_NAMES = 12;

/** A symbol as plain data, which outlives a slice of the engine's time. */
interface Candidate {
  readonly name: string;
  readonly kind: string;
  readonly location: string;
  /** The file in which it was met, and how to find it again. */
  readonly from: string;
  readonly id: SymbolId;
}

type SymbolWork<Result> = (analysis: Analysis, symbol: NamedSymbol) => Result;

/** `ifServed` answers for a member that nothing declares and a `__getattr__` may serve. */
export async function withSymbol<Result>(
  inquiry: Inquiry,
  written: string,
  work: SymbolWork<Result>,
  ifServed?: (served: Served) => Result,
): Promise<Result> {
  // `pkg.mod:main` is how an entry point is spelled.
  const name = written.trim().replace(/\(\)$/, '').replace(/::?/g, '.');
  const confined: SymbolWork<Result> = (analysis, symbol) => {
    inquiry.bounds.admitModule(symbol.module.location);
    return work(analysis, symbol);
  };
  const direct = await inquiry.run(inquiry.home, (analysis) => {
    const symbol = findSymbol(analysis.project, name);
    return symbol && { result: confined(analysis, symbol) };
  });
  if (direct) return direct.result;

  const candidates = await (candidatesInFile(inquiry, written.trim()) ?? candidatesFor(inquiry, name));
  const [only] = candidates;
  if (!only) {
    const served = await servedAs(inquiry, name);
    if (served && ifServed) return ifServed(served);
    const alike = name.includes('.') ? [] : (await definitionsNamedLike(inquiry, name)).items;
    const holding = alike.filter((each) => each.name.toLowerCase().includes(name.toLowerCase()));
    throw await inquiry.run(inquiry.home, (analysis) => refusalOfUnknown(inquiry, analysis, name, holding, served));
  }
  if (candidates.length > 1)
    throw offering(`"${name}" has ${candidates.length} meanings. Ask again with a fuller name:`, candidates);
  return inquiry.run(only.from, (analysis) => {
    const symbol = findSymbolAt(analysis.engine, only.id);
    if (!symbol) throw new Refusal(`"${name}" went away while it was looked for.`);
    return confined(analysis, symbol);
  });
}

/** `file:line`. Undefined for what Typewell works out, such as a dataclass's `__init__`. */
export function locationOfSymbol({ bounds }: Inquiry, symbol: NamedSymbol): string | undefined {
  const place = placeOfSymbol(symbol);
  if (!place) return undefined;
  const { path, lines } = place.module;
  return symbol.kind === 'module' ? bounds.shown(path) : `${bounds.shown(path)}:${lines.lineAt(place.span.start) + 1}`;
}

async function servedAs(inquiry: Inquiry, dottedName: string): Promise<Served | undefined> {
  const [holderName, name] = splitMember(dottedName) ?? [];
  if (!holderName || !name) return undefined;
  const direct = await inquiry.run(inquiry.home, ({ project, engine }) => {
    const holder = findSymbol(project, holderName);
    return holder && { served: servedBy(engine, holder, name) };
  });
  const [only, other] = direct ? [] : await candidatesFor(inquiry, holderName);
  if (!only || other) return direct?.served;
  return inquiry.run(only.from, ({ engine }) => {
    const holder = findSymbolAt(engine, only.id);
    return holder && servedBy(engine, holder, name);
  });
}

/** `shop/store.py` or `shop/store.py::Store.save`, as pytest spells it. Undefined for a name with no file in it. */
function candidatesInFile(inquiry: Inquiry, written: string): Promise<Candidate[]> | undefined {
  const [, file, inner] = /^(.+\.(?:pyi?|ipynb))(?:::?(.+))?$/.exec(written) ?? [];
  if (!file) return undefined;
  return inquiry.run(inquiry.bounds.admitSource(file), ({ engine, module: { path } }) => {
    const symbol = findSymbolAt(engine, { path, names: inner?.split(/::|\./) ?? [] });
    return symbol ? [candidateOf(inquiry, engine, symbol, path)] : [];
  });
}

/** The project's own definitions, and failing those, what it imports. */
async function candidatesFor(inquiry: Inquiry, name: string): Promise<Candidate[]> {
  if (!/^\p{ID_Continue}+(?:\.\p{ID_Continue}+)*$/u.test(name)) return [];
  const selection = inquiry.select();
  for (const search of [definedAs, importedAs]) {
    const { items } = await inquiry.desk.sweeps.search(
      inquiry,
      `${search === definedAs} ${name}`,
      selection,
      ({ engine, module }) =>
        search(engine, module.path, name.split('.')).map((symbol) => candidateOf(inquiry, engine, symbol, module.path)),
    );
    const distinct = new Map(items.map((each) => [each.id.key, each]));
    if (distinct.size > 0) return [...distinct.values()];
  }
  return [];
}

/** `holding` are the project's definitions that have the name as a part of theirs. */
function refusalOfUnknown(
  inquiry: Inquiry,
  { project }: Analysis,
  name: string,
  holding: readonly DefinitionData<Lines>[],
  served: Served | undefined,
): Refusal {
  const { workspace } = inquiry.desk.session;
  const inProject = (): readonly string[] => {
    const found = lookUpSymbol(workspace, project, name);
    return found.symbol ? [qualifiedNameOfSymbol(found.symbol)] : found.suggestions;
  };
  const siblings = siblingsLike(project, name.split('.'));
  // A name in the project may have been put in the wrong module or class. One in a library is not the project's.
  const isInLibrary = siblings.length > 0 && findSymbol(project, siblings.at(-1)!)?.module.isLibrary;
  const near = [
    ...new Set(
      isInLibrary
        ? siblings
        : [...holding.slice(0, MOST_NEAR_NAMES / 2).map((each) => each.qualifiedName), ...inProject(), ...siblings],
    ),
  ];
  const topLevel = (): string[] => [
    ...new Set(workspace.sourceFiles().files.map((path) => project.finder.moduleAt(path).name.split('.')[0]!)),
  ];
  const candidates = (near.length > 0 ? near : topLevel()).slice(0, MOST_NEAR_NAMES).map((each) => {
    const symbol = findSymbol(project, each);
    return {
      name: each,
      kind: symbol && kindOfSymbol(project.engine, symbol),
      location: symbol && locationOfSymbol(inquiry, symbol),
    };
  });
  const advice = `If "${name.split('.')[0]}" is a module, the environment tool tells why it is not found.`;
  const offer =
    near.length > 0 ? 'The nearest names:' : `${advice}${candidates.length > 0 ? " The project's modules:" : ''}`;
  const miss = served
    ? `Nothing declares "${name}". A __getattr__ may serve it, and find_references lists its uses.`
    : `Nothing is named "${name}".`;
  return offering(
    `${miss} ${served && near.length === 0 ? '' : offer}`.trimEnd(),
    served && near.length === 0 ? [] : candidates,
  );
}

function candidateOf(inquiry: Inquiry, engine: Engine, symbol: NamedSymbol, from: string): Candidate {
  const name = qualifiedNameOfSymbol(symbol);
  const { module } = symbol;
  const location = locationOfSymbol(inquiry, symbol) ?? inquiry.bounds.shown(module.path);
  return { name, kind: kindOfSymbol(engine, symbol), location, from, id: idOfSymbol(engine, symbol) };
}

function offering(message: string, candidates: readonly Partial<Candidate>[]): Refusal {
  const entries = candidates.map(
    ({ name, kind, location }): Entry => ({
      text: `  ${name}${kind ? ` (${[kind, location].filter(Boolean).join(', ')})` : ''}`,
      data: { name, kind, location },
    }),
  );
  return new Refusal(message, { entries });
}

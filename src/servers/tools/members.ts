// The members in a description, in as much detail as one page allows.
import type { Engine } from '../../python/infer/engine.js';
import { dunderAllOf } from '../../python/infer/names/lookup.js';
import type { SymbolKind } from '../../python/inspect/data.js';
import { membersOfSymbol } from '../../python/inspect/members.js';
import { declarationsOf } from '../../python/inspect/outline.js';
import { kindOfSymbol, type NamedSymbol, ownerNameOf } from '../../python/inspect/symbols.js';
import { counted, cut, type Entry, fitsOnePage, type Listing } from './reply.js';

/** Beyond this many, not even brief signatures fit a page, and working them out would be wasted. */
const MOST_IN_DETAIL = 160;
const LONGEST = { short: 1500, brief: 120 };
const PLURALS: Record<SymbolKind, string> = {
  class: 'Classes',
  function: 'Functions',
  method: 'Methods',
  property: 'Properties',
  variable: 'Variables',
  typeAlias: 'Type aliases',
  module: 'Modules',
};

/** With a `filter`, the members whose names contain it; otherwise those that are meant for use. */
export function memberListing(
  above: Listing,
  engine: Engine,
  symbol: NamedSymbol,
  filter: string | undefined,
): Listing {
  const all = membersOfSymbol(engine, symbol);
  const wanted = filter?.toLowerCase();
  const members = all.filter((member) =>
    wanted === undefined ? isPublic(engine, symbol, member) : member.name.toLowerCase().includes(wanted),
  );
  const under = (lines: readonly string[], entries: Entry[] = []): Listing => ({
    ...above,
    head: [...above.head, ...lines],
    entries,
  });
  if (members.length === 0)
    return filter === undefined
      ? above
      : under([`None of its ${counted(all.length, 'member')} has "${filter}" in its name.`]);

  for (const length of members.length > MOST_IN_DETAIL ? [] : (['short', 'brief'] as const)) {
    const entries = members.flatMap((member) =>
      declarationsOf(engine, member, member.name, length).map((line) =>
        detailedEntry(member, cut(line, LONGEST[length])),
      ),
    );
    const listing = under([''], entries);
    if (fitsOnePage(listing)) return listing;
  }
  const hint = `${members.length} members, by name only. For signatures, describe one, or pass members="part of a name".`;
  return under(['', hint], namedEntries(engine, members));
}

function isPublic(engine: Engine, holder: NamedSymbol, member: NamedSymbol): boolean {
  const { name } = member;
  if (holder.kind !== 'module')
    return ownerNameOf(member) !== 'builtins.object' && (!name.startsWith('_') || isOperator(name));
  const { module } = holder;
  const listed = dunderAllOf(engine, module);
  if (listed?.has(name) || name.startsWith('_')) return listed?.has(name) ?? false;
  // What a package imports from within is its interface, even where a computed `__all__` does not show it.
  if (module.location.isPackage && member.module.name.startsWith(`${module.name}.`)) return true;
  return !listed && (member.module === module || module.isStub);
}

function isOperator(name: string): boolean {
  return /^__(?!(?:init|init_subclass|class_getitem|deepcopy|new|slots|module|doc|repr|match_args|dataclass_\w+|[gs]etstate|reduce\w*)__)\w+__$/.test(
    name,
  );
}

function detailedEntry(member: NamedSymbol, text: string): Entry {
  const declaredIn = ownerNameOf(member);
  return {
    text,
    data: text,
    group: { heading: declaredIn ? `Members from ${declaredIn}` : 'Members', data: { declaredIn } },
  };
}

function namedEntries(engine: Engine, members: readonly NamedSymbol[]): Entry[] {
  const kinds = members.map((member) => kindOfSymbol(engine, member));
  return Object.entries(PLURALS).flatMap(([kind, heading]) =>
    members
      .filter((_, index) => kinds[index] === kind)
      .map(({ name }) => name)
      .sort((a, b) => Number(a.startsWith('_')) - Number(b.startsWith('_')) || (a < b ? -1 : 1))
      .map((name) => ({ text: name, data: name, group: { heading, data: { kind }, isInline: true } })),
  );
}

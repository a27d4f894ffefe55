// The members in a description, in as much detail as one page allows.

import type { SymbolKind } from '../../python/inspect/data.js';
import { alternativesOf, isPublicIn, membersOfSymbol } from '../../python/inspect/members.js';
import { declarationsOf } from '../../python/inspect/outline.js';
import { kindOfSymbol, type NamedSymbol, ownerNameOf, typeOfNamedSymbol } from '../../python/inspect/symbols.js';
import type { Engine } from '../../python/program/engine.js';
import { isLiteral, isNone } from '../../python/types/predicates.js';
import type { Type } from '../../python/types/type.js';
import { counted } from '../../python/wording.js';
import type { Analysis } from '../session.js';
import { cut, type Entry, fitsOnePage, type Listing } from './reply.js';

/** Beyond this many, not even brief signatures fit a page, and working them out would be wasted. */
const MOST_IN_DETAIL = 160;
const LONGEST = { short: 1500, brief: 120 };
/** Special members that say nothing of how a class is used. The constructor is shown apart. */
const MACHINERY =
  /^__(?:init|new|init_subclass|class_getitem|slots|module|doc|repr|match_args|dataclass_\w+|deepcopy|[gs]etstate|reduce\w*)__$/;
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
  { engine, project }: Analysis,
  symbol: NamedSymbol,
  filter: string | undefined,
): Listing {
  const wanted = filter?.toLowerCase();
  if (wanted === undefined && needsNoMembers(engine, symbol)) return above;
  const all = membersOfSymbol(engine, symbol);
  const members = all.filter((member) =>
    wanted === undefined ? isPublic(engine, symbol, member) : member.name.toLowerCase().includes(wanted),
  );
  const submodules = (symbol.kind === 'module' ? project.finder.submoduleNames(symbol.module.location) : [])
    .filter((name) => (wanted === undefined ? !name.startsWith('_') : name.toLowerCase().includes(wanted)))
    .filter((name) => !members.some((member) => member.name === name))
    .map((name) => ({
      text: name,
      data: name,
      group: { heading: 'Submodules', data: { kind: 'submodule' }, isInline: true },
    }));
  const under = (lines: readonly string[], entries: readonly Entry[]): Listing => ({
    ...above,
    head: [...above.head, ...lines],
    entries: [...entries, ...submodules],
  });
  if (members.length + submodules.length === 0)
    return filter === undefined
      ? above
      : under([`None of its ${counted(all.length, 'member')} has "${filter}" in its name.`], []);

  for (const length of members.length > MOST_IN_DETAIL ? [] : (['short', 'brief'] as const)) {
    const listing = under([''], detailedEntries(engine, members, length));
    if (fitsOnePage(listing)) return listing;
  }
  const hint = `${members.length} members, by name only. For signatures, describe one, or pass members="part of a name".`;
  return under(['', hint], namedEntries(engine, members));
}

/** An alias, or a value such as an `int | None` or an enum's member, says all with its type. */
function needsNoMembers(engine: Engine, symbol: NamedSymbol): boolean {
  const isPlain = (type: Type): boolean =>
    type.kind === 'instance' && (isNone(type) || isLiteral(type) || type.of.fullName.startsWith('builtins.'));
  return (
    kindOfSymbol(engine, symbol) === 'typeAlias' ||
    alternativesOf(engine, typeOfNamedSymbol(engine, symbol)).every(isPlain)
  );
}

function isPublic(engine: Engine, holder: NamedSymbol, member: NamedSymbol): boolean {
  const { name } = member;
  if (holder.kind === 'module') return isPublicIn(engine, holder.module, member);
  return (
    ownerNameOf(member) !== 'builtins.object' &&
    (!name.startsWith('_') || (name.endsWith('__') && !MACHINERY.test(name)))
  );
}

function detailedEntries(engine: Engine, members: readonly NamedSymbol[], length: keyof typeof LONGEST): Entry[] {
  return [...new Set(members.map(ownerNameOf))].flatMap((declaredIn) => {
    const group = { heading: declaredIn ? `Members from ${declaredIn}` : 'Members', data: { declaredIn } };
    return members
      .filter((member) => ownerNameOf(member) === declaredIn)
      .flatMap((member) => declarationsOf(engine, member, member.name, length))
      .map((line) => cut(line, LONGEST[length]))
      .map((text) => ({ text, data: text, group }));
  });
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

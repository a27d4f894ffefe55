// `typewell show NAME`: a symbol's type, declaration, docstring and members.

import { textEncoding } from '../python/inspect/encoding.js';
import { membersOfSymbol } from '../python/inspect/members.js';
import { declarationsOf } from '../python/inspect/outline.js';
import { describeSymbol, type NamedSymbol, ownerNameOf } from '../python/inspect/symbols.js';
import { TypeList } from '../python/inspect/type-graph.js';
import type { Engine } from '../python/program/engine.js';
import type { Project } from '../python/workspace/project.js';
import { printJsonLine } from './json-lines.js';
import { type NameFlags, withSymbol } from './named-symbol.js';
import { formatPlace, Places } from './places.js';
import { type Palette, paletteFor, printable, printLine } from './terminal.js';

export interface ShowFlags extends NameFlags {
  all?: boolean;
}

export function show(name: string, flags: ShowFlags): Promise<number> {
  return withSymbol(name, flags, async ({ project, symbol }) => {
    const members = membersOfSymbol(project.engine, symbol);
    if (flags.json) {
      const list = new TypeList(new Places().locate);
      const [described, ...others] = [symbol, ...members].map((each) => describeSymbol(project, each, list));
      return printJsonLine({ symbol: described, members: others, types: list.types });
    }
    const palette = paletteFor(process.stdout);
    const listed = flags.all ? members : members.filter(isOfInterest);
    for (const line of [...headLines(project, symbol, palette), ...memberLines(project.engine, listed, palette)])
      printLine(line);
  });
}

function isOfInterest(member: NamedSymbol): boolean {
  if (ownerNameOf(member) === 'builtins.object') return false;
  return !member.name.startsWith('_') || (member.kind === 'member' && member.name.endsWith('__'));
}

function headLines(project: Project, symbol: NamedSymbol, { bold, dim }: Palette): string[] {
  const { declaration, docstring, qualifiedName } = describeSymbol(project, symbol, textEncoding(new Places().locate));
  return [
    ...declarationsOf(project.engine, symbol, qualifiedName, 'whole').map((line) => bold(printable(line))),
    ...(declaration ? [dim(printable(formatPlace(declaration)))] : []),
    ...(docstring ? ['', ...docstring.split('\n').map(printable)] : []),
  ];
}

/** Under the name of each class that declares some. */
function memberLines(engine: Engine, members: readonly NamedSymbol[], { dim }: Palette): string[] {
  return [...new Set(members.map(ownerNameOf))].flatMap((owner) => [
    '',
    dim(printable(owner ? `Members from ${owner}` : 'Members')),
    ...members
      .filter((member) => ownerNameOf(member) === owner)
      .flatMap((member) => declarationsOf(engine, member, member.name, 'whole'))
      .map((line) => `  ${printable(line)}`),
  ]);
}

// `typewell show NAME`: a symbol's type, declaration, docstring and members.
import type { SymbolData, TypeData } from '../python/inspect/data.js';
import { TypeList } from '../python/inspect/encoding.js';
import { membersOfSymbol } from '../python/inspect/members.js';
import { describeSymbol } from '../python/inspect/symbols.js';
import { printJsonLine } from './json-lines.js';
import { type NameFlags, withSymbol } from './named-symbol.js';
import { formatPlace, type Place, Places } from './places.js';
import { type Palette, paletteFor, printable, printLine } from './terminal.js';

export interface ShowFlags extends NameFlags {
  all?: boolean;
}

type Shown = SymbolData<number, Place>;
type Types = readonly TypeData<number, Place>[];

export function show(name: string, flags: ShowFlags): Promise<number> {
  return withSymbol(name, flags, async ({ project, symbol: found }) => {
    const list = new TypeList(new Places().locate);
    const symbol = describeSymbol(project, found, list);
    const members = membersOfSymbol(project.engine, found).map((member) => describeSymbol(project, member, list));
    if (flags.json) return printJsonLine({ symbol, members, types: list.types });

    const palette = paletteFor(process.stdout);
    const listed = flags.all ? members : members.filter(isOfInterest);
    for (const line of [...headLines(symbol, list.types, palette), ...memberLines(listed, list.types, palette)])
      printLine(line);
  });
}

function isOfInterest({ name, declaredIn }: Shown): boolean {
  if (declaredIn === 'builtins.object') return false;
  return !name.startsWith('_') || (declaredIn !== undefined && name.endsWith('__'));
}

function headLines(symbol: Shown, types: Types, { bold, dim }: Palette): string[] {
  const { declaration, docstring, qualifiedName } = symbol;
  return [
    ...headings(symbol, qualifiedName, types).map((heading) => bold(printable(heading))),
    ...(declaration ? [dim(printable(formatPlace(declaration)))] : []),
    ...(docstring ? ['', ...docstring.split('\n').map(printable)] : []),
  ];
}

/** Under the name of each class that declares some. */
function memberLines(members: readonly Shown[], types: Types, { dim }: Palette): string[] {
  return [...new Set(members.map(({ declaredIn }) => declaredIn))].flatMap((owner) => [
    '',
    dim(printable(owner ? `Members from ${owner}` : 'Members')),
    ...members
      .filter(({ declaredIn }) => declaredIn === owner)
      .flatMap((member) => headings(member, member.name, types))
      .map((heading) => `  ${printable(heading)}`),
  ]);
}

/** As a stub would declare it, with a line for each overload. */
function headings({ kind, type: index }: Shown, name: string, types: Types): string[] {
  const { text, signatures, bases = [], arguments: parameters = [] } = types[index]!;
  if ((kind === 'function' || kind === 'method') && signatures) return signatures.map((one) => `def ${name}${one.text}`);
  if (kind === 'class') {
    const listed = (open: string, parts: readonly number[], close: string): string =>
      parts.length > 0 ? open + parts.map((part) => types[part]!.text).join(', ') + close : '';
    const written = bases.filter((base) => types[base]!.qualifiedName !== 'builtins.object');
    return [`class ${name}${listed('[', parameters, ']')}${listed('(', written, ')')}`];
  }
  if (kind === 'module') return [`module ${name}`];
  return [kind === 'typeAlias' ? `type ${name} = ${text}` : `${kind === 'property' ? 'property ' : ''}${name}: ${text}`];
}

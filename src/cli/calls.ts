// `typewell calls NAME`: where the project calls a function, a method or a class, and with what.

import { describeCalls } from '../python/inspect/calls/describe.js';
import { callTargetOf } from '../python/inspect/calls/sites.js';
import type { CallData, CallMatch, Sighting } from '../python/inspect/data.js';
import { type Encoding, textEncoding } from '../python/inspect/encoding.js';
import { withOthersLast } from '../python/inspect/sightings.js';
import type { SymbolId } from '../python/inspect/symbol-id.js';
import { describeSymbol, qualifiedNameOfSymbol } from '../python/inspect/symbols.js';
import { TypeList } from '../python/inspect/type-graph.js';
import { moduleAt } from '../python/program/engine.js';
import { counted } from '../python/wording.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { UsageError } from './exit.js';
import { printJsonLine } from './json-lines.js';
import { type NameFlags, withSymbol } from './named-symbol.js';
import { searchableModules } from './open-workspace.js';
import { formatPlace, type Place, Places } from './places.js';
import { type Palette, paletteFor, printable, printLine } from './terminal.js';

const LABELS: Record<CallMatch, string> = {
  exact: 'exact',
  inherited: 'inherited',
  override: 'override',
  unknownReceiver: 'unknown receiver',
};
const SIGHTINGS: Record<Sighting, string> = { target: 'observed', other: 'observed to be another class' };
const LONGEST_ARGUMENT = 40;

export function calls(name: string, flags: NameFlags): Promise<number> {
  return withSymbol(name, flags, async ({ project, symbol }, workspace) => {
    const target = callTargetOf(project.engine, symbol);
    if (!target) throw new UsageError(`"${name}" cannot be called`);
    const { locate } = new Places();
    if (flags.json) {
      const list = new TypeList(locate);
      const described = describeSymbol(project, symbol, list);
      return printJsonLine({
        symbol: described,
        calls: withOthersLast(callsIn(workspace, target, list)),
        types: list.types,
      });
    }
    const found = withOthersLast(callsIn(workspace, target, textEncoding(locate)));
    const palette = paletteFor(process.stdout);
    for (const call of found) printLine(formatCall(call, palette));
    printLine(printable(summaryOf(qualifiedNameOfSymbol(symbol), found)));
  });
}

function callsIn<Ref>(workspace: Workspace, target: SymbolId, encoding: Encoding<Ref, Place>): CallData<Ref, Place>[] {
  return searchableModules(workspace).flatMap((path) => {
    const { engine } = workspace.projectOf(path);
    return describeCalls(engine, moduleAt(engine, path), target, encoding);
  });
}

function formatCall(call: CallData<string, Place>, { cyan, dim, green, yellow }: Palette): string {
  const args = call.arguments.map(({ text, parameter, keyword, star }) => {
    const isNamed = !parameter || keyword || star;
    return (isNamed ? '' : dim(printable(`${parameter}=`))) + printable(shortened(text));
  });
  const label = (call.match === 'unknownReceiver' ? yellow : green)(labelOf(call));
  const type = call.observedReceiver ?? call.receiver;
  const receiver = type === undefined ? '' : ` on ${cyan(printable(type))}`;
  return `${printable(formatPlace(call.nameLocation))}: ${label}: ${printable(shortened(call.name))}(${args.join(', ')})${receiver}`;
}

function labelOf({ match, observed }: CallData<string, Place>): string {
  return observed ? SIGHTINGS[observed] : LABELS[match];
}

function shortened(source: string): string {
  const characters = [...source.replace(/\s*[\r\n]\s*/g, ' ')];
  return characters.slice(0, LONGEST_ARGUMENT).join('') + (characters.length > LONGEST_ARGUMENT ? '…' : '');
}

function summaryOf(name: string, found: readonly CallData<string, Place>[]): string {
  const counts = [
    LABELS.exact,
    LABELS.inherited,
    LABELS.override,
    SIGHTINGS.target,
    LABELS.unknownReceiver,
    SIGHTINGS.other,
  ].flatMap((label) => {
    const count = found.filter((call) => labelOf(call) === label).length;
    return count > 0 ? `${count} ${label}` : [];
  });
  if (found.length === 0) return `No calls of ${name}`;
  return `${counted(found.length, 'call')} of ${name}: ${counts.join(', ')}`;
}

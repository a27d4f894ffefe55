// `find_calls` and `find_references`: where the project uses a symbol. What is sure comes before what is doubtful.

import { referencesTo, referencesToServed, subjectNamed } from '../../python/ide/searches.js';
import { describeCalls } from '../../python/inspect/calls/describe.js';
import { callTargetOf } from '../../python/inspect/calls/sites.js';
import type { Sighting } from '../../python/inspect/data.js';
import { type Locate, textEncoding } from '../../python/inspect/encoding.js';
import { rankOf } from '../../python/inspect/sightings.js';
import { idOfSymbol, qualifiedNameOfSymbol } from '../../python/inspect/symbols.js';
import type { Span } from '../../python/syntax/tree.js';
import { counted } from '../../python/wording.js';
import { defineTool, fewOf, PATHS, type Place } from './inquiry.js';
import { NAME, withSymbol } from './lookup.js';
import { COUNT, FLAG, outputOf, TEXT, TEXTS } from './output.js';
import { type Data, inline, type Listing, OFFSET, Refusal } from './reply.js';
import type { Swept } from './sweeps.js';

const inputSchema = {
  type: 'object',
  properties: { name: NAME, paths: PATHS, offset: OFFSET },
  required: ['name'],
  additionalProperties: false,
} as const;

const outputSchema = outputOf({
  reply: { name: TEXT, sure: COUNT, doubtful: COUNT, searched: COUNT, notes: TEXTS },
  group: { file: TEXT, isDoubtful: FLAG, observed: { enum: ['target', 'other'] } },
  item: { line: COUNT, column: COUNT, code: TEXT, caller: TEXT, match: TEXT, callee: TEXT, role: TEXT },
});

export const findCalls = defineTool(
  {
    name: 'find_calls',
    description:
      'The calls of a Python function, method or class in the project, found by type and not by spelling: through ' +
      'aliases and subclasses, and without unrelated methods of the same name. A call whose receiver has no known type ' +
      'is marked doubtful. Use it in place of grep before you change a signature.',
    inputSchema,
    outputSchema,
  },
  async ({ name, paths }, inquiry) => {
    const selection = inquiry.select(paths, 'all');
    const { target, qualifiedName } = await withSymbol(inquiry, name, ({ engine }, symbol) => ({
      target: callTargetOf(engine, symbol),
      qualifiedName: qualifiedNameOfSymbol(symbol),
    }));
    if (!target) throw new Refusal(`${qualifiedName} cannot be called. Use find_references for its uses.`);
    const swept = await inquiry.desk.sweeps.search(
      inquiry,
      `calls ${JSON.stringify(target)}`,
      selection,
      ({ engine, module }) =>
        describeCalls(
          engine,
          module,
          target,
          textEncoding((_, span): Span => span),
        ).map((call): Use => {
          const { match, location, nameLocation, receiver, callee, observed, observedReceiver } = call;
          const code = codeOfCall(module.file.text, location, nameLocation);
          const caller = call.caller.slice(module.name.length + 1) || undefined;
          const isDoubtful = match === 'unknownReceiver';
          const remark = isDoubtful
            ? (observedReceiver && `on ${inline(observedReceiver, 80)}, observed`) ||
              (receiver && `on ${inline(receiver, 80)}`)
            : match === 'override'
              ? `calls ${callee}`
              : undefined;
          return {
            ...inquiry.placeOf(module, nameLocation.start),
            isDoubtful,
            observed,
            text: `${caller ? ` in ${caller}` : ''}: ${code}${remark ? `  (${remark})` : ''}`,
            data: { code, caller, match, callee: match === 'override' ? callee : undefined },
          };
        }),
    );
    return listingOf('call', qualifiedName, swept, selection.files.length);
  },
);

export const findReferences = defineTool(
  {
    name: 'find_references',
    description:
      'Every use of a Python symbol in the project: reads, writes, imports, annotations and overrides. A use on a value ' +
      'of unknown type is marked doubtful. Use it in place of grep before you rename or remove something; for calls ' +
      'alone, use find_calls.',
    inputSchema,
    outputSchema,
  },
  async ({ name, paths }, inquiry) => {
    const selection = inquiry.select(paths, 'all');
    const locate: Locate<Place & { code: string }> = (module, { start }) => {
      const place = inquiry.placeOf(module, start);
      return { ...place, code: inline(module.lines.textOf(place.line - 1), LONGEST_CODE) };
    };
    const { search, qualifiedName, key, remarks } = await withSymbol(
      inquiry,
      name,
      ({ project, engine }, symbol) => {
        const subject = subjectNamed(project, symbol);
        const { key } = idOfSymbol(engine, symbol);
        return {
          search: referencesTo(subject, locate),
          qualifiedName: subject.qualifiedName,
          key,
          remarks: [] as string[],
        };
      },
      (served) => ({
        search: referencesToServed(served, locate),
        qualifiedName: name.trim(),
        key: `${served.name} ${served.keys}`,
        remarks: ['Nothing declares it: these are the uses that a __getattr__ may serve.'],
      }),
    );
    const { items, notes } = await inquiry.search(`references ${key}`, search, selection);
    const uses = items.map(({ location: { code, ...place }, role, isDoubtful = false, observed }): Use => {
      const text = `${role === 'read' || role === 'import' ? '' : ` ${role}`}: ${code}`;
      return { ...place, isDoubtful, observed, text, data: { code, role } };
    });
    return listingOf(
      'reference',
      qualifiedName,
      { items: uses, notes: [...remarks, ...notes] },
      selection.files.length,
    );
  },
);

interface Use extends Place {
  readonly isDoubtful: boolean;
  readonly observed: Sighting | undefined;
  /** What follows the number of the line. */
  readonly text: string;
  readonly data: Data;
}

const HEADINGS = { target: ', observed to be it', other: ", observed to be another class's" };
const LONGEST_CODE = 140;
const LONGEST_RECEIVER = 40;

function listingOf(noun: string, name: string, { items, notes }: Swept<Use>, searched: number): Listing {
  const doubtful = items.filter(({ isDoubtful }) => isDoubtful).sort((a, b) => rankOf(a.observed) - rankOf(b.observed));
  const sure = items.filter(({ isDoubtful }) => !isDoubtful);
  const [likely, unlikely] = ['target', 'other'].map(
    (kind) => doubtful.filter(({ observed }) => observed === kind).length,
  );
  const sightings = [
    likely && `${likely} observed to be it`,
    unlikely && `${unlikely} observed to be another class's`,
  ].filter(Boolean);
  const evidence = sightings.length > 0 ? ` (${sightings.join(', ')})` : '';
  const doubt =
    doubtful.length > 0
      ? `, and ${doubtful.length} doubtful, where the type of the receiver does not tell${evidence}`
      : '';
  return {
    head: [`${counted(sure.length, noun)} of ${name}${doubt}. Searched ${counted(searched, 'file')}.`, ...fewOf(notes)],
    data: {
      name,
      sure: sure.length,
      doubtful: doubtful.length,
      searched,
      ...(notes.length > 0 && { notes: fewOf(notes) }),
    },
    entries: [...sure, ...doubtful].map(({ file, line, column, isDoubtful, observed, text, data }) => ({
      text: line + text,
      data: { line, column, ...data },
      group: {
        heading: isDoubtful ? `${file} (doubtful${observed ? HEADINGS[observed] : ''})` : file,
        data: { file, ...(isDoubtful && { isDoubtful }), ...(observed && { observed }) },
      },
    })),
  };
}

/** The end of a long receiver, and the start of long arguments. */
function codeOfCall(text: string, call: Span, name: Span): string {
  const receiver = [...text.slice(call.start, name.start).replace(/\s*[\r\n]\s*/g, '')];
  const start = `${receiver.length > LONGEST_RECEIVER ? '…' : ''}${receiver.slice(-LONGEST_RECEIVER).join('')}`;
  const rest = text
    .slice(name.start, call.end)
    .replace(/\(\s*[\r\n]\s*/g, '(')
    .replace(/,?\s*[\r\n]\s*\)/g, ')');
  return inline(start + rest, LONGEST_CODE);
}

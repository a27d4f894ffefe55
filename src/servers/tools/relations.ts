// The parts of `describe` that go beyond a symbol's signature, and its search by a part of a name.

import { preferSources } from '../../python/ide/definition.js';
import { describeOutline } from '../../python/ide/definition-data.js';
import { itemOf } from '../../python/ide/outline.js';
import {
  calleesOf,
  definitionsLike,
  isClass,
  overridesOf,
  type Subject,
  subclassesOf,
  UnfitSubject,
} from '../../python/ide/searches.js';
import type { DefinitionData, OutlineData } from '../../python/inspect/data.js';
import type { Locate } from '../../python/inspect/encoding.js';
import { isMarked } from '../../python/inspect/marks.js';
import { keyOf } from '../../python/inspect/symbol-id.js';
import type { Referent } from '../../python/program/referent.js';
import { counted } from '../../python/wording.js';
import { fewOf, type Inquiry } from './inquiry.js';
import { type Entry, type Listing, Refusal } from './reply.js';
import type { Swept } from './sweeps.js';

/** Counted from 1. */
export interface Lines {
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
}

/** An answer that may still have to go through the project's files. */
export type Part = Listing | (() => Promise<Listing>);

export function outlinePart(title: Listing, subject: Subject, inquiry: Inquiry): Listing {
  const [referent] = sourcesOf(subject, inquiry);
  const locate = linesIn(inquiry);
  const { module, span } = itemOf(subject.file.engine, referent);
  const whole = describeOutline({ ...subject.file, module }, locate);
  const { line, file } = locate(module, span);
  const flattened = (items: readonly OutlineData<Lines>[], depth = 0): (OutlineData<Lines> & { depth: number })[] =>
    items.flatMap((item) => [{ ...item, depth }, ...flattened(item.children, depth + 1)]);
  const items =
    referent.kind === 'module' ? whole : flattened(whole).find(({ location }) => location.line === line)?.children;
  const entries = flattened(items ?? []).map(
    ({ name, kind, depth, extent: { line, endLine } }): Entry => ({
      text: `${'  '.repeat(depth)}${line === endLine ? line : `${line}-${endLine}`} ${kind} ${name}`,
      data: { name, kind, depth, line, endLine },
      group: { heading: file, data: { file } },
    }),
  );
  return under(title, entries.length > 0 ? [] : ['It defines nothing.'], entries);
}

/** Of a property, all its accessors; of overloads, the implementation. */
export function sourcePart(title: Listing, subject: Subject, inquiry: Inquiry): Listing {
  const { engine } = subject.file;
  const sources = sourcesOf(subject, inquiry);
  if (sources.some(({ module }) => module.isVeiled))
    throw new Refusal(
      `${subject.qualifiedName} lies outside the project and its environment, so its source is not quoted.`,
    );
  const bodies = sources.filter((each) => !isMarked(engine, each, 'overload'));
  const entries = (bodies.length > 0 ? bodies : sources).flatMap((referent) => {
    const { module, extent } = itemOf(engine, referent);
    const { file, line, endLine } = linesIn(inquiry)(module, extent);
    return Array.from({ length: endLine - line + 1 }, (_, index): Entry => {
      const code = module.lines.textOf(line - 1 + index);
      return {
        text: `${line + index}: ${code}`,
        data: code,
        group: { heading: `${file}:${line}`, data: { file, firstLine: line } },
      };
    });
  });
  return under(title, [], entries);
}

/** Of a member, its overrides. */
export function subclassesPart(title: Listing, subject: Subject, inquiry: Inquiry): Part {
  const [find, noun] = isClass(subject) ? [subclassesOf, 'subclass'] : [overridesOf, 'override'];
  const search = find(subject, linesIn(inquiry));
  const key = `${noun} ${subject.referents.map((each) => keyOf(subject.file.engine, each))}`;
  return async () => {
    const { items, notes } = await inquiry.search(key, search);
    const count =
      items.length === 1 ? `1 ${noun}` : `${items.length} ${noun === 'subclass' ? 'subclasses' : 'overrides'}`;
    return under(
      title,
      [`${count} in the project.`],
      items.map((each) => entryOf(each)),
      notes,
    );
  };
}

export function calleesPart(title: Listing, subject: Subject, inquiry: Inquiry): Listing {
  const entries = calleesOf(subject, linesIn(inquiry)).map(({ definition, locations }) => {
    const lines = [...new Set(locations.map(({ line }) => line))];
    const { text, data } = entryOf(definition);
    return {
      text: `${text}, on ${lines.length === 1 ? 'line' : 'lines'} ${lines.join(', ')}`,
      data: { ...data, lines },
    };
  });
  return under(title, [`It calls ${counted(entries.length, 'definition')}, as far as types tell.`], entries);
}

export function definitionsNamedLike(inquiry: Inquiry, text: string): Promise<Swept<DefinitionData<Lines>>> {
  return inquiry.search(`like ${text}`, definitionsLike(text, linesIn(inquiry)));
}

export async function searchListing(inquiry: Inquiry, text: string): Promise<Listing> {
  const { items, notes } = await definitionsNamedLike(inquiry, text);
  const head = [`${counted(items.length, 'definition')} in the project for "${text}".`];
  return under(
    { head },
    [],
    items.map((each) => entryOf(each)),
    notes,
  );
}

export function entryOf({
  qualifiedName: name,
  kind,
  location: at,
  isObserved,
}: DefinitionData<Lines>): Entry & { data: object } {
  const location = kind === 'module' ? at.file : `${at.file}:${at.line}`;
  return {
    text: `  ${name} (${kind}, ${location}${isObserved ? '; observed' : ''})`,
    data: { name, kind, location, isObserved },
  };
}

/** Behind any stub, as far as the tools may read. */
function sourcesOf(subject: Subject, { bounds }: Inquiry): [Referent, ...Referent[]] {
  const behind = preferSources(subject.file, subject.referents);
  const [first, ...rest] = behind.every(({ module }) => !module.isVeiled) ? behind : subject.referents;
  if (!first || (first.kind === 'module' && !/^(?:source|stub)$/.test(first.module.location.form)))
    throw new UnfitSubject(subject, 'written in any file');
  for (const { module } of [first, ...rest]) bounds.admitModule(module.location);
  return [first, ...rest];
}

function linesIn({ bounds }: Inquiry): Locate<Lines> {
  return ({ path, lines }, { start, end }) => ({
    file: bounds.shown(path),
    line: lines.lineAt(start) + 1,
    endLine: lines.lineAt(Math.max(start, end - 1)) + 1,
  });
}

function under(
  title: Listing,
  lines: readonly string[],
  entries: readonly Entry[],
  notes: readonly string[] = [],
): Listing {
  return {
    head: [...title.head, ...lines, ...fewOf(notes)],
    data: { ...title.data, ...(notes.length > 0 && { notes: fewOf(notes) }) },
    entries,
  };
}

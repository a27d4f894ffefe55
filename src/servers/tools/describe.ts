// `describe`: a symbol's signatures, docstring, location and members.

import { subjectNamed } from '../../python/ide/searches.js';
import { headingOf, signatureLinesOf } from '../../python/inspect/outline.js';
import {
  declarationOfSymbol,
  docstringOfSymbol,
  kindOfSymbol,
  type NamedSymbol,
  qualifiedNameOfSymbol,
} from '../../python/inspect/symbols.js';
import { counted } from '../../python/wording.js';
import type { Analysis } from '../session.js';
import { defineTool, type Inquiry } from './inquiry.js';
import { locationOfSymbol, NAME, withSymbol } from './lookup.js';
import { memberListing } from './members.js';
import { COUNT, FLAG, outputOf, TEXT, TEXTS } from './output.js';
import { calleesPart, outlinePart, type Part, searchListing, sourcePart, subclassesPart } from './relations.js';
import { cut, inline, type Listing, OFFSET, Refusal } from './reply.js';

export const describe = defineTool(
  {
    name: 'describe',
    description:
      'The signature, docstring, location and members of a Python module, class, function or variable, by its dotted ' +
      'name, in the project, an installed package or the standard library. Use it before you call an API that you are ' +
      'not sure of, in place of reading its source: it tells of the version that is installed. With `part`, ' +
      'the outline of a module or class with its lines, the source of a definition, its subclasses or overrides, or what ' +
      "it calls. With `search` in place of `name`, it finds the project's definitions by a part of their name.",
    inputSchema: {
      type: 'object',
      properties: {
        name: NAME,
        search: { ...NAME, description: 'A part of a name, in any case, such as disk or store.sav' },
        members: { type: 'string', description: 'List only the members whose names contain this, private ones too' },
        part: {
          type: 'string',
          enum: ['docstring', 'signatures', 'outline', 'source', 'subclasses', 'callees'],
          description: 'One part in full, in place of the overview. For a method, subclasses gives its overrides',
        },
        offset: OFFSET,
      },
      additionalProperties: false,
    },
    outputSchema: outputOf({
      reply: {
        name: TEXT,
        kind: TEXT,
        heading: TEXT,
        location: TEXT,
        source: TEXT,
        signatures: TEXTS,
        moreSignatures: COUNT,
        docstring: TEXT,
        moreDocstringLines: COUNT,
        notes: TEXTS,
      },
      group: {
        declaredIn: TEXT,
        kind: TEXT,
        file: TEXT,
        firstLine: { ...COUNT, description: 'Of the whole definition' },
      },
      item: { depth: COUNT, line: COUNT, endLine: COUNT, lines: { type: 'array', items: COUNT }, isObserved: FLAG },
    }),
  },
  async ({ name, search, members, part, offset = 0 }, inquiry) => {
    if (search !== undefined && (name ?? members ?? part) === undefined) return searchListing(inquiry, search.trim());
    if (search !== undefined || name === undefined) throw new Refusal('Give either name, or search alone.');
    const answer = await withSymbol(inquiry, name, (analysis, symbol): Part => {
      const title = titleOf(inquiry, analysis, symbol);
      if (part === 'docstring') return wholeDocstring(title, analysis, symbol);
      if (part === 'signatures') return allSignatures(title, analysis, symbol);
      if (part) return RELATIONS[part](title, subjectNamed(analysis.project, symbol), inquiry);
      const overview = overviewOf(title, analysis, symbol);
      const listing = memberListing(members === undefined ? overview : title, analysis, symbol, members);
      return offset > 0 ? { ...listing, ...title } : listing;
    });
    return typeof answer === 'function' ? answer() : answer;
  },
);

const RELATIONS = { outline: outlinePart, source: sourcePart, subclasses: subclassesPart, callees: calleesPart };

/** The characters that an overview gives to each part. What has members leaves more room for those. */
const SIGNATURES_ROOM = 2800;
const DOCSTRING_ROOM = { function: 2400, other: 500 };

function titleOf(inquiry: Inquiry, { engine }: Analysis, symbol: NamedSymbol): Listing {
  const name = qualifiedNameOfSymbol(symbol);
  const heading = cut(headingOf(engine, symbol, name), 1000);
  const location = locationOfSymbol(inquiry, symbol);
  return {
    head: [location ? `${heading}  (${location})` : heading],
    data: { name, kind: kindOfSymbol(engine, symbol), heading, location },
  };
}

function overviewOf(title: Listing, { project, engine }: Analysis, symbol: NamedSymbol): Listing {
  const overloads = signatureLinesOf(engine, symbol, symbol.name, 'short');
  const signatures = leading(overloads, SIGNATURES_ROOM).map((signature) => cut(signature, SIGNATURES_ROOM));
  const source = sourceOf(symbol);
  const isFunction = /^(?:function|method|property)$/.test(kindOfSymbol(engine, symbol));
  const room = isFunction ? DOCSTRING_ROOM.function : DOCSTRING_ROOM.other;
  const whole = docstringOfSymbol(project, symbol)?.trim().split('\n') ?? [];
  const lines = leading(whole, room);
  const docstring = cut(lines.join('\n').trimEnd(), room);
  const [moreSignatures, moreDocstringLines] = [overloads.length - signatures.length, whole.length - lines.length];
  return {
    head: [
      ...title.head,
      ...(source ? [`  ${source}`] : []),
      ...signatures.map((signature) => `  ${signature}`),
      ...(moreSignatures > 0 ? [`  [${counted(moreSignatures, 'more overload')}: part="signatures"]`] : []),
      ...(docstring ? ['', ...docstring.split('\n')] : []),
      ...(moreDocstringLines > 0 ? [`[${counted(moreDocstringLines, 'more line')}: part="docstring"]`] : []),
    ],
    data: {
      ...title.data,
      ...(source && { source }),
      ...(signatures.length > 0 && { signatures }),
      ...(moreSignatures > 0 && { moreSignatures }),
      ...(docstring && { docstring }),
      ...(moreDocstringLines > 0 && { moreDocstringLines }),
    },
  };
}

/** A variable's first assignment, which tells what its type may not: the value of a constant, or the kind of a field. */
function sourceOf(symbol: NamedSymbol): string | undefined {
  const statement = declarationOfSymbol(symbol)?.node.parent;
  const hasValue = (statement?.kind === 'Assign' || statement?.kind === 'AnnotatedAssign') && statement.value;
  return hasValue && !symbol.module.isVeiled
    ? inline(symbol.module.file.text.slice(statement.start, statement.end), 300)
    : undefined;
}

function wholeDocstring(title: Listing, { project }: Analysis, symbol: NamedSymbol): Listing {
  return withLines(title, docstringOfSymbol(project, symbol)?.split('\n') ?? [], 'It has no docstring.');
}

function allSignatures(title: Listing, { engine }: Analysis, symbol: NamedSymbol): Listing {
  const signatures = signatureLinesOf(engine, symbol, symbol.name, 'whole');
  return withLines(title, signatures, 'It cannot be called.');
}

function withLines(title: Listing, lines: readonly string[], otherwise: string): Listing {
  if (lines.length === 0) return { ...title, head: [...title.head, otherwise] };
  return { ...title, entries: lines.map((line) => ({ text: line, data: line })) };
}

/** The first, and as many more as there is room for. */
function leading(texts: readonly string[], room: number): string[] {
  let length = 0;
  const end = texts.findIndex((text, index) => {
    length += text.length + 1;
    return index > 0 && length > room;
  });
  return texts.slice(0, end < 0 ? texts.length : end);
}

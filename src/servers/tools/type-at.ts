// `type_at`: the type of a piece of text on a line.

import { locationOf } from '../../python/ide/file.js';
import { calledSignaturesOf, computedTypeOf, declaredTypeOf } from '../../python/infer/answers.js';
import { printSignature, printType } from '../../python/infer/print.js';
import { alternativesOf, holderOfMembers } from '../../python/inspect/members.js';
import type { TypedNode } from '../../python/inspect/node-at.js';
import { likelyReferentsOf, observedTypeOf, reasonsAbout } from '../../python/inspect/observed.js';
import { namesWithin, nodesQuotedBy, spansQuoting } from '../../python/inspect/quoted-code.js';
import { callOf, expressionOf } from '../../python/inspect/reference-at.js';
import { qualifiedNameOf } from '../../python/inspect/symbol-id.js';
import type { Referent } from '../../python/program/referent.js';
import type { Type } from '../../python/types/type.js';
import type { Analysis } from '../session.js';
import { defineTool, type Inquiry } from './inquiry.js';
import { COUNT, outputOf, TEXT, TEXTS } from './output.js';
import { cut, type Entry, inline, type Listing, OFFSET, Refusal } from './reply.js';

export const typeAt = defineTool(
  {
    name: 'type_at',
    description:
      'The inferred type of a name or an expression in a Python file, after narrowing, with where it is defined. Give ' +
      'the line and quote the text; no column is needed. Use it when you must know what a value is, or whether it can ' +
      'be None, before you change code that uses it.',
    inputSchema: {
      type: 'object',
      properties: {
        file: { type: 'string', minLength: 1, description: 'Relative to the project root, or absolute' },
        line: { type: 'integer', minimum: 1, description: 'Counted from 1' },
        text: {
          type: 'string',
          description: 'A name or an expression that starts on that line. Default: every name on it',
        },
        offset: OFFSET,
      },
      required: ['file', 'line'],
      additionalProperties: false,
    },
    outputSchema: outputOf({
      reply: { file: TEXT },
      group: { line: COUNT },
      item: {
        text: TEXT,
        column: COUNT,
        type: TEXT,
        observed: TEXT,
        evidence: TEXTS,
        declared: TEXT,
        classes: TEXTS,
        symbol: TEXT,
        definition: TEXT,
      },
    }),
  },
  ({ file, line, text = '' }, inquiry) =>
    inquiry.run(inquiry.bounds.admitSourceOrCell(file), (analysis) => answer(inquiry, analysis, line - 1, text.trim())),
);

const OTHER_LINES_OFFERED = 5;
const LONGEST_TYPE = 1500;
const MOST_CLASSES = 4;
const MOST_REASONS = 6;

function answer(inquiry: Inquiry, analysis: Analysis, line: number, quote: string): Listing {
  const { engine, module } = analysis;
  const { lines } = module.file;
  const file = inquiry.bounds.shown(module.path);
  const entriesOf = (nodes: readonly TypedNode[]): Entry[] =>
    nodes.flatMap((node) => entryOf(inquiry, analysis, node, quote !== '') ?? []);
  const namesOnLine = (): Entry[] =>
    entriesOf(namesWithin(engine, module, { start: lines.startOf(line), end: lines.endOf(line) }));
  const spans = spansQuoting(module.file, quote);
  const distanceOf = (offset: number): number => Math.abs(lines.lineAt(offset) - line);
  const onLine = spans.filter(({ start }) => distanceOf(start) === 0);
  const entries = quote ? entriesOf(onLine.flatMap((span) => nodesQuotedBy(engine, module, span))) : namesOnLine();
  if (entries.length > 0) return { head: [], data: { file }, entries: withoutRepeats(entries) };

  // Line numbers go stale as an agent edits, so the nearest places that have the text are the likely meaning.
  const elsewhere: Entry[] = [];
  for (const span of spans.sort((a, b) => distanceOf(a.start) - distanceOf(b.start))) {
    if (elsewhere.length < OTHER_LINES_OFFERED) elsewhere.push(...entriesOf(nodesQuotedBy(engine, module, span)));
  }
  const lastLine = lines.lineCount - (lines.textOf(lines.lineCount - 1) === '' ? 1 : 0);
  const lack = quote ? `no expression \`${inline(quote, 100)}\`` : 'no name';
  const miss = line >= lastLine ? `${file} has only ${lastLine} lines.` : `Line ${line + 1} of ${file} has ${lack}.`;
  if (elsewhere.length > 0)
    throw new Refusal(`${miss} The nearest lines that have it:`, {
      data: { file },
      entries: withoutRepeats(elsewhere),
    });
  const names = withoutRepeats(namesOnLine());
  const reading =
    line < lastLine && names.length === 0 ? ` It reads: ${inline(lines.textOf(line), 160) || '(nothing)'}` : '';
  throw new Refusal(`${miss}${names.length > 0 ? ' The names on it:' : reading}`, {
    data: { file },
    entries: names.slice(0, 20),
  });
}

function entryOf(inquiry: Inquiry, analysis: Analysis, node: TypedNode, isExplained: boolean): Entry | undefined {
  const { engine, module } = analysis;
  const name = node.kind === 'Attribute' ? node.member : node;
  const referents = name.kind === 'Name' || name.kind === 'Identifier' ? likelyReferentsOf(engine, module, name) : [];
  const computed = computedTypeOf(engine, module, node);
  const [referent] = referents;
  if (!computed && referent?.kind !== 'module') return undefined;

  const print = (type: Type): string => cut(printType(engine, type), LONGEST_TYPE);
  const call = computed?.kind === 'overloaded' ? callOf(name) : undefined;
  const [overload] = call ? calledSignaturesOf(engine, module, call) : [];
  const type = overload ? cut(printSignature(engine, overload), LONGEST_TYPE) : computed ? print(computed) : 'module';
  const annotation =
    name.kind === 'Name' || name.kind === 'Identifier' ? declaredTypeOf(engine, module, name) : undefined;
  const declared = annotation && print(annotation) !== type ? print(annotation) : undefined;
  const seen = observedTypeOf(engine, module, node);
  const observed = seen && print(seen);
  const classes = computed ? classesOf(analysis, seen ?? computed) : [];
  const evidence = isExplained ? evidenceOf(inquiry, analysis, node) : [];
  const { symbol, definition } = referent ? definitionOf(inquiry, referent) : {};
  const { line, column } = inquiry.placeOf(module, node.start);
  const whole = expressionOf(node);
  const isKeyword = node.kind === 'Identifier' && node.parent?.kind === 'Argument';
  const text = tailOf(module.file.text.slice(whole.start, whole.end)) + (isKeyword ? '=' : '');
  const details = [
    observed && 'observed: a guess from how the project uses it',
    overload && 'the overload that this call takes',
    declared && `declared as ${declared}`,
    classes.length > 0 && `class ${classes.join(', ')}`,
    definition && `defined${symbol ? ` as ${symbol}` : ''} at ${definition}`,
  ].filter(Boolean);
  const code = inline(module.file.lines.textOf(line - 1), 160);
  return {
    text: [`${text}: ${observed ?? type}${details.length > 0 ? `  (${details.join('; ')})` : ''}`, ...evidence].join(
      '\n    ',
    ),
    data: {
      text,
      column,
      type,
      observed,
      evidence: evidence.length > 0 ? evidence : undefined,
      declared,
      classes: classes.length > 0 ? classes : undefined,
      symbol,
      definition,
    },
    group: { heading: `${line}: ${code}`, data: { line } },
  };
}

function evidenceOf(inquiry: Inquiry, { engine, module }: Analysis, node: TypedNode): string[] {
  return reasonsAbout(engine, module, node)
    .slice(0, MOST_REASONS)
    .map((reason) => {
      const { file, line } = inquiry.placeOf(reason.module, reason.span.start);
      return `${'  '.repeat(reason.depth)}${file}:${line}: ${reason.text}`;
    });
}

/** The full names that `describe` needs, which a printed type leaves out. */
function classesOf({ engine }: Analysis, type: Type): string[] {
  const instances = alternativesOf(engine, type).filter(({ kind }) => kind === 'instance');
  const names = instances.flatMap((each) => holderOfMembers(engine, each)?.of.fullName ?? []);
  return [...new Set(names)].filter((name) => !/^(?:builtins\.|types\.NoneType$)/.test(name)).slice(0, MOST_CLASSES);
}

/** A local has no name by which it could be asked for. */
function definitionOf(inquiry: Inquiry, referent: Referent): { symbol?: string; definition?: string } {
  const location = locationOf(referent);
  if (!location) return {};
  const { file, line } = inquiry.placeOf(location.module, location.span.start);
  const symbol = qualifiedNameOf(referent);
  if (referent.kind === 'module') return { symbol, definition: file };
  const { scope, node, kind } = referent.declaration;
  const isNamed = kind !== 'import' && (scope.kind === 'module' || scope.kind === 'class' || node.kind === 'Attribute');
  return { symbol: isNamed ? symbol : undefined, definition: `${file}:${line}` };
}

/** A long chain is told by its end. */
function tailOf(code: string): string {
  const text = inline(code, Number.POSITIVE_INFINITY);
  return text.length > 80 ? `…${[...text].slice(-70).join('')}` : text;
}

function withoutRepeats(entries: readonly Entry[]): Entry[] {
  const keys = entries.map(({ group, text }) => `${group?.heading} ${text}`);
  const firsts = new Map(keys.map((key, index) => [key, index] as const).reverse());
  return entries.filter((_, index) => firsts.get(keys[index]!) === index);
}

/** Evidence in words: from a value back to where it was made, or to where its type was lost. */

import { resolveReference } from '../infer/names/resolve.js';
import { printType } from '../infer/print.js';
import { isExpression } from '../infer/roots.js';
import { printable } from '../printable.js';
import type { Engine } from '../program/engine.js';
import { moduleOf } from '../program/handles.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import type { Expression, Span } from '../syntax/tree.js';
import type { Clue, ClueKind, Finding, Site, Subject } from './evidence.js';
import { plainTypeOf } from './expressions.js';
import { isTelling, merge } from './merge.js';
import { outcomeOf, type Slot } from './rounds.js';

/** One link. It explains the nearest one before it that has a lesser depth. */
export interface Reason {
  readonly kind: ClueKind | 'lost';
  readonly depth: number;
  readonly module: Module;
  readonly span: Span;
  readonly text: string;
}

const CLUES_SHOWN = 3;
const REASONS_SHOWN = 16;
const LONGEST_CODE = 48;

export function reasonsFor(engine: Engine, root: Clue): Reason[] {
  return isTelling(root.type) ? evidenceFor(engine, root) : trailOf(engine, root);
}

function evidenceFor(engine: Engine, root: Clue): Reason[] {
  const reasons: Reason[] = [];
  const seen = new Set<Slot<Finding>>();
  const explain = ({ basis }: Clue, depth: number): void => {
    for (const slot of basis) {
      if (seen.has(slot)) continue;
      seen.add(slot);
      const { subject, clues } = outcomeOf(engine, slot);
      for (const clue of shownAmong(clues)) {
        if (reasons.length >= REASONS_SHOWN) return;
        reasons.push(reasonAt(clue, clue.kind, depth, wordingOf(engine, subject!, clue)));
        explain(clue, depth + 1);
      }
    }
  };
  explain(root, 0);
  return reasons;
}

/** The shortest way back to a place where an unknown value begins, and is not merely handed on. */
function trailOf(engine: Engine, root: Clue): Reason[] {
  const seen = new Set<Slot<Finding>>();
  const pending = [{ clue: root, trail: [] as Reason[] }];
  for (const { clue, trail } of pending) {
    const depth = trail.length;
    const unknown = clue.basis.filter((slot) => {
      const { type, subject } = outcomeOf(engine, slot);
      return !isTelling(type) && subject?.kind !== 'expression';
    });
    if (unknown.length === 0) return [...trail, lossIn(engine, clue, depth)];
    for (const slot of unknown.filter((each) => !seen.has(each) && seen.size < Limit.mentions)) {
      seen.add(slot);
      const { subject, clues } = outcomeOf(engine, slot);
      const sources = clues.filter(
        ({ type, kind }) => type.kind === 'unknown' && kind !== 'override' && kind !== 'passedTo',
      );
      if (sources.length === 0) return [...trail, lossOf(subject!, clue, depth)];
      for (const source of sources)
        pending.push({
          clue: source,
          trail: [...trail, reasonAt(source, source.kind, depth, wordingOf(engine, subject!, source))],
        });
    }
  }
  return [reasonAt(root, 'lost', 0, `${codeOf(root)} is only handed round, as far as the evidence in reach shows`)];
}

/** One for each type that they give. */
function shownAmong(clues: readonly Clue[]): Clue[] {
  const telling = clues.filter(({ type }) => isTelling(type));
  return telling.filter((clue) => telling.find(({ type }) => type === clue.type) === clue).slice(0, CLUES_SHOWN);
}

function reasonAt({ module, node: { start, end } }: Site, kind: Reason['kind'], depth: number, text: string): Reason {
  return { kind, depth, module, span: { start, end }, text };
}

function wordingOf(engine: Engine, subject: Subject, clue: Clue): string {
  const [name, code, type] = [
    nameOf(subject, clue),
    codeOf(clue),
    quoted(printType(engine, merge(engine, [clue.type]))),
  ];
  switch (clue.kind) {
    case 'argument':
      return `${name} is passed ${code}: ${type}`;
    case 'namesakeArgument':
      return `${name} is passed ${code}, in a call that only this method has the name for: ${type}`;
    case 'default':
      return `${name} defaults to ${code}: ${type}`;
    case 'callback':
      return `${name} is passed by whoever calls back, through ${code}: ${type}`;
    case 'assignment':
      return clue.node.parent?.kind === 'Assign' && clue.node.parent.value === clue.node
        ? `${name} is assigned ${code}: ${type}`
        : `${name} is given its value here: ${type}`;
    case 'store':
      return `${name} is stored by ${codeOf({ module: clue.module, node: clue.node.parent! })}: ${type}`;
    case 'item':
      return `${name} is filled by ${code}: ${type}`;
    case 'return':
      return `${name} gives ${code}: ${type}`;
    case 'subclass':
      return `${name} is defined by a related class: ${type}`;
    case 'dispatch':
      return `${name} is what the name ${code} is for: ${type}`;
    case 'override':
      return `${name} may be as in a related method: ${type}`;
    case 'docstring':
      return `${name} is documented as ${quoted(clue.detail!)}: ${type}`;
    case 'test':
      return `${name} is tested by ${code}: ${type}`;
    case 'passedTo':
      return `${name} is passed on in ${code}: ${type}`;
    case 'family':
      return `${name} is also given values that are not known, and is only used as a ${type}`;
    case 'members':
      return `${name} is used for ${clue.detail!.replace(/\S+/g, '`.$&`').replaceAll(' ', ', ')}, which suits ${type}`;
  }
}

function nameOf({ kind, name, site }: Subject, fallback: Site): string {
  if (kind === 'expression') return codeOf(site ?? fallback);
  const holder = kind === 'parameter' ? site?.node.parent?.parent : undefined;
  if (holder?.kind === 'FunctionDef') return `\`${name}\` of \`${holder.name.name}\``;
  return kind === 'result' ? `\`${name}()\`` : `\`${name}\``;
}

function codeOf({ module, node }: Site): string {
  const characters = [
    ...module.text.slice(node.start, Math.min(node.end, node.start + 8 * LONGEST_CODE)).replace(/\s+/g, ' '),
  ];
  return quoted(`${characters.slice(0, LONGEST_CODE).join('')}${characters.length > LONGEST_CODE ? '…' : ''}`);
}

/** Nothing of the user's may end the quotation, for it is shown as Markdown. */
function quoted(code: string): string {
  return `\`${printable(code).replaceAll('`', "'")}\``;
}

/** For a slot that nothing is seen to fill. */
function lossOf(subject: Subject, root: Site, depth: number): Reason {
  const name = nameOf(subject, root);
  const text = {
    parameter: `${name} has no annotation, and no call that passes it a value was found`,
    attribute: `nothing was found that stores a value in ${name}`,
    result: `${name} has no annotation, and returns no value of its own`,
    variable: `${name} is given no value of a known type`,
    expression: `nothing is known of ${name}`,
  }[subject.kind];
  return reasonAt(subject.site ?? root, 'lost', depth, text);
}

/** For code that leads to no further slot. */
function lossIn(engine: Engine, { module, node: whole }: Site, depth: number): Reason {
  if (!isExpression(whole)) return reasonAt({ module, node: whole }, 'lost', depth, 'the trail ends here');
  let node = whole;
  for (let left = leftOf(node); left && !isTelling(plainTypeOf(engine, module, left)); left = leftOf(node)) node = left;
  const site = { module, node };
  const isImported =
    node.kind === 'Name' && module.bound.lookUpFrom(node, node.name)?.declarations[0]?.kind === 'import';
  const receiver = node.kind === 'Attribute' ? plainTypeOf(engine, module, node.value) : undefined;
  const isMissing =
    receiver?.kind === 'module'
      ? moduleOf(receiver.of).isMissing
      : isImported && resolveReference(engine, module, node).kind === 'unresolved';
  const cause = isMissing
    ? 'comes from an import that was not found'
    : node.kind === 'Call'
      ? 'calls a function that does not tell what it returns'
      : 'has no type that the evidence in reach could tell';
  return reasonAt(site, 'lost', depth, `${codeOf(site)} ${cause}`);
}

function leftOf(node: Expression): Expression | undefined {
  if (node.kind === 'Call') return node.callee;
  return node.kind === 'Attribute' || node.kind === 'Subscript' || node.kind === 'Await' ? node.value : undefined;
}

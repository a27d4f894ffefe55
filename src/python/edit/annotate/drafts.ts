/** A file's text with some proposals written in, and the way back from that text to the original. */
import type { NeededImport } from '../../inspect/writing/annotation.js';
import { homeOfStandard, oldestVersionOf } from '../../inspect/writing/run-time.js';
import { importFrom } from '../../program/imports.js';
import { walk } from '../../syntax/walk.js';
import { importEdits, type NewImport, relativeName } from '../imports/statements.js';
import type { File } from '../plan.js';
import { applyEdits, type Edit, inOrder } from '../text.js';
import type { Proposal } from './proposals.js';

/** The proposals that stand, each with the index of its choice. */
export type Picks = ReadonlyMap<Proposal, number>;

export interface Draft {
  readonly text: string;
  /** In order. */
  readonly edits: readonly Edit[];
  /** Those that were written. One is left out if its import would take the name of another's. */
  readonly written: readonly Proposal[];
}

/** `defers` says whether `from __future__ import annotations` may be added, in place of quotes. */
export function draftOf(file: File, picks: Picks, defers: boolean): Draft {
  const homes = new Map<string, NeededImport>();
  const written = [...picks].flatMap(([proposal, index]) => {
    const choice = proposal.choices[index]!;
    if (choice.imports.some(({ name, module }) => (homes.get(name)?.module ?? module) !== module)) return [];
    for (const each of choice.imports) homes.set(each.name, each);
    return { proposal, choice };
  });
  const isDeferred = defers && written.some(({ choice }) => choice.text !== choice.unquoted);
  const imports: NewImport[] = [
    ...(isDeferred ? [{ module: '__future__', name: 'annotations' }] : []),
    ...[...homes.values()].sort((a, b) => (a.module < b.module ? -1 : 1)).map((each) => inStyleOf(file, each)),
  ];
  const edits = inOrder([
    ...importEdits(file, imports),
    ...written.map(({ proposal: { start, end, prefix, suffix }, choice }) => ({
      start,
      end,
      text: prefix + (isDeferred ? choice.unquoted : choice.text) + suffix,
    })),
  ]);
  return { text: applyEdits(file.module.text, edits), edits, written: written.map(({ proposal }) => proposal) };
}

/** Where an offset of a draft lay before. One inside new text is where that text was put. */
export function offsetBefore({ edits }: Draft, offset: number): number {
  let growth = 0;
  for (const { start, end, text } of edits) {
    if (offset < start + growth) break;
    if (offset < start + growth + text.length) return start;
    growth += text.length - (end - start);
  }
  return offset - growth;
}

/** A proposal that was made for a draft, as it applies to the original. */
export function forOriginal(draft: Draft, proposal: Proposal): Proposal {
  const [start, nameOffset] = [offsetBefore(draft, proposal.start), offsetBefore(draft, proposal.nameOffset)];
  return { ...proposal, start, end: start + proposal.end - proposal.start, nameOffset };
}

/**
 * Deferring turns into strings the annotations that the file has, which a library may read, and those of the code that
 * it compiles. It also binds the name `annotations`.
 */
export function mayDeferAnnotations({ engine, module }: File): boolean {
  let isHarmless = oldestVersionOf(engine) >= 307 && !module.bound.moduleScope.symbols.has('annotations');
  walk(module.file.module, (node) => {
    const annotation = node.kind === 'FunctionDef' ? node.returns : 'annotation' in node ? node.annotation : undefined;
    if (annotation || (node.kind === 'Name' && /^(?:exec|compile|annotations)$/.test(node.name))) isHarmless = false;
    return isHarmless;
  });
  // `pkg.annotations` may be a submodule.
  return isHarmless && !(module.location.isPackage && importFrom(engine, module, 'annotations'));
}

function inStyleOf({ engine, module }: File, wanted: NeededImport): NewImport {
  const { name } = wanted;
  if (wanted.module === 'typing')
    return { name, module: oldestVersionOf(engine) >= 309 ? homeOfStandard('typing', name) : 'typing' };
  const isRelative = module.file.module.statements.some(
    (each) => each.kind === 'ImportFrom' && each.module.leadingDots > 0,
  );
  if (!wanted.isForCheckers || !isRelative) return wanted;
  return {
    ...wanted,
    module: relativeName(module.name.split('.'), module.location.isPackage, wanted.module.split('.')),
  };
}

/** The declaration that an error is about. It is kept by name, since its code may move while the error stands. */

import type { NameSymbol } from '../binding/scope.js';
import type { Declared } from '../infer/context.js';
import type { Engine } from '../program/engine.js';
import { moduleAt } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Digest } from '../syntax/digest.js';
import type { ClassDef, FunctionDef, Span } from '../syntax/tree.js';
import { nameSpanOf } from './classes/checked-class.js';
import { statesType } from './classes/member-compatibility.js';
import type { Diagnostic } from './diagnostics.js';

/** Plain data, and the same in a copy of the project. */
export interface Link {
  readonly file: string;
  /** The classes and functions on the way, each with which of its name's declarations it is. */
  readonly holders: readonly (readonly [name: string, ordinal: number])[];
  readonly name: string | undefined;
}

export interface Related extends Link {
  /** Where it lay in the text with this digest, which spares parsing that text again. */
  readonly seen: Span & { readonly digest: Digest };
}

export interface RelatedPlace extends Span {
  readonly module: Module;
  readonly message: string;
}

export function linkTo({ holder, name }: Declared): Link | undefined {
  const holders: [string, number][] = [];
  const innermost = 'anchor' in holder ? holder : undefined;
  for (let handle = innermost; handle; handle = handle.parent) {
    if (handle.anchor.kind !== 'declaration') return undefined;
    holders.unshift([handle.name, handle.anchor.ordinal]);
  }
  return { file: ('anchor' in holder ? holder.module : holder).portablePath, holders, name };
}

export function relatedBy(engine: Engine, link: Link): Related | undefined {
  const module = moduleNamedBy(engine, link);
  const span = module && find(module, link);
  return span && { ...link, seen: { start: span.start, end: span.end, digest: module.digest } };
}

/** Where it lies now. Undefined if the diagnostic has none, or marks that very place. */
export function relatedPlaceOf(
  engine: Engine,
  from: Module,
  { related, start, end }: Diagnostic,
): RelatedPlace | undefined {
  const module = related && moduleNamedBy(engine, related);
  const span = module && (module.digest === related.seen.digest ? related.seen : find(module, related));
  if (!span || (module === from && span.start < end && start < span.end)) return undefined;
  return {
    module,
    start: span.start,
    end: span.end,
    message: `"${module.text.slice(span.start, span.end)}" is declared here`,
  };
}

function moduleNamedBy(engine: Engine, { file }: Link): Module | undefined {
  const path = engine.host.finder.portablePaths.read(file);
  const module = path === undefined ? undefined : moduleAt(engine, path);
  return module?.isVeiled ? undefined : module;
}

function find({ bound }: Module, { holders, name }: Link): Span | undefined {
  let holder: FunctionDef | ClassDef | undefined;
  const symbolNamed = (inner: string): NameSymbol | undefined =>
    (holder ? bound.scopeInside(holder) : bound.moduleScope).symbols.get(inner);
  for (const [step, ordinal] of holders) {
    const node = symbolNamed(step)?.declarations[ordinal]?.node;
    if (node?.kind !== 'FunctionDef' && node?.kind !== 'ClassDef') return undefined;
    holder = node;
  }
  if (!name) return holder?.name;
  const parameter =
    holder?.kind === 'FunctionDef' ? holder.parameters.find((each) => each.name.name === name) : undefined;
  if (parameter) return parameter.name;
  const symbol = symbolNamed(name) ?? (holder?.kind === 'ClassDef' ? bound.storedAttribute(holder, name) : undefined);
  const declaration = symbol?.declarations.find(statesType) ?? symbol?.declarations[0];
  return declaration ? nameSpanOf(declaration) : holder?.name;
}

/** Who calls this: the one search behind editors, the library, the command line and the agents' tools. */

import { callableOf } from '../../infer/calls/callable.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { step } from '../../program/query.js';
import { declared, type Referent } from '../../program/referent.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import type { Call, Expression, Identifier, Name, Node, Span } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { isMarked } from '../marks.js';
import { findSymbolAt } from '../names.js';
import { referentsOf } from '../referents/lookup.js';
import { keyOf, type SymbolId } from '../symbol-id.js';
import { idOfSymbol, kindOfSymbol, type NamedSymbol, referentsOfNamed, valueOfSymbol } from '../symbols.js';
import { DOUBTFUL, isCalledByName, type Verdict, verdictOn } from './verdict.js';
export interface CallSite {
  /** Undefined where Python makes the call, as for `@decorator` and for reading a property. */
  readonly call: Call | undefined;
  readonly callee: Expression;
  /** Of the `save` in `store.save()`. */
  readonly span: Span;
  readonly verdict: Verdict;
}

/** Undefined if the symbol is nothing that can be called. */
export function callTargetOf(engine: Engine, symbol: NamedSymbol): SymbolId | undefined {
  const kind = kindOfSymbol(engine, symbol);
  const isDefinition = kind === 'function' || kind === 'method' || kind === 'class';
  if (!isDefinition && (kind === 'module' || !callableOf(engine, valueOfSymbol(engine, symbol)))) return undefined;
  return idOfSymbol(engine, symbol);
}

/** In source order. `named` looks only at callees that spell the target's name. */
export function callSitesIn(engine: Engine, module: Module, id: SymbolId, among: 'all' | 'named' = 'all'): CallSite[] {
  const name = id.names.at(-1)!;
  const found = findSymbolAt(engine, id);
  // The name may lead elsewhere: a fallback in `except ImportError:` loses to the import.
  const target = found && idOfSymbol(engine, found).key === id.key ? found : undefined;
  if (target && isCalledByName(engine, target) && !module.file.text.includes(name)) return [];
  const isProperty = target && referentsOfNamed(engine, target).some((each) => isMarked(engine, each, 'property'));

  const sites: CallSite[] = [];
  const consider = (callee: Expression, call?: Call): void => {
    step(engine);
    const named = nameNodeIn(callee, name);
    if (!named && among === 'named') return;
    const byTypes = target && verdictOn(engine, module, callee, target);
    const isMeant = named && (!byTypes || byTypes.isRemote) && mayMean(engine, module, named, id);
    const verdict = isMeant ? DOUBTFUL : byTypes;
    if (verdict) sites.push({ call, callee, span: calledSpanOf(callee), verdict });
  };
  walk(module.file.module, (node) => {
    if (node.kind === 'Call') consider(node.callee, node);
    else if (node.kind === 'FunctionDef' || node.kind === 'ClassDef') {
      for (const decorator of node.decorators) if (decorator.kind !== 'Call') consider(decorator);
    } else if (isProperty && node.kind === 'Attribute' && node.member.name === name && !isCallee(node)) consider(node);
  });
  return sites.sort((a, b) => a.span.start - b.span.start);
}

/** The function or the class whose code holds a node, or else its module. */
export function callerOf(module: Module, node: Node): Referent {
  let holder = enclosingBody(node);
  while (holder?.kind === 'Lambda') holder = enclosingBody(holder);
  const declaration = holder && module.bound.declarationAt(holder);
  return declaration ? declared(module, declaration) : { kind: 'module', module };
}

function nameNodeIn(callee: Expression, name: string): Name | Identifier | undefined {
  const node = callee.kind === 'Attribute' ? callee.member : callee;
  return (node.kind === 'Name' || node.kind === 'Identifier') && node.name === name ? node : undefined;
}

/** Names still mean something where types say nothing, as in code for another platform. */
function mayMean(engine: Engine, module: Module, node: Name | Identifier, { key }: SymbolId): boolean {
  return referentsOf(engine, module, node).some((referent) => keyOf(engine, referent) === key);
}

function isCallee(node: Expression): boolean {
  return node.parent?.kind === 'Call' && node.parent.callee === node;
}

function calledSpanOf(callee: Expression): Span {
  if (callee.kind === 'Subscript') return calledSpanOf(callee.value);
  return callee.kind === 'Attribute' ? callee.member : callee;
}

/** The signatures of the call around a cursor, with the overload and the parameter that are being filled in. */

import { callableOf, calledSignaturesOf, computedTypeOf, isAssignable } from '../infer/answers.js';
import { likelyReferentsOf, likelyTypeOf } from '../inspect/observed.js';
import { referentsOf } from '../inspect/referents/lookup.js';
import { referentOfHandle } from '../inspect/referents/referent.js';
import { hiddenSignatureOf, parametersOf } from '../inspect/signatures.js';
import type { Engine } from '../program/engine.js';
import type { Referent } from '../program/referent.js';
import type { Argument, Call, Identifier, Name, Span } from '../syntax/tree.js';
import { isGradual, signaturesOf } from '../types/predicates.js';
import { isPositional, type Parameter } from '../types/signature.js';
import { rewrite } from '../types/substitute.js';
import { Contains, type FunctionType } from '../types/type.js';
import { membersOf } from '../types/union.js';
import { type Slot, slotAt } from './cursor.js';
import { type Documentation, documentationOf, parameterDocumentation } from './documentation.js';
import type { File } from './file.js';
import { piecesOf, returnTextOf } from './signature-text.js';

export interface SignatureHelp {
  readonly signatures: readonly Signature[];
  readonly active: number;
}

export interface Signature {
  readonly label: string;
  readonly documentation: Documentation;
  /** Their spans are within the label. */
  readonly parameters: readonly (Span & { readonly documentation: string | undefined })[];
  /** Undefined when no parameter takes the argument at the cursor. */
  readonly activeParameter: number | undefined;
}

export function signatureHelpAt(file: File, offset: number): SignatureHelp | undefined {
  const slot = slotAt(file.module.file, offset);
  const overloads = slot ? overloadsOf(file, slot.call) : [];
  if (!slot || overloads.length === 0) return undefined;
  const name = calleeNameOf(slot.call);
  const named = name ? likelyReferentsOf(file.engine, file.module, name) : [];
  return {
    signatures: overloads.map((fn) => signatureFor(file, slot, fn, name?.name ?? '', named)),
    active: activeAmong(file, slot, overloads),
  };
}

/** Every signature that a call might go to. */
export function overloadsOf({ engine, module }: File, call: Call): FunctionType[] {
  const callee = likelyTypeOf(engine, module, call.callee);
  const name = calleeNameOf(call);
  const hidden = callee && name && hiddenSignatureOf(engine, callee, referentsOf(engine, module, name));
  if (hidden) return [hidden];
  const callables = (callee ? membersOf(callee) : []).flatMap(
    (type) => (!isGradual(type) && callableOf(engine, type)) || [],
  );
  return [...new Set(callables.flatMap(signaturesOf))];
}

/** Whether the arguments before the cursor suit a signature, and leave room for one more. */
export function admits(file: File, slot: Slot, fn: FunctionType): boolean {
  const { engine, module } = file;
  const parameters = parametersOf(engine, fn);
  const suits = (argument: Argument, index: number): boolean => {
    if (argument.star) return true;
    const parameter = parameterFor(parameters, slot.before.slice(0, index), argument);
    if (!parameter) return false;
    if (!parameter.isDeclared || parameter.isUnpacked) return true;
    // Solving type variables is left to the finished call.
    const wanted = rewrite(engine, parameter.type, Contains.TypeVar, (leaf) =>
      leaf.kind === 'typeVar' ? engine.types.unknown : undefined,
    );
    const type = computedTypeOf(engine, module, argument.value);
    return !type || isAssignable(engine, type, wanted);
  };
  const needsRoom = slot.before.length > 0 || slot.current !== undefined;
  return slot.before.every(suits) && (!needsRoom || parameterAt(engine, slot, fn) !== undefined);
}

export function parameterAt(engine: Engine, { before, current }: Slot, fn: FunctionType): Parameter | undefined {
  const parameters = parametersOf(engine, fn);
  const taken = parameterFor(parameters, before, current);
  const mayBecomeKeyword = !current || (!current.name && !current.star && current.value.kind === 'Name');
  if (taken || !mayBecomeKeyword) return taken;
  const begun = current?.value.kind === 'Name' ? current.value.name : '';
  const open = openKeywordsOf(parameters, before);
  return open.find(({ name }) => name.startsWith(begun)) ?? parameters.find(({ form }) => form === 'keywords');
}

/** The parameters that `args` leave to be given by name. */
export function openKeywordsOf(parameters: readonly Parameter[], args: readonly Argument[]): Parameter[] {
  const filled = new Set(args.map((argument, index) => parameterFor(parameters, args.slice(0, index), argument)));
  return parameters.filter((each) => takesKeyword(each) && !filled.has(each));
}

/** The parameter that takes the argument which follows `before`. */
export function parameterFor(
  parameters: readonly Parameter[],
  before: readonly Argument[],
  argument: Argument | undefined,
): Parameter | undefined {
  const ofForm = (wanted: Parameter['form']): Parameter | undefined => parameters.find(({ form }) => form === wanted);
  const name = argument?.name?.name;
  if (name) return parameters.find((each) => each.name === name && takesKeyword(each)) ?? ofForm('keywords');
  if (argument?.star === '**') return ofForm('keywords');
  if (before.some((earlier) => earlier.name)) return undefined;
  const isCounted = !argument?.star && !before.some(({ star }) => star);
  return (isCounted ? parameters.filter(isPositional)[before.length] : undefined) ?? ofForm('variadic');
}

function calleeNameOf({ callee }: Call): Name | Identifier | undefined {
  return callee.kind === 'Name' ? callee : callee.kind === 'Attribute' ? callee.member : undefined;
}

function takesKeyword({ form }: Parameter): boolean {
  return form === 'standard' || form === 'keywordOnly';
}

function activeAmong(file: File, slot: Slot, overloads: readonly FunctionType[]): number {
  const { engine, module } = file;
  if (overloads.length === 1) return 0;
  const called = module.bound.isRuledOut(slot.call) ? [] : calledSignaturesOf(engine, module, slot.call);
  const isCalled = ({ of }: FunctionType): boolean => called.some((fn) => fn.of.declaration === of.declaration);
  const hasRoom = (fn: FunctionType): boolean => parameterAt(engine, slot, fn) !== undefined;
  const admitted = overloads.filter((fn) => admits(file, slot, fn));
  const chosen =
    admitted.find((fn) => isCalled(fn) && hasRoom(fn)) ?? admitted.find(hasRoom) ?? overloads.find(hasRoom);
  return chosen ? overloads.indexOf(chosen) : 0;
}

function signatureFor(file: File, slot: Slot, fn: FunctionType, name: string, named: readonly Referent[]): Signature {
  const { engine } = file;
  const own = fn.of.declaration && referentOfHandle(engine, fn.of.declaration);
  const [ofFunction, ofName] = [own && documentationOf(file, [own]), documentationOf(file, named)];
  const isConstructor = named.some((each) => each.kind === 'declaration' && each.declaration.kind === 'class');
  const docstrings = [ofFunction, ofName].filter((each) => typeof each === 'string');
  const documentationFor = ({ name: parameter }: Parameter): string | undefined =>
    docstrings.map((docstring) => parameterDocumentation(docstring, parameter)).find(Boolean);

  const active = parameterAt(engine, slot, fn);
  const parameters: Signature['parameters'][number][] = [];
  let activeParameter: number | undefined;
  let label = `${name}(`;
  for (const [index, { text, parameter }] of piecesOf(engine, fn).entries()) {
    if (index > 0) label += ', ';
    const isActive = parameter && (parameter === active || (parameter.name !== '' && parameter.name === active?.name));
    if (isActive) activeParameter = parameters.length;
    if (parameter)
      parameters.push({
        start: label.length,
        end: label.length + text.length,
        documentation: documentationFor(parameter),
      });
    label += text;
  }
  const documentation = isConstructor ? (ofName ?? ofFunction) : (ofFunction ?? ofName);
  return { label: `${label})${returnTextOf(engine, fn)}`, documentation, parameters, activeParameter };
}

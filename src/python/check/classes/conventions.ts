/** Rules about valid classes that a project may choose to hold itself to. None is on in standard mode. */

import type { NameSymbol } from '../../binding/scope.js';
import { isMangled } from '../../binding/scope.js';
import { constructorOf, takesAnything } from '../../infer/calls/constructor-signatures.js';
import { isFinalClass } from '../../infer/classes/header.js';
import { findMember, memberTypeOf, writtenMemberOf } from '../../infer/classes/members.js';
import { report } from '../../infer/context.js';
import { returnTypeOf } from '../../infer/declarations/returns.js';
import { printType } from '../../infer/print.js';
import { isAssignable } from '../../infer/relations/assignable.js';
import { dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import { nodeOf } from '../../program/handles.js';
import type { FunctionDef } from '../../syntax/tree.js';
import { has } from '../../syntax/walk.js';
import { classObject, functionOf } from '../../types/construct.js';
import { isEnabled } from '../checker.js';
import { erased } from '../erasure.js';
import {
  bodySymbolsOf,
  type CheckedClass,
  CONSTRUCTORS,
  findDecorator,
  methodNodesOf,
  nameSpanOf,
  storedSymbolsOf,
} from './checked-class.js';

export function checkConventions(checked: CheckedClass): void {
  const { cx, module } = checked;

  if (isEnabled(cx, 'reportImplicitOverride')) checkOverridesAreMarked(checked);
  if (isEnabled(cx, 'reportPropertyTypeMismatch')) checkPropertyTypes(checked);
  if (isEnabled(cx, 'reportInconsistentConstructor')) checkConstructorsAgree(checked);
  if (module.isStub) return;
  if (isEnabled(cx, 'reportMissingSuperCall')) checkSuperCalls(checked);
  if (isEnabled(cx, 'reportUninitializedInstanceVariable')) checkInitialization(checked);
}

function checkOverridesAreMarked(checked: CheckedClass): void {
  const { cx, engine, module, cls } = checked;
  for (const [name, symbol] of bodySymbolsOf(checked)) {
    const methods = methodNodesOf(symbol);
    if (methods.length === 0 || CONSTRUCTORS.has(name) || isMangled(name)) continue;
    const base = findMember(engine, cls, name, { after: cls });
    if (!base || methods.some((method) => findDecorator(engine, module, method, 'typing.override'))) continue;
    const message = `"${name}" overrides ${base.owner.name}.${name} without @override`;
    report(cx, 'reportImplicitOverride', methods.at(-1)!.name, message);
  }
}

function checkPropertyTypes(checked: CheckedClass): void {
  const { cx, engine, cls, instance } = checked;
  for (const name of bodySymbolsOf(checked).keys()) {
    const member = writtenMemberOf(engine, cls, name);
    const type = member?.isMethod ? memberTypeOf(engine, member, instance) : undefined;
    const [getter, setter] = type?.kind === 'property' ? type.args : [];
    if (getter?.kind !== 'function' || setter?.kind !== 'function' || !setter.of.declaration) continue;

    const [given, read] = [setter.of.parameters[1]?.type, returnTypeOf(engine, getter)];
    const method = nodeOf(engine, setter.of.declaration);
    const annotation = method?.kind === 'FunctionDef' ? method.parameters[1]?.annotation : undefined;
    if (!given || !annotation || setter.of.declaration.parent !== cls || isAssignable(engine, given, read)) continue;
    const message = `The setter takes "${printType(engine, given)}", but the getter gives "${printType(engine, read)}"`;
    report(cx, 'reportPropertyTypeMismatch', annotation, message);
  }
}

/** Python passes the same arguments to both. */
function checkConstructorsAgree(checked: CheckedClass): void {
  const { cx, engine, cls, instance } = checked;
  const symbols = bodySymbolsOf(checked);
  const own = methodNodesOf(symbols.get('__init__')).at(-1) ?? methodNodesOf(symbols.get('__new__')).at(-1);
  if (!own) return;
  const { allocator, initializer } = constructorOf(engine, classObject(engine, instance, 'exact'), instance);
  if (
    allocator?.kind !== 'function' ||
    initializer?.kind !== 'function' ||
    takesAnything(allocator) ||
    takesAnything(initializer)
  )
    return;
  // Python does not call `__init__` on what is no instance of the class.
  if (!isAssignable(engine, returnTypeOf(engine, allocator), instance)) return;
  const [first, second] = [allocator, initializer].map(({ of }) =>
    erased(engine, functionOf(engine, { ...of, returnType: engine.types.any })),
  );
  if (isAssignable(engine, first!, second!) && isAssignable(engine, second!, first!)) return;
  const message = `The constructors of ${cls.name} disagree: __new__ is "${printType(engine, allocator)}", and __init__ is "${printType(engine, initializer)}"`;
  report(cx, 'reportInconsistentConstructor', own.name, message);
}

const COOPERATIVE_METHODS = ['__init__', '__init_subclass__', '__enter__', '__exit__'];

function checkSuperCalls(checked: CheckedClass): void {
  const { cx, engine, cls } = checked;
  for (const name of COOPERATIVE_METHODS) {
    const method = methodNodesOf(bodySymbolsOf(checked).get(name)).at(-1);
    const base = method && findMember(engine, cls, name, { after: cls });
    if (!base) continue;
    cx.module.units.readBody(method);
    if (mentionsMember(method, name)) continue;
    // A subclass may put another class between this one and `object`, unless there can be no subclass.
    if (base.owner.standardName === 'builtins.object' && isFinalClass(engine, cls)) continue;
    report(cx, 'reportMissingSuperCall', method.name, `${name} does not call the ${name} that it inherits`);
  }
}

function mentionsMember(method: FunctionDef, name: string): boolean {
  return has(method, (node) => node.kind === 'Attribute' && node.member.name === name);
}

function checkInitialization(checked: CheckedClass): void {
  const { cx, engine, cls, header } = checked;
  const isAbstract = header.bases.some(({ of }) => of.standardName === 'abc.ABC') && !isFinalClass(engine, cls);
  if (header.isProtocol || header.isNamedTuple || header.hasUnknownBase || isAbstract) return;

  const isDataclass = dataclassOptionsOf(engine, cls) !== undefined;
  const symbols = [...storedSymbolsOf(checked), ...bodySymbolsOf(checked).values()];
  for (const [name, { declarations }] of new Map(symbols.map((symbol) => [symbol.name, symbol]))) {
    const member = writtenMemberOf(engine, cls, name);
    if (!member?.isVariable || member.hasClassValue || member.isClassVar || (isDataclass && member.symbol)) continue;
    if (isStoredByConstructor(member.stored) || findMember(engine, cls, name, { after: cls })) continue;
    const message = `"${name}" gets no value in the class body or in __init__`;
    report(cx, 'reportUninitializedInstanceVariable', nameSpanOf(declarations[0]!), message);
  }
}

function isStoredByConstructor(stored: NameSymbol | undefined): boolean {
  const holders = stored?.declarations.map(({ scope }) => scope.node) ?? [];
  return holders.some((holder) => holder.kind === 'FunctionDef' && CONSTRUCTORS.has(holder.name.name));
}

/** Attributes that exist, but may not be used as they are. */

import { annotationOf } from '../infer/annotations/annotation.js';
import { typeParametersOf } from '../infer/annotations/type-variables.js';
import { tryCall } from '../infer/calls/call.js';
import { readSpecialMember } from '../infer/classes/access.js';
import { classOfValue, hasDescriptorMethod } from '../infer/classes/descriptors.js';
import { nominalInstanceOf } from '../infer/classes/generics.js';
import { headerOf } from '../infer/classes/header.js';
import { findMember, genericTypeOf, memberTypeOf } from '../infer/classes/members.js';
import { report } from '../infer/context.js';
import { signatureOf } from '../infer/declarations/function.js';
import { isMarkingDecorator } from '../infer/declarations/traits.js';
import { dunderAllOf, isPrivateImport } from '../infer/names/lookup.js';
import { resolveReference } from '../infer/names/resolve.js';
import { noneType } from '../infer/standard.js';
import { moduleOf, nodeOf } from '../program/handles.js';
import { importFrom } from '../program/imports.js';
import type { Module } from '../program/module.js';
import { classOfMethod, enclosingFunction } from '../syntax/enclosing.js';
import type { AnnotatedAssign, Attribute, Identifier } from '../syntax/tree.js';
import { hasTrait, Trait } from '../types/signature.js';
import { typeVariablesIn } from '../types/substitute.js';
import type { ClassType, FunctionType, Type } from '../types/type.js';
import { type Checker, quoted, reject, typeOf } from './checker.js';
import { checkExported } from './imports.js';
import { checkPrivateMember, checkPrivateName } from './privacy.js';
import { checkSubmoduleLoaded } from './submodules.js';

export function checkAttribute(cx: Checker, node: Attribute, type: Type): void {
  const receiver = typeOf(cx, node.value);
  if (receiver.kind === 'module') {
    checkOffered(cx, moduleOf(receiver.of), node.member);
    checkExported(cx, moduleOf(receiver.of), node.member, node.member);
    checkPrivateName(cx, moduleOf(receiver.of), node.member);
    checkSubmoduleLoaded(cx, moduleOf(receiver.of), node);
    return;
  }
  if (receiver.kind === 'class') checkNotErased(cx, node, receiver);
  if (type.kind === 'unknown') checkDescriptorRuns(cx, node, receiver);
  if (type.kind === 'function' && hasTrait(type.of, Trait.Overbound)) checkTakesReceiver(cx, node, type);
  checkPrivateMember(cx, receiver, node.member);
}

/** A decorator, or a base that cannot be seen, may make the function something else than a method. */
function checkTakesReceiver(cx: Checker, { member }: Attribute, { of: { declaration } }: FunctionType): void {
  const { engine } = cx;
  const method = declaration && nodeOf(engine, declaration);
  if (method?.kind !== 'FunctionDef' || !classOfMethod(method)) return;
  const isPlain = method.decorators.every((each) => isMarkingDecorator(engine, moduleOf(declaration!), each));
  if (isPlain && !headerOf(engine, declaration!.parent!).hasUnknownBase)
    report(cx, 'reportAttributeAccessIssue', member, `"${member.name}" has no parameter to take its receiver`, () => ({
      holder: declaration!,
    }));
}

/** A read that runs a descriptor's `__get__` is a call like any other. */
function checkDescriptorRuns(cx: Checker, node: Attribute, receiver: Type): void {
  const { engine } = cx;
  const isOnClass = receiver.kind === 'class';
  const self = isOnClass ? receiver.of : receiver;
  const instance = self.kind === 'instance' || self.kind === 'typeVar' ? nominalInstanceOf(engine, self) : undefined;
  const member = instance && findMember(engine, instance.of, node.member.name);
  if (!member || member.stored || member.onClass || cx.module.bound.declarationAt(node)) return;
  const held = memberTypeOf(engine, member, instance!);
  const getter = hasDescriptorMethod(engine, held, '__get__') && readSpecialMember(engine, held, '__get__');
  const args = isOnClass ? [noneType(engine), receiver] : [receiver, classOfValue(engine, receiver)];
  if (getter && !tryCall(engine, getter, args))
    report(
      cx,
      'reportAttributeAccessIssue',
      node.member,
      `The "__get__" of ${quoted(cx, held)} cannot be called with ${args.map((each) => quoted(cx, each)).join(' and ')}`,
    );
}

/** Only a name, or an attribute of `self`, can be given a type; and that of an attribute must outlive the call. */
export function checkAnnotatedTarget(cx: Checker, { target, annotation }: AnnotatedAssign): void {
  if (target.kind === 'Name') return;
  let method = enclosingFunction(target);
  while (method && !classOfMethod(method)) method = enclosingFunction(method);
  // `self = super().__new__(cls)` is as good as a parameter.
  const isOwn =
    target.kind === 'Attribute' &&
    target.value.kind === 'Name' &&
    method &&
    [method.parameters[0]?.name.name, 'self'].includes(target.value.name);
  if (!isOwn) {
    report(cx, 'reportInvalidTypeForm', annotation, 'Only a name or an attribute of "self" can be annotated');
    return;
  }
  const own = signatureOf(cx.engine, cx.module, method!).of.typeParameters;
  const variable = typeVariablesIn(cx.engine, annotationOf(cx.engine, cx.module, annotation).type).find((each) =>
    own.includes(each),
  );
  if (variable)
    reject(cx, annotation, `${variable.of.name} belongs to this method, so an attribute cannot depend on it`);
}

/** The `os.Any` of an annotation. */
export function checkAttributeInType(cx: Checker, { value, member }: Attribute): void {
  const owner = resolveReference(cx.engine, cx.module, value);
  if (owner.kind === 'module') checkOffered(cx, owner.module, member);
}

/** What a stub imports for its own use is not there at run time. */
function checkOffered(cx: Checker, source: Module, member: Identifier): void {
  const symbol = source.isStub ? source.bound.moduleScope.symbols.get(member.name) : undefined;
  if (!symbol || !isPrivateImport(source, symbol) || dunderAllOf(cx.engine, source)?.has(member.name)) return;
  if (importFrom(cx.engine, source, member.name) || source.bound.moduleScope.symbols.has('__getattr__')) return;
  report(
    cx,
    'reportAttributeAccessIssue',
    member,
    `The module "${source.name}" has no attribute "${member.name}": its stub only imports it`,
  );
}

/** `Node[int]` and `Node[str]` are one object at run time, so `label: T` has no one type on it. */
function checkNotErased(cx: Checker, { member: at }: Attribute, { of: instance, detail }: ClassType): void {
  const { engine } = cx;
  const { name } = at;
  if (instance.kind !== 'instance' || detail === 'orSubclass' || instance.args.length === 0) return;
  const member = findMember(engine, instance.of, name, { onClass: true });
  if (
    !member?.isVariable ||
    !member.isDeclared ||
    member.isClassVar ||
    member.hasClassValue ||
    member.owner !== instance.of
  )
    return;
  const parameters = typeParametersOf(engine, instance.of);
  const variable = typeVariablesIn(engine, genericTypeOf(engine, member)).find((each) => parameters.includes(each));
  if (variable)
    report(
      cx,
      'reportGeneralTypeIssues',
      at,
      `The type of "${name}" depends on ${variable.of.name}, so it must be reached through an instance`,
    );
}

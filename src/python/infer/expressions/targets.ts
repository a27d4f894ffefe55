/** The targets of assignments and of `del`: notes the types of their parts, and reports what may not be stored. */

import { handleOfNode } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Rule } from '../../rules.js';
import { classOfMethod, enclosingFunction } from '../../syntax/enclosing.js';
import type { Attribute, Expression, Name, Subscript } from '../../syntax/tree.js';
import { isGradual, isNone } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { callWith } from '../calls/call.js';
import { readMember, readSpecialMember } from '../classes/access.js';
import { hasDescriptorMethod } from '../classes/descriptors.js';
import { nominalInstanceOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { findMember, genericTypeOf, type Member, memberTypeOf } from '../classes/members.js';
import { type Store, storeOf } from '../classes/stores.js';
import type { Declared, Problem } from '../context.js';
import { accountableFor, adopt, branchOf, type Context, noteType, report } from '../context.js';
import { assignedTypeOf, deliveryOf, isTargetList } from '../declarations/assigned-values.js';
import {
  declaredTypeOfTarget,
  definedTypeOf,
  inheritedTypeOfName,
  typeAfterAssignment,
} from '../declarations/assignment.js';
import { printType } from '../print.js';
import { isAssignable } from '../relations/assignable.js';
import { fitsOneConstraint } from '../relations/constrained-branches.js';
import { explainMismatch } from '../relations/explain.js';
import { missingMember } from './attributes.js';
import { entryAtFault, explainDisplay } from './display-faults.js';
import { infer } from './expression.js';
import { accessItem } from './subscripts.js';

/** `whole` is a complete target, such as `a, (b.c, *d)`. */
export function checkTarget(cx: Context, whole: Expression): Type {
  const { engine, frame } = cx;
  const { parent } = whole;
  if (parent?.kind === 'AnnotatedAssign' && !parent.value) {
    if (whole.kind === 'Attribute' || whole.kind === 'Subscript') infer(cx, whole.value);
    return noteType(cx, whole, declaredTypeOfTarget(engine, frame, whole) ?? engine.types.unknown);
  }
  adopt(cx, { notes: deliveryOf(engine, frame, whole).notes.filter((note) => note.kind === 'problem') });
  return checkPart(cx, whole);
}

export function checkDeletion(cx: Context, target: Expression): Type {
  const { engine } = cx;
  if (isTargetList(target)) for (const element of target.elements) checkDeletion(cx, element);
  else if (target.kind === 'Subscript') {
    const [base, index] = [infer(cx, target.value), infer(cx, target.index)];
    for (const member of membersOf(base)) accessItem(cx, target, member, index, 'delete');
  } else if (target.kind === 'Attribute') {
    for (const receiver of membersOf(infer(cx, target.value))) checkAttributeDeletion(cx, target, receiver);
  } else return infer(cx, target);
  return engine.types.unknown;
}

/** Reports at `node` if a value does not fit what is declared. */
function checkFits(
  cx: Context,
  rule: Rule,
  node: Expression,
  value: Type,
  declared: Type,
  what: string,
  place?: Problem['declared'],
): void {
  const { engine } = cx;
  if (isAssignable(engine, value, declared) || fitsOneConstraint(engine, cx.frame, node, value, declared)) return;
  report(
    cx,
    rule,
    entryAtFault(cx, node, declared) ?? node,
    () => {
      const cause = explainDisplay(cx, node, declared) ?? explainMismatch(engine, value, declared);
      return `${what} "${printType(engine, declared)}", not "${printType(engine, value)}"${cause ? `: ${cause}` : ''}`;
    },
    place,
  );
}

function checkPart(cx: Context, target: Expression): Type {
  const { engine, frame } = cx;
  const value = assignedTypeOf(engine, frame, target);
  if (isTargetList(target)) for (const element of target.elements) checkPart(cx, element);
  else if (target.kind === 'Starred') checkPart(cx, target.value);
  else if (target.kind === 'Name') checkName(cx, target, value);
  else if (target.kind === 'Attribute') checkAttribute(cx, target, value);
  else if (target.kind === 'Subscript') checkItem(cx, target, value);
  const isPlace = target.kind === 'Name' || target.kind === 'Attribute' || target.kind === 'Subscript';
  return noteType(cx, target, (isPlace && typeAfterAssignment(engine, frame, target)) || value);
}

/** Where a wrong value is best shown: the value itself, if it is written beside the target. */
function culpritOf(target: Expression): Expression {
  const { parent } = target;
  return (parent && /Assign$|^Walrus$/.test(parent.kind) && (parent as { value?: Expression }).value) || target;
}

export function checkName(cx: Context, target: Name, value: Type): void {
  const declared =
    declaredTypeOfTarget(cx.engine, cx.frame, target) ??
    definedTypeOf(cx.engine, cx.frame, target) ??
    inheritedTypeOfName(cx.engine, cx.frame.module, target);
  const culprit = culpritOf(target);
  const isPlaceholder = culprit.kind === 'Constant' && culprit.value === '...' && cx.frame.module.isStub;
  if (declared && !isPlaceholder)
    checkFits(cx, 'reportAssignmentType', culprit, value, declared, `"${target.name}" is declared as`, () =>
      declarationOfName(cx.frame.module, target),
    );
}

/** Undefined where it is the very statement that has the error. */
function declarationOfName(module: Module, target: Name): Declared | undefined {
  const node =
    target.parent?.kind === 'AnnotatedAssign' ? undefined : module.bound.lookUpFrom(target, target.name)?.scope.node;
  if (node?.kind === 'FunctionDef' || node?.kind === 'ClassDef')
    return { holder: handleOfNode(module, node), name: target.name };
  return node?.kind === 'Module' ? { holder: module, name: target.name } : undefined;
}

/** An augmented assignment has read its target already, and reported what is wrong with that. */
function inferOnce(cx: Context, target: Expression, part: Expression): Type {
  return infer(target.parent?.kind === 'AugmentedAssign' ? branchOf(cx) : cx, part);
}

function checkItem(cx: Context, target: Subscript, value: Type): void {
  const { engine } = cx;
  const [base, index] = [inferOnce(cx, target, target.value), inferOnce(cx, target, target.index)];
  for (const receiver of membersOf(base)) {
    const accepted = accessItem(accountableFor(cx, base), target, receiver, index, 'write', value);
    const instance = accepted && nominalInstanceOf(engine, receiver);
    if (instance && headerOf(engine, instance.of).isTypedDict)
      checkFits(cx, 'reportGeneralTypeIssues', target, value, accepted, 'The item is declared as');
  }
}

function checkAttribute(outer: Context, target: Attribute, value: Type): void {
  const { engine } = outer;
  const { name } = target.member;
  const whole = inferOnce(outer, target, target.value);
  const cx = accountableFor(outer, whole);
  for (const receiver of name ? membersOf(whole) : []) {
    const store = storeOf(engine, receiver, name);
    const refusal = refusalOf(cx, target, receiver, store);
    const place = (): Declared | undefined =>
      'member' in store && store.member ? { holder: store.member.owner, name } : undefined;
    if (refusal) report(cx, 'reportAttributeAccessIssue', target.member, `"${name}" ${refusal}`, place);
    else if (store.kind === 'missing') {
      if (target.parent?.kind !== 'AugmentedAssign') missingMember(cx, target, receiver, whole);
    } else if (store.kind === 'intercepted' && store.setter) {
      callWith(
        cx,
        store.setter,
        [
          { star: '', type: receiver },
          { star: '', type: value },
        ],
        target,
      );
    } else if (store.kind === 'plain' && !store.type) {
      const inferred = store.member && inferredBoundOf(cx, target, receiver, store.member);
      if (inferred)
        checkFits(
          accountableFor(cx, whole),
          'reportAttributeAccessIssue',
          culpritOf(target),
          value,
          inferred,
          `"${name}" is inferred to be`,
          place,
        );
    } else if (store.kind !== 'noSetter' && store.type) {
      checkFits(
        cx,
        'reportAttributeAccessIssue',
        culpritOf(target),
        value,
        store.type,
        `"${name}" is declared as`,
        place,
      );
    }
  }
}

/** What a class's own code stores in an attribute bounds what others may. `None` alone only keeps the place for them. */
function inferredBoundOf(
  { engine, frame }: Context,
  target: Attribute,
  receiver: Type,
  member: Member,
): Type | undefined {
  const instance = nominalInstanceOf(engine, receiver.kind === 'class' ? receiver.of : receiver);
  const method = enclosingFunction(target);
  const isOwn =
    method &&
    classOfMethod(method) &&
    target.value.kind === 'Name' &&
    target.value.name === method.parameters[0]?.name.name;
  if (isOwn || !instance || !member.isVariable || frame.invocation) return undefined;
  const inferred = memberTypeOf(engine, member, instance);
  const isPlain = (part: Type): boolean =>
    part.kind === 'instance' && (member.isInstanceOnly || !hasDescriptorMethod(engine, part, '__get__'));
  return !isNone(inferred) && membersOf(inferred).every(isPlain) ? inferred : undefined;
}

function refusalOf(cx: Context, target: Attribute, receiver: Type, store: Store): string | undefined {
  if (store.kind === 'noSetter') return 'is a property with no setter';
  if (store.kind === 'missing') return undefined;
  if (store.kind === 'plain' && store.isFinal) return 'is final';
  const { member } = store;
  if (member?.isReadOnly && !isInitialisation(cx, target, member))
    return member.synthesized ? 'is read-only' : 'is final';
  if (member?.isMethod && isFinalMethod(genericTypeOf(cx.engine, member))) return 'is final';
  const isOnInstance = receiver.kind !== 'class' && store.kind === 'plain';
  return member?.isClassVar && isOnInstance && member.owner.standardName === undefined
    ? 'is a class variable, so it cannot be set on an instance'
    : undefined;
}

function isFinalMethod(type: Type): boolean {
  return type.kind === 'function' && hasTrait(type.of, Trait.Final);
}

/** A final attribute with no value in its class gets one in `__init__`. */
function isInitialisation({ frame }: Context, target: Attribute, member: Member): boolean {
  const method = enclosingFunction(target);
  const classNode = method && classOfMethod(method);
  if (!classNode || member.synthesized || member.hasClassValue || target.parent?.kind === 'AugmentedAssign')
    return false;
  return /^__(init|post_init|new)__$/.test(method.name.name) && handleOfNode(frame.module, classNode) === member.owner;
}

function checkAttributeDeletion(cx: Context, target: Attribute, receiver: Type): void {
  const { engine } = cx;
  const { name } = target.member;
  const instance = receiver.kind === 'class' || isGradual(receiver) ? undefined : nominalInstanceOf(engine, receiver);
  const member = instance && findMember(engine, instance.of, name);
  const held = member?.isMethod ? genericTypeOf(engine, member) : undefined;
  if (member?.isReadOnly || (held?.kind === 'property' && held.args[2].kind === 'never')) {
    report(cx, 'reportAttributeAccessIssue', target.member, `"${name}" cannot be deleted`);
  } else if (name && !readMember(engine, receiver, name) && storeOf(engine, receiver, name).kind === 'missing') {
    missingMember(cx, target, receiver);
  } else if (member?.hasClassValue) {
    const descriptor = memberTypeOf(engine, member, instance!);
    const deleter =
      hasDescriptorMethod(engine, descriptor, '__delete__') && readSpecialMember(engine, descriptor, '__delete__');
    if (deleter) callWith(cx, deleter, [{ star: '', type: receiver }], target);
  }
}

/** `value.member`, and `super()`. */

import type { Engine } from '../../program/engine.js';
import { handleOfNode } from '../../program/handles.js';
import { likelySpelling } from '../../spelling.js';
import { classOfMethod, enclosingBody, enclosingFunction } from '../../syntax/enclosing.js';
import type { Attribute, Call } from '../../syntax/tree.js';
import { classObject, selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { asSelf, isFunctionLike, isInstanceOf, isNone } from '../../types/predicates.js';
import { Trait } from '../../types/signature.js';
import { substitute, substitutionOf } from '../../types/substitute.js';
import type { Type } from '../../types/type.js';
import { Contains } from '../../types/type.js';
import { mapUnion } from '../../types/union.js';
import { readMember, readSuperMember } from '../classes/access.js';
import { nominalInstanceOf, valuesOfVariable } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import { accountableFor, type Context, report } from '../context.js';
import { typeInBodyOf } from '../declarations/function.js';
import { traitsOf } from '../declarations/traits.js';
import { isAttributePresent } from '../flow/attribute-presence.js';
import { narrowPlace } from '../flow/reference.js';
import { lexiconOfMembers } from '../names/visible.js';
import { printType } from '../print.js';
import { objectType } from '../standard.js';
import { isFieldDecorator } from '../synthesis/dataclass-fields.js';
import { infer, operandTypeOf } from './expression.js';

export function inferAttribute(cx: Context, node: Attribute, receiver: Type): Type {
  const { engine, frame } = cx;
  const { name } = node.member;
  if (name === '' || isFieldDecorator(engine, frame.module, node)) return engine.types.unknown;
  const { value } = node;
  if (
    value.kind === 'Call' &&
    value.callee.kind === 'Name' &&
    value.callee.name === 'super' &&
    isSuperCall(operandTypeOf(engine, frame, value.callee))
  ) {
    const view = superViewOf(cx, value);
    return view
      ? (readSuperMember(engine, view.cls, view.self, name) ??
          (view.host && readMember(engine, view.host, name)) ??
          missingMember(cx, node, receiver))
      : engine.types.unknown;
  }
  const type = mapUnion(engine, receiver, (member) => {
    const found = readMember(engine, member, name) ?? readMangled(engine, member, name);
    if (found) return member.detail === 'bare' ? withDefaultsBound(engine, node, member, found) : found;
    if (isAttributePresent(frame, node)) return isNone(member) ? undefined : engine.types.unknown;
    const unknown = missingMember(accountableFor(cx, receiver), node, member, receiver);
    return isNone(member) && member !== receiver ? undefined : unknown;
  });
  return narrowPlace(cx, node, type);
}

/** From outside, the `__code` of a class `Safe` goes by `_Safe__code`. */
function readMangled(engine: Engine, receiver: Type, name: string): Type | undefined {
  const [, owner, written] = /^_([^_].*?)(__.+)$/.exec(name) ?? [];
  const instance = written ? nominalInstanceOf(engine, receiver.kind === 'class' ? receiver.of : receiver) : undefined;
  const isMangled = instance && findMember(engine, instance.of, written!)?.owner.name.replace(/^_+/, '') === owner;
  return isMangled ? readMember(engine, receiver, written!) : undefined;
}

/** With `class Box[T = int]`, `Box.get` is a method of `Box[int]`. A call is left to solve `T`, and falls back on that. */
function withDefaultsBound(engine: Engine, node: Attribute, cls: Type, found: Type): Type {
  if (found.kind !== 'function' || cls.kind !== 'class' || cls.flags & (Contains.Unknown | Contains.Any)) return found;
  const { parent } = node;
  if (parent?.kind === 'Call' && parent.callee === node) return found;
  const method = readMember(engine, classObject(engine, cls.of, 'exact'), node.member.name) ?? found;
  const self = method.kind === 'function' ? method.of.typeParameters.find(asSelf) : undefined;
  return self ? substitute(engine, method, substitutionOf([self], [cls.of])) : method;
}

/** Reports that `receiver`, a member of the union `whole`, lacks an attribute. */
export function missingMember(cx: Context, { member }: Attribute, receiver: Type, whole: Type = receiver): Type {
  const { engine } = cx;
  if (isNone(receiver)) {
    report(
      cx,
      'reportOptionalMemberAccess',
      member,
      `The value ${whole === receiver ? 'is' : 'may be'} None, which has no attribute "${member.name}"`,
    );
    return engine.types.unknown;
  }
  const isFunction = isFunctionLike(receiver.kind === 'typeVar' ? valuesOfVariable(engine, receiver) : receiver);
  report(cx, isFunction ? 'reportFunctionMemberAccess' : 'reportAttributeAccessIssue', member, () => {
    if (receiver.kind === 'instance' && findMember(engine, receiver.of, member.name)?.isMethod)
      return `"${member.name}" cannot be used on "${printType(engine, receiver)}", which its first parameter does not accept`;
    const subject =
      receiver.kind === 'module'
        ? `The module "${receiver.of.name}"`
        : isFunction
          ? 'A function'
          : `"${printType(engine, receiver)}"`;
    return `${subject} has no attribute "${member.name}"${likelySpelling(member.name, lexiconOfMembers(engine, receiver))}`;
  });
  return engine.types.unknown;
}

export function isSuperCall(callee: Type): boolean {
  return callee.kind === 'class' && isInstanceOf(callee.of, 'builtins.super');
}

/** Its type is the ancestor that has the member being read, or else the first base. */
export function inferSuperCall(cx: Context, node: Call): Type {
  const { engine } = cx;
  for (const { value } of node.args) infer(cx, value);
  const view = superViewOf(cx, node);
  if (!view && node.args.length === 0)
    report(cx, 'reportGeneralTypeIssues', node, '"super()" needs arguments outside a method');
  const method = node.args.length === 0 ? enclosingFunction(node) : undefined;
  if (view && method && classOfMethod(method) && method.parameters.length === 0)
    report(cx, 'reportGeneralTypeIssues', node, '"super()" needs arguments in a method that has no parameters');
  if (!view) return engine.types.unknown;
  const { mro, bases, hasUnknownBase } = headerOf(engine, view.cls);
  const name = node.parent?.kind === 'Attribute' ? node.parent.member.name : undefined;
  const owner = name ? findMember(engine, view.cls, name, { after: view.cls })?.owner : undefined;
  if (hasUnknownBase && (!owner || owner.standardName === 'builtins.object')) return engine.types.unknown;
  const ancestor = mro.find(({ of }) => of === owner) ?? bases[0] ?? objectType(engine);
  return view.self.kind === 'class' ? classObject(engine, ancestor) : ancestor;
}

interface SuperView {
  readonly cls: Handle;
  readonly self: Type;
  /** The protocol with which a mixin's `self` says what the classes beside it have. */
  readonly host?: Type | undefined;
}

function superViewOf({ engine, frame }: Context, node: Call): SuperView | undefined {
  const [named, second] = node.args.map(({ value }) => operandTypeOf(engine, frame, value));
  if (named) {
    const instance = named.kind === 'class' ? nominalInstanceOf(engine, named.of) : undefined;
    return instance && { cls: instance.of, self: second && nominalInstanceOf(engine, second) ? second : instance };
  }
  let method = enclosingBody(node);
  while (method && (method.kind !== 'FunctionDef' || !classOfMethod(method))) method = enclosingBody(method);
  if (method?.kind !== 'FunctionDef') return undefined;
  const cls = handleOfNode(frame.module, classOfMethod(method)!);
  const first = method.parameters[0];
  const given = frame.invocation?.node === method ? frame.invocation.parameterTypes[0] : undefined;
  if (given?.kind === 'instance' && !first?.annotation && first?.form !== 'variadic') return { cls, self: given };
  const declared =
    first?.annotation && first.form !== 'variadic' ? typeInBodyOf(engine, frame.module.frame, first) : undefined;
  if (declared && (declared.kind === 'class' ? declared.of : declared).kind === 'typeVar')
    return { cls, self: declared };
  const isOnClass = traitsOf(engine, frame.module, method).traits & (Trait.ClassMethod | Trait.Static);
  const self = isOnClass ? classObject(engine, selfTypeOf(engine, cls)) : selfTypeOf(engine, cls);
  const isMixin = declared?.kind === 'instance' && declared.of !== cls && headerOf(engine, declared.of).isProtocol;
  return { cls, self, host: isMixin ? declared : undefined };
}

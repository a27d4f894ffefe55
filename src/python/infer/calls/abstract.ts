/** What cannot be called for want of an implementation: protocols, abstract classes and abstract methods. */

import type { NameSymbol } from '../../binding/scope.js';
import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Call, FunctionDef, Span, Statement } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { hasTrait, Trait } from '../../types/signature.js';
import type { FunctionType, InstanceType } from '../../types/type.js';
import { selfInstanceOf } from '../classes/generics.js';
import { headerOf, metaclassOf } from '../classes/header.js';
import { classScopeOf, findMember, ownMemberOf } from '../classes/members.js';
import { type Context, type Problem, report } from '../context.js';
import { traitsOf } from '../declarations/traits.js';
import { operandTypeOf } from '../expressions/expression.js';
import { standardNameOf } from '../names/resolve.js';
import { problemAt } from './site.js';

export function instantiationProblem(engine: Engine, { of: cls }: InstanceType, at: Span): Problem | undefined {
  if (headerOf(engine, cls).isProtocol) {
    return problemAt('reportAbstractUsage', at, `"${cls.name}" is a protocol, and cannot be instantiated`);
  }
  const names = abstractMemberNames(engine, cls);
  if (names.length === 0) return undefined;
  const listed = names
    .slice(0, NAMES_SHOWN)
    .map((name) => `"${name}"`)
    .join(', ');
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  return problemAt('reportAbstractUsage', at, `"${cls.name}" is abstract: it does not implement ${listed}${more}`);
}

const NAMES_SHOWN = 3;

/** `super().draw()` and `Shape.draw(self)` reach the very method that has no implementation. */
export function checkAbstractCall(cx: Context, { callee: access }: Call, method: FunctionType): void {
  const { engine, frame } = cx;
  const { declaration } = method.of;
  if (access.kind !== 'Attribute' || !declaration?.parent || moduleOf(declaration).isStub) return;
  const { value } = access;
  const isSuper = value.kind === 'Call' && value.callee.kind === 'Name' && value.callee.name === 'super';
  const { boundTo } = method.of;
  // A mixin's `super()` leads to whatever implements the protocol that its `self` names.
  const isOfHost = boundTo?.kind === 'instance' && headerOf(engine, boundTo.of).isProtocol;
  if (isSuper ? isOfHost : boundTo && boundTo.kind !== 'class') return;
  if (nodeOf(engine, declaration.parent)?.kind !== 'ClassDef') return;
  if (!hasTrait(method.of, Trait.Abstract) && !headerOf(engine, declaration.parent).isProtocol) return;
  const node = nodeOf(engine, declaration);
  if (node?.kind !== 'FunctionDef' || !hasEmptyBody(moduleOf(declaration), node)) return;
  const receiver = isSuper ? undefined : operandTypeOf(engine, frame, value);
  if (receiver && (receiver.kind !== 'class' || receiver.detail === 'orSubclass')) return;
  report(cx, 'reportAbstractUsage', access, `"${declaration.name}" is abstract, and has no implementation to call`);
}

/** The members that the class inherits or declares as abstract, and does not implement. */
export function abstractMemberNames(engine: Engine, cls: Handle): readonly string[] {
  return remember(engine, 'abstractMembers', selfInstanceOf(engine, cls), '', () => {
    const { mro, hasUnknownBase, isTypedDict, isNewType } = headerOf(engine, cls);
    if (hasUnknownBase || isTypedDict || isNewType || !checksAbstractness(engine, cls)) return [];
    const names: string[] = [];
    for (const { of: base } of mro) {
      for (const symbol of classScopeOf(engine, base)?.symbols.values() ?? []) {
        if (!isAbstract(engine, base, symbol) || findMember(engine, cls, symbol.name)?.owner !== base) continue;
        const isVariable = symbol.declarations[0]?.kind === 'variable';
        const isGivenLater =
          isVariable && mro.some(({ of: other }) => other !== base && provides(engine, other, symbol.name));
        if (!isGivenLater) names.push(symbol.name);
      }
    }
    return names;
  });
}

/** Only `ABCMeta` enforces abstractness, and every protocol has it. */
export function checksAbstractness(engine: Engine, cls: Handle): boolean {
  if (metaclassOf(engine, cls).kind !== 'instance') return false;
  return headerOf(engine, cls).mro.some(
    ({ of: ancestor }) => (ancestor !== cls && headerOf(engine, ancestor).isProtocol) || hasABCMeta(engine, ancestor),
  );
}

function hasABCMeta(engine: Engine, cls: Handle): boolean {
  const metaclass = metaclassOf(engine, cls);
  const isABCMeta = ({ of: base }: InstanceType): boolean => base.standardName === 'abc.ABCMeta';
  return metaclass.kind === 'instance' && headerOf(engine, metaclass.of).mro.some(isABCMeta);
}

/** A protocol that only repeats the annotation gives nothing. */
function provides(engine: Engine, cls: Handle, name: string): boolean {
  const member = ownMemberOf(engine, cls, name);
  return member !== undefined && (member.hasClassValue || !headerOf(engine, cls).isProtocol);
}

function isAbstract(engine: Engine, owner: Handle, { name, declarations }: NameSymbol): boolean {
  const module = moduleOf(owner);
  const isImplicit = !module.isStub && headerOf(engine, owner).isProtocol;
  const last = declarations.at(-1);
  if (last?.kind === 'variable') {
    const member = isImplicit ? ownMemberOf(engine, owner, name) : undefined;
    return member !== undefined && !member.hasClassValue && !member.stored && !member.synthesized;
  }
  if (last?.kind !== 'function') return false;
  // `@x.setter` adds to the property that the first definition made.
  const isAccessor = last.node.decorators.some(
    (one) => one.kind === 'Attribute' && one.value.kind === 'Name' && one.value.name === name,
  );
  const [first] = declarations;
  const node = isAccessor && first?.kind === 'function' ? first.node : last.node;
  const isMarked = node.decorators.some((one) => standardNameOf(engine, module, one)?.startsWith('abc.abstract'));
  const isOverload = traitsOf(engine, module, node).traits & Trait.Overload;
  return isMarked || (isImplicit && (isOverload !== 0 || hasEmptyBody(module, node)));
}

function hasEmptyBody({ units }: Module, node: FunctionDef): boolean {
  const { body } = node;
  units.readBody(node);
  return body.statements.every(isPlaceholder) && body.statements.some((statement) => !isDocstring(statement));
}

function isDocstring(statement: Statement): boolean {
  return statement.kind === 'ExpressionStatement' && statement.value.kind === 'String';
}

function isPlaceholder(statement: Statement): boolean {
  if (statement.kind === 'Raise') {
    const raised = statement.exception?.kind === 'Call' ? statement.exception.callee : statement.exception;
    return raised?.kind === 'Name' && raised.name === 'NotImplementedError';
  }
  const isEllipsis = statement.kind === 'ExpressionStatement' && statement.value.kind === 'Constant';
  return isEllipsis || isDocstring(statement);
}

/** attrs, where it differs from the dataclasses that its stubs liken it to. */

import { typeSpelledBy } from '../../infer/annotations/spelling.js';
import { callWith } from '../../infer/calls/call.js';
import { callArgumentsOf } from '../../infer/calls/site.js';
import { nominalInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { classScopeOf, findMember, memberTypeOf } from '../../infer/classes/members.js';
import type { Context } from '../../infer/context.js';
import { adopt, branchOf } from '../../infer/context.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { FinishedCall, Framework } from '../../infer/framework.js';
import { frameworkOf } from '../../infer/framework.js';
import { dataclassFieldsOf, ownFieldsOf } from '../../infer/synthesis/dataclass-fields.js';
import type { DataclassOptions } from '../../infer/synthesis/dataclass-options.js';
import { dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import { declarationCalled } from '../../infer/synthesis/factories.js';
import type { MemberMaker, MemberMakers } from '../../infer/synthesis/methods.js';
import { classVariable, readOnlyMember } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { callAround, keywordArgument, lastNameOf } from '../../syntax/idioms.js';
import type { Call, Expression } from '../../syntax/tree.js';
import { functionOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { asInstance, isGradual } from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import type { FunctionType, Type } from '../../types/type.js';
import { classHeldBy } from '../library.js';
import { attribute, makingOf, openMethod, optionalKeyword } from '../making.js';
import { classAround, keywordOf, locatedMember, spelledAs } from '../source.js';
import { factoryClass, factoryMembers } from './factory.js';
import { attrsFields, attrsOptions, hasAlias, hasComputedFields, isFrozenField, keywordFor } from './fields.js';

export const ATTRS: Framework = {
  packages: ['attr', 'attrs'],
  dataclasses: { options: attrsOptions, fields: attrsFields, fieldDecorators: ['default', 'validator'] },
  members(engine, cls) {
    // Its stub leaves out its constructor.
    if (cls.fullName === 'attr.Attribute')
      return new Map([
        ['__init__', () => openMethod(engine, cls, '__init__')],
        // It may also be a `Factory`, or `NOTHING`.
        ['default', () => attribute(engine, cls, 'default', engine.types.any)],
      ]);
    if (makingOf(cls)) return factoryMembers(engine, cls);
    return isMadeByAttrs(engine, cls) ? addedMembers(engine, cls, dataclassOptionsOf(engine, cls)!) : undefined;
  },
  spellings(engine, module, node) {
    const call = callAround(node);
    if (!call) return undefined;
    const typeOf = (part: Expression): Type => operandTypeOf(engine, module.frame, part);
    const copied =
      lastNameOf(call.callee) === 'evolve' && call.args[0]
        ? nominalInstanceOf(engine, typeOf(call.args[0].value))?.of
        : undefined;
    const cls =
      node.kind === 'String'
        ? keywordOf(node) === 'alias' && classAround(module, call)
        : (copied ?? classHeldBy(typeOf(call.callee)));
    if (!cls || !isMadeByAttrs(engine, cls) || !findMember(engine, cls, '__init__')?.synthesized) return undefined;
    const keyword = node.kind === 'String' ? node.value : node.name;
    const field = dataclassFieldsOf(engine, cls).find(({ parameterName }) => parameterName === keyword);
    return spelledAs(node, field && locatedMember(engine, field.owner, field.name));
  },
  derivedNames(engine, module, { name, node }, newName) {
    const cls = classAround(module, node);
    const field = cls && isMadeByAttrs(engine, cls) && ownFieldsOf(engine, cls).find((each) => each.name === name);
    if (!field || field.source.declaration.node !== node || hasAlias(field)) return [];
    const target = { module, symbol: field.source.symbol };
    return [{ name: keywordFor(name), newName: keywordFor(newName), target, isKeyword: true }];
  },
  signature: widenedSignature,
  overloaded: (engine, fn) => (declarationCalled(fn)?.name === 'Factory' ? factoryClass(engine, fn) : undefined),
  result(cx, call) {
    const called = declarationCalled(call.callee);
    if (called?.name === 'evolve') checkChanges(cx, call);
    if (called?.name === 'make_class') return cx.engine.types.any;
    const isField = called?.name === 'field' || called?.name === 'attrib';
    if (isField && !isTypedAsItsValue(call.node)) return cx.engine.types.any;
    // Its stub takes only a class for `type`, and not `Optional[str]`.
    const written = called?.name === 'attrib' && isGradual(call.type) && keywordArgument(call.node.args, 'type');
    return written ? typeSpelledBy(cx.engine, operandTypeOf(cx.engine, cx.frame, written)) : undefined;
  },
};

/**
 * The stubs give a field the type of its default. But a converter makes another of that, and outside a class's body it
 * is attrs' own object.
 */
function isTypedAsItsValue(call: Call): boolean {
  if (enclosingBody(call)?.kind !== 'ClassDef') return false;
  const has = (name: string): boolean => keywordArgument(call.args, name) !== undefined;
  return !has('converter') || !(has('default') || has('factory'));
}

/** The stubs have `type` take only a class, and a converter's `self` lack the fields that it is there for. */
function widenedSignature(engine: Engine, fn: FunctionType): FunctionType | undefined {
  const { declaration, name, parameters } = fn.of;
  const { any } = engine.types;
  const withAnyInstance = (each: Parameter): Parameter =>
    asInstance(each.type)?.of.name === 'AttrsInstance' ? { ...each, type: any } : each;
  const widened = (each: Parameter): Parameter => {
    if (name === 'field') return each.name === 'type' ? { ...each, type: any } : each;
    if (each.type.kind !== 'function') return each;
    return {
      ...each,
      type: functionOf(engine, { ...each.type.of, parameters: each.type.of.parameters.map(withAnyInstance) }),
    };
  };
  return name === 'field' || declaration?.parent?.name === 'Converter'
    ? functionOf(engine, { ...fn.of, parameters: parameters.map(widened) })
    : undefined;
}

function isMadeByAttrs(engine: Engine, cls: Handle): boolean {
  return frameworkOf(engine, dataclassOptionsOf(engine, cls)?.transformer) === ATTRS;
}

function addedMembers(engine: Engine, cls: Handle, options: DataclassOptions): MemberMakers {
  const makers = new Map<string, MemberMaker>();
  makers.set('__attrs_attrs__', () => classVariable(cls, '__attrs_attrs__', engine.types.any));

  if (!options.init || classScopeOf(engine, cls)?.symbols.has('__init__'))
    makers.set('__attrs_init__', () => openMethod(engine, cls, '__attrs_init__'));
  else if (headerOf(engine, cls).mro.some(({ of }) => hasComputedFields(engine, of)))
    makers.set('__init__', () => openMethod(engine, cls, '__init__'));
  for (const field of ownFieldsOf(engine, cls))
    if (options.frozen || isFrozenField(field)) makers.set(field.name, () => readOnlyMember(engine, cls, field.name));
  return makers;
}

/** `evolve(instance, **changes)` takes what the instance's class does. */
function checkChanges(cx: Context, { node, argumentTypes }: FinishedCall): void {
  const { engine } = cx;
  const instance = argumentTypes[0];
  if (instance?.kind !== 'instance' || node.args.some(({ star }) => star) || node.args[0]!.name) return;
  const { mro, hasUnknownBase } = headerOf(engine, instance.of);
  const owner = findMember(engine, instance.of, '__init__');
  if (hasUnknownBase || !owner?.synthesized || mro.some(({ of }) => hasComputedFields(engine, of))) return;
  const initializer = memberTypeOf(engine, owner, instance);
  if (initializer.kind !== 'function') return;
  const parameters = initializer.of.parameters.slice(1).map(({ name, type }) => optionalKeyword(engine, name, type));
  const changes = callArgumentsOf(node.args.slice(1));
  const trial = branchOf(cx);
  callWith(trial, functionOf(engine, { name: 'evolve', parameters, returnType: instance }), changes, node);
  adopt(cx, { notes: trial.notes.filter((note) => note.kind === 'problem') });
}

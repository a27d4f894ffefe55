/** A method's first parameter: `self` or `cls`. */

import { typeParametersOf, upperBoundOf } from '../infer/annotations/type-variables.js';
import { defaultInstanceOf, selfInstanceOf } from '../infer/classes/generics.js';
import { headerOf, isSubclass } from '../infer/classes/header.js';
import { report } from '../infer/context.js';
import { hasReceiver, isMarkingDecorator } from '../infer/declarations/traits.js';
import { standardNameOf } from '../infer/names/resolve.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { standardClass } from '../infer/standard.js';
import { handleOfNode } from '../program/handles.js';
import { classOfMethod } from '../syntax/enclosing.js';
import type { Expression, FunctionDef } from '../syntax/tree.js';
import { classObject } from '../types/construct.js';
import type { Handle } from '../types/handle.js';
import { isInstanceOf } from '../types/predicates.js';
import { hasTrait, isPositional, type Signature, Trait } from '../types/signature.js';
import { typeVariablesIn } from '../types/substitute.js';
import type { Type } from '../types/type.js';
import { type Checker, quoted, reject } from './checker.js';
import { erased } from './erasure.js';

export function checkReceiver(cx: Checker, node: FunctionDef, signature: Signature): void {
  const { engine, module } = cx;
  const classNode = classOfMethod(node);
  // Any other decorator may make the function something else than a method.
  const isPlain = classNode && node.decorators.every((each) => isMarkingDecorator(engine, module, each));
  if (!classNode || !(isPlain || isTypedGetter(cx, node))) return;
  // `enum` calls this as a static method.
  if (signature.name === '_generate_next_value_') return;
  const cls = handleOfNode(module, classNode);
  if (isPlain) checkName(cx, node, signature, cls);

  const [first] = signature.parameters;
  const annotation = node.parameters[0]?.annotation;
  if (!annotation || !first || !isPositional(first) || !hasReceiver(node, signature)) return;
  if (signature.name === '__init__') checkVariablesInSelf(cx, annotation, first.type, cls);
  if (!hasTrait(signature, Trait.Overload) && !acceptsOwnClass(cx, first.type, signature, cls))
    reject(cx, annotation, `"${first.name}" is declared as ${quoted(cx, first.type)}, which excludes its own class`);
}

function isTypedGetter({ engine, module }: Checker, { parameters, decorators }: FunctionDef): boolean {
  return (
    parameters[0]?.annotation !== undefined &&
    decorators.length === 1 &&
    standardNameOf(engine, module, decorators[0]!) === 'builtins.property'
  );
}

function checkName(cx: Checker, node: FunctionDef, signature: Signature, cls: Handle): void {
  const [first] = node.parameters;
  const name = first?.name.name ?? '';
  const complain = (message: string): void =>
    report(cx, 'reportSelfClsParameterName', first?.name ?? node.name, message);
  if (!hasReceiver(node, signature)) {
    if (name === 'self') complain('A static method is not given "self"');
    return;
  }
  const isOnClass = hasTrait(signature, Trait.ClassMethod | Trait.Static);
  const isClassName = /^(?:cls|mcs|mcls|metacls)/.test(name);
  if (first?.form === 'variadic' || name.startsWith('_') || (isOnClass ? isClassName : name === 'self')) return;
  if (isClassName && isSubclass(cx.engine, cls, standardClass(cx.engine, 'builtins.type'))) return;
  complain(`The first parameter of this method should be "${isOnClass ? 'cls' : 'self'}"`);
}

function acceptsOwnClass({ engine }: Checker, declared: Type, signature: Signature, cls: Handle): boolean {
  const isOnClass = hasTrait(signature, Trait.ClassMethod | Trait.Static);
  const instance = declared.kind === 'class' ? declared.of : declared;
  // A mixin names what it needs of the classes that will use it with a protocol.
  if (instance.kind === 'instance' && headerOf(engine, instance.of).isProtocol) return true;
  if (
    isInstanceOf(declared, 'typing.LiteralString') ||
    (instance.of === cls && isOnClass === (declared.kind === 'class'))
  )
    return true;
  const own = defaultInstanceOf(engine, cls);
  const bound = instance.kind === 'typeVar' ? upperBoundOf(engine, instance) : undefined;
  if (bound?.kind === 'instance' && !headerOf(engine, bound.of).isProtocol && isOnClass === (declared.kind === 'class'))
    return isAssignable(engine, own, erased(engine, bound));
  if (bound && declared.kind === 'typeVar' && isOnClass)
    return isAssignable(engine, classObject(engine, own), erased(engine, bound));
  if (declared.kind === 'class' && isSubclass(engine, cls, standardClass(engine, 'builtins.type'))) return true;
  return isAssignable(engine, isOnClass ? classObject(engine, own) : own, erased(engine, declared));
}

/** The annotation of `self` decides the class's type arguments, so it cannot be put in terms of them. */
function checkVariablesInSelf(cx: Checker, at: Expression, declared: Type, cls: Handle): void {
  const { engine } = cx;
  if (declared.of !== cls || declared === selfInstanceOf(engine, cls)) return;
  const parameters = typeParametersOf(engine, cls);
  const isMisplaced = declared.args.some((argument, index) =>
    typeVariablesIn(engine, argument).some(
      (variable) => parameters.includes(variable) && variable !== parameters[index],
    ),
  );
  if (isMisplaced) reject(cx, at, `In "__init__", "self" needs type variables of its own, not those of "${cls.name}"`);
}

/**
 * pandas without its stubs. Its source is annotated for its own maintainers: a union there lists all that a function can
 * give, of which the caller knows which it gets, and what has no annotation is too dynamic to infer.
 */

import { unfold } from '../../infer/annotations/aliases.js';
import { callWith } from '../../infer/calls/call.js';
import { callArgumentsOf } from '../../infer/calls/site.js';
import type { Member } from '../../infer/classes/members.js';
import { branchOf } from '../../infer/context.js';
import type { Framework } from '../../infer/framework.js';
import { standardInstance, strType } from '../../infer/standard.js';
import { declarationCalled } from '../../infer/synthesis/factories.js';
import type { MethodShape } from '../../infer/synthesis/methods.js';
import { method } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { functionOf, instanceOf, selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { asInstance, isGradual } from '../../types/predicates.js';
import { hasTrait, parameter, Trait } from '../../types/signature.js';
import type { Type } from '../../types/type.js';
import { Contains } from '../../types/type.js';
import { loosened, mapUnion, unionOf } from '../../types/union.js';
import { instanceNamed, isFrom } from '../library.js';
import { ANY_MEMBER, listOf, standardUnion } from '../making.js';

export const PANDAS: Framework = {
  packages: ['pandas'],
  isDynamic: true,
  distantMembers: {
    // What is annotated as an `Index` is mostly one of its subclasses, for dates, categories or several levels.
    find: (engine, cls, name) =>
      (cls.name === 'Index' && !moduleOf(cls).isStub) || isOffset(cls) ? ANY_MEMBER.find(engine, cls, name) : undefined,
    names: ANY_MEMBER.names,
  },
  signature(engine, fn) {
    const { declaration, returnType } = fn.of;
    if (!declaration || moduleOf(declaration).isStub || fn.of.name === '__bool__') return undefined;
    // Its rows are named tuples.
    if (fn.of.name === 'itertuples')
      return functionOf(engine, {
        ...fn.of,
        returnType: standardInstance(engine, 'typing.Iterator', [engine.types.any]),
      });
    // An overload is chosen by its annotations. Elsewhere they are often narrower than what the function takes.
    const parameters = hasTrait(fn.of, Trait.Overload)
      ? fn.of.parameters
      : fn.of.parameters.map((each) => (isVague(each.type) ? { ...each, isDeclared: false } : each));
    if (/^__(init|new)__$/.test(fn.of.name)) return functionOf(engine, { ...fn.of, parameters });
    return functionOf(engine, {
      ...fn.of,
      parameters,
      returnType: returnType
        ? loosened(engine, withAnyLabels(engine, unfold(engine, returnType)))
        : engine.types.unknown,
    });
  },
  call(cx, node, callee, expected) {
    if (callee.kind !== 'overloaded' || moduleOf(callee.args[0]!.of.declaration!).isStub || !callee.of)
      return undefined;
    const args = callArgumentsOf(node.args);
    if (callWith(branchOf(cx), callee, args, node, expected).ok) return undefined;
    // The overloads leave out much that the implementation takes.
    callWith(cx, callee.of, args, node);
    return cx.engine.types.unknown;
  },
  result({ engine }, { node, callee, argumentTypes: [first], type }) {
    // `Period(...)` is `NaT` only for what is missing.
    if (callee.kind === 'class') return type.kind === 'union' ? loosened(engine, type) : undefined;
    const name = declarationCalled(callee)?.name;
    const isOfUnknown = first && isGradual(first) && callee.kind === 'overloaded' && node.args.length > 0;
    return isOfUnknown && name?.startsWith('to_') && !callee.args[0]!.of.boundTo ? engine.types.unknown : undefined;
  },
  members: (engine, cls) =>
    cls.name === 'DataFrame' && isFrom(cls, 'pandas') && !moduleOf(cls).isStub
      ? new Map([['__getitem__', () => columnAccess(engine, cls)]])
      : undefined,
};

/** These are compiled, and the stub beside them lists few of their attributes. */
function isOffset(cls: Handle): boolean {
  return cls.module.name === 'pandas._libs.tslibs.offsets';
}

/** A label is annotated as `Hashable`, and is a string, a number or a date, as its caller knows. */
function withAnyLabels(engine: Engine, type: Type): Type {
  return mapUnion(engine, type, (member) => {
    if (member.kind !== 'instance' || !member.of.standardName) return member;
    if (member.of.name === 'Hashable') return engine.types.any;
    const args = member.args.map((each) => withAnyLabels(engine, each));
    return args.every((each, index) => each === member.args[index]) ? member : instanceOf(engine, member.of, args);
  });
}

/** It names several classes, or one of pandas' own. */
function isVague(type: Type): boolean {
  return (
    !(type.flags & Contains.TypeVar) &&
    (type.kind === 'union' || !asInstance(type)?.of.standardName || type.args.length > 0)
  );
}

/** A name gives a column; a list of names, a mask or a slice gives a frame. */
function columnAccess(engine: Engine, cls: Handle): Member {
  const { any, unknown } = engine.types;
  const series = instanceNamed(engine, 'pandas.Series');
  const rows = unionOf(engine, [listOf(engine, any), standardUnion(engine, 'builtins.slice'), series]);
  const shape = (key: Type, returnType: Type): MethodShape => ({
    parameters: [parameter('positionalOnly', 'key', key)],
    returnType,
  });
  // With several levels of columns, a name gives a frame.
  const column = loosened(engine, unionOf(engine, [series, unknown]));
  return method(
    engine,
    cls,
    '__getitem__',
    shape(strType(engine), column),
    shape(rows, selfTypeOf(engine, cls)),
    shape(any, unknown),
  );
}

/** `await`, `yield` and `yield from`, and what a function's return annotation asks of them. */

import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { enclosingFunction } from '../../syntax/enclosing.js';
import type { Await, FunctionDef, Node, Yield, YieldFrom } from '../../syntax/tree.js';
import { isGradual, isInstanceOf } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { type Context, noteType, report } from '../context.js';
import { declaredReturnOf } from '../declarations/returns.js';
import { standardNameOf } from '../names/resolve.js';
import { printType } from '../print.js';
import { argumentsExpectedBy } from '../relations/expected.js';
import { noneType, standardClass, standardInstance } from '../standard.js';
import { infer } from './expression.js';
import { awaitedTypeOf, generatorReturnOf, iterate } from './protocols.js';

export interface GeneratorTypes {
  readonly yields: Type;
  readonly sends: Type;
  readonly returns: Type;
}

/** Undefined if the function has no annotation, or one that no generator can meet. */
export function declaredGeneratorOf(engine: Engine, module: Module, node: FunctionDef): GeneratorTypes | undefined {
  const declared = declaredReturnOf(engine, module, node);
  if (!declared) return undefined;
  if (isGradual(declared)) return { yields: declared, sends: declared, returns: declared };
  const cls = standardClass(engine, node.isAsync ? 'typing.AsyncGenerator' : 'typing.Generator');
  const options = membersOf(unfold(engine, declared)).flatMap((option) => {
    const args = argumentsExpectedBy(engine, cls, option);
    return args ? [args] : [];
  });
  if (options.length === 0) return undefined;
  const at = (index: number, fallback: Type): Type =>
    unfold(
      engine,
      unionOf(
        engine,
        options.map((args) => args[index] ?? fallback),
      ),
    );
  return { yields: at(0, engine.types.any), sends: at(1, noneType(engine)), returns: at(2, engine.types.any) };
}

/** What a `return` statement of the function must give. */
export function expectedReturnOf(engine: Engine, module: Module, node: FunctionDef): Type | undefined {
  if (node.body.notes.yields) return declaredGeneratorOf(engine, module, node)?.returns;
  const declared = declaredReturnOf(engine, module, node);
  return declared && unfold(engine, declared);
}

export function inferAwait(cx: Context, node: Await, expected: Type | undefined): Type {
  const { engine } = cx;
  const type = infer(cx, node.value, expected && standardInstance(engine, 'typing.Awaitable', [expected]));
  return mapUnion(engine, type, (member) => {
    const awaited = awaitedTypeOf(engine, member);
    if (!awaited)
      report(cx, 'reportGeneralTypeIssues', node.value, () => `"${printType(engine, member)}" cannot be awaited`);
    return awaited ?? engine.types.unknown;
  });
}

export function inferYield(cx: Context, node: Yield): Type {
  const declared = declaredAround(cx, node);
  if (node.value) infer(cx, node.value, declared && noteType(cx, node.value, declared.yields, 'expected'));
  return declared?.sends ?? cx.engine.types.unknown;
}

export function inferYieldFrom(cx: Context, node: YieldFrom): Type {
  const { engine } = cx;
  const declared = declaredAround(cx, node);
  const source = infer(cx, node.value, declared && standardInstance(engine, 'typing.Iterable', [declared.yields]));
  // A generator that `types.coroutine` marks awaits with `yield from`.
  const isMarked = enclosingFunction(node)?.decorators.some(
    (each) => standardNameOf(engine, cx.frame.module, each) === 'types.coroutine',
  );
  if (isMarked && isInstanceOf(source, 'types.CoroutineType')) return source.args[2]!;
  iterate(cx, source, node.value, false);
  return generatorReturnOf(engine, source);
}

function declaredAround({ engine, frame }: Context, node: Node): GeneratorTypes | undefined {
  const holder = enclosingFunction(node);
  return holder && declaredGeneratorOf(engine, frame.module, holder);
}

/** Lambdas, whose parameters take their types from the callable that is expected. */

import type { Engine } from '../../program/engine.js';
import { createFrame, type Frame } from '../../program/frame.js';
import { ask, type Query } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import type * as tree from '../../syntax/tree.js';
import { functionOf, paramSpecPart } from '../../types/construct.js';
import { isGradual, signaturesOf } from '../../types/predicates.js';
import { isPositional, type Parameter } from '../../types/signature.js';
import { rewrite } from '../../types/substitute.js';
import { Contains, type FunctionType, type Type } from '../../types/type.js';
import { membersOf, widenLiterals } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { callableOf } from '../calls/callable.js';
import { adopt, type Context, createContext, type Evaluation, hasMismatch, noteType } from '../context.js';
import { cycleWithFallback } from '../cycles.js';
import { collected, trailingParamSpecOf } from '../declarations/function.js';
import { withinDepth } from '../declarations/widening.js';
import { isAssignable } from '../relations/assignable.js';
import { tupleOf } from '../standard.js';
import { infer } from './expression.js';

export function inferLambda(cx: Context, node: tree.Lambda, expected: Type | undefined): Type {
  const { engine } = cx;
  const defaults = node.parameters.map(({ defaultValue }) => defaultValue && infer(cx, defaultValue));
  const models = (expected ? membersOf(unfold(engine, expected)) : []).flatMap((option) => {
    const callable = option.kind === 'class' ? undefined : callableOf(engine, option);
    return callable && !isGradual(option) ? signaturesOf(callable) : [];
  });
  let first: Evaluation | undefined;
  for (const model of models) {
    const trial = evaluateAs(cx, node, defaults, model);
    first ??= trial;
    if (models.length > 1 && !hasMismatch(trial) && isAssignable(engine, trial.type, model)) {
      first = trial;
      break;
    }
  }
  const chosen = first ?? evaluateAs(cx, node, defaults, undefined);
  adopt(cx, chosen);
  return chosen.type;
}

function evaluateAs(
  { engine, frame }: Context,
  node: tree.Lambda,
  defaults: readonly (Type | undefined)[],
  model: FunctionType | undefined,
): Evaluation {
  const parameters = node.parameters.map((written, i): Parameter => {
    const given = model && givenTypeOf(engine, model, written, i);
    const type = given ?? (defaults[i] ? widenLiterals(engine, defaults[i]) : engine.types.unknown);
    const isDeclared = given !== undefined && given.kind !== 'unknown';
    return {
      form: written.form,
      name: written.name.name,
      type,
      isUnpacked: false,
      isDeclared,
      defaultType: defaults[i],
    };
  });
  const inBody = parameters.map(({ form, type }) =>
    type.kind === 'typeVar' && type.detail ? type : collected(engine, form, type),
  );
  const inner = createContext(engine, ask(engine, LAMBDA_FRAME, frame, node, tupleOf(engine, inBody))!);
  for (const [i, written] of node.parameters.entries()) noteType(inner, written, inBody[i]!);
  const wanted = model?.of.returnType;
  const returnType = withinDepth(engine, infer(inner, node.body, wanted && unfold(engine, wanted)));
  const paramSpec = trailingParamSpecOf(engine, parameters);
  const own = paramSpec ? parameters.slice(0, -2) : parameters;
  return { type: functionOf(engine, { parameters: own, paramSpec, returnType }), notes: inner.notes };
}

/** What callers of the expected callable will pass for one parameter. */
function givenTypeOf(
  engine: Engine,
  { of: model }: FunctionType,
  written: tree.Parameter,
  index: number,
): Type | undefined {
  const ofForm = (form: tree.ParameterForm): Parameter | undefined =>
    model.parameters.find((p) => p.form === form && !p.isUnpacked);
  const positional = model.parameters.filter(isPositional);
  const byName = model.parameters.find(
    ({ name, form }) => name === written.name.name && (form === 'standard' || form === 'keywordOnly'),
  );
  if (model.paramSpec && (written.form === 'keywords' || (written.form === 'variadic' && index === positional.length)))
    return paramSpecPart(engine, model.paramSpec, written.form === 'variadic' ? 'args' : 'kwargs');
  let match: Parameter | undefined;
  if (written.form === 'variadic') match = index >= positional.length ? ofForm('variadic') : undefined;
  else if (written.form === 'keywords') match = ofForm('keywords');
  else if (written.form === 'keywordOnly') match = byName ?? ofForm('keywords');
  else match = positional[index] ?? byName ?? (written.defaultValue ? undefined : ofForm('variadic'));
  const { unsolved, unknown } = engine.types;
  return (
    match &&
    unfold(
      engine,
      rewrite(engine, match.type, Contains.Unknown, (leaf) => (leaf === unsolved ? unknown : leaf)),
    )
  );
}

/** One frame for each set of parameter types, so that what is inferred inside the lambda is kept for those types. */
const LAMBDA_FRAME: Query<tree.Lambda, Frame | undefined> = {
  name: 'lambdaFrame',
  about: NODES,
  cycle: cycleWithFallback<Frame | undefined>(() => undefined),
  compute: (_engine, outer, node, types) =>
    createFrame(outer.module, {
      node,
      parameterTypes: types!.args,
      outer,
      callDepth: outer.invocation?.callDepth ?? 0,
      unit: outer.invocation?.unit ?? outer.module.units.at(node.start),
    }),
};

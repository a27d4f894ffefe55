/** Celery: a function under `@app.task` or `@shared_task` becomes a task, which is called and sent with its parameters. */

import { typeSpelledBy } from '../../infer/annotations/spelling.js';
import { computedTypeOf } from '../../infer/answers.js';
import { withoutReceiver } from '../../infer/calls/binding.js';
import { findMember, genericTypeOf } from '../../infer/classes/members.js';
import { returnTypeOf } from '../../infer/declarations/returns.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { Framework } from '../../infer/framework.js';
import { accessAt } from '../../infer/framework.js';
import { noneType, strType } from '../../infer/standard.js';
import { declarationCalled } from '../../infer/synthesis/factories.js';
import type { MemberMaker } from '../../infer/synthesis/methods.js';
import { method } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { booleanOf, keywordArgument } from '../../syntax/idioms.js';
import type { Expression } from '../../syntax/tree.js';
import { functionOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import type { Parameter } from '../../types/signature.js';
import { isPositional, parameter } from '../../types/signature.js';
import type { FunctionType, Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { handleCalledBy, handleNamed, instanceNamed, isFrom, moduleNamed } from '../library.js';
import { attribute, madeInstance, makingOf, openMethod } from '../making.js';
import { argumentsOf, calleeOf } from '../source.js';

const TASK = { maker: 'celery', kind: 'task' };

export const CELERY: Framework = {
  packages: ['celery'],
  isDynamic: true,
  decorated({ engine, frame }, decorator, callee, fn) {
    if (!makesTask(declarationCalled(callee))) return undefined;
    const base = baseOfTask(engine, frame.module, decorator);
    if (base.kind !== 'instance' || fn.kind !== 'function') return engine.types.any;
    const run = isBound(decorator) && fn.of.parameters.some(isPositional) ? withoutReceiver(engine, fn, base) : fn;
    // Celery makes each option an attribute of the task.
    const options = argumentsOf(decorator).flatMap(({ name }) =>
      name && !findMember(engine, base.of, name.name) ? [[name.name, engine.types.unknown] as const] : [],
    );
    return madeInstance(engine, base.of.name, [base], TASK, [['run', run], ...options]);
  },
  parameter(engine, module, node) {
    const fn = node.parent;
    if (fn?.kind !== 'FunctionDef' || fn.parameters[0] !== node || node.form === 'variadic') return undefined;
    const decorator = fn.decorators.find(
      (each) => isBound(each) && makesTask(handleCalledBy(engine, module, calleeOf(each))),
    );
    return decorator && { type: baseOfTask(engine, module, decorator) };
  },
  excuses(engine, module, rule, node) {
    const access = accessAt(rule, node);
    const receiver = access && computedTypeOf(engine, module, access.value);
    if (!receiver || !membersOf(receiver).some((each) => each.kind === 'function' && mayBeTask(engine, each)))
      return false;
    const task = handleNamed(engine, 'celery.app.task.Task');
    return task !== undefined && findMember(engine, task, access.member.name) !== undefined;
  },
  members(engine, cls) {
    const parts = makingOf(cls)?.parts;
    if (!parts) return undefined;
    const options = [...parts].map(([name, type]): [string, MemberMaker] => [
      name,
      () => attribute(engine, cls, name, type),
    ]);
    return new Map([...options, ...taskMembers(engine, cls, parts.get('run') as FunctionType)]);
  },
};

/** Its stubs, where they are installed, say all this themselves. */
function makesTask(decorator: Handle | undefined): boolean {
  return isFrom(decorator, 'celery') && !moduleOf(decorator!).isStub && /^(shared_)?task$/.test(decorator!.name);
}

/** A project in which Celery is optional has a stand-in for its decorator, and sends tasks only where it is there. */
function mayBeTask(engine: Engine, { of: { declaration } }: FunctionType): boolean {
  const node = declaration && nodeOf(engine, declaration);
  return (
    node?.kind === 'FunctionDef' &&
    node.decorators
      .flatMap((each) => membersOf(operandTypeOf(engine, moduleOf(declaration!).frame, calleeOf(each))))
      .some((each) => makesTask(declarationCalled(each)))
  );
}

function isBound(decorator: Expression): boolean {
  return booleanOf(keywordArgument(argumentsOf(decorator), 'bind')) === true;
}

function baseOfTask(engine: Engine, module: Module, decorator: Expression): Type {
  const given = keywordArgument(argumentsOf(decorator), 'base');
  if (!given) return instanceNamed(engine, 'celery.app.task.Task');
  return typeSpelledBy(engine, operandTypeOf(engine, module.frame, given)) ?? engine.types.unknown;
}

function taskMembers(engine: Engine, cls: Handle, run: FunctionType): [string, MemberMaker][] {
  const { parameters, typeParameters, declaration } = run.of;
  const result = (): Type => instanceNamed(engine, 'celery.result.AsyncResult');
  const signature = (): Type => instanceNamed(engine, 'celery.canvas.Signature');
  const calling = (name: string, returned: () => Type): [string, MemberMaker] => [
    name,
    () => method(engine, cls, name, { parameters, typeParameters, declaration, returnType: returned() }),
  ];
  const returning = (name: string, returned: () => Type): [string, MemberMaker] => [
    name,
    () => {
      const inherited = findMember(engine, cls, name, { after: cls });
      const type = inherited && isFrom(inherited.owner, 'celery') ? genericTypeOf(engine, inherited) : undefined;
      return type?.kind === 'function'
        ? { ...inherited!, synthesized: functionOf(engine, { ...type.of, returnType: returned() }) }
        : undefined;
    },
  ];
  // A chain gives a signature its first arguments, so those that are written may be for any later parameter.
  const { any } = engine.types;
  const partial = ({ form, name }: Parameter): Parameter =>
    parameter(form, name, any, form === 'variadic' || form === 'keywords' ? undefined : any);
  // In a project of Django's, a task is of a subclass that has these.
  const onCommit: [string, MemberMaker][] = [
    calling('delay_on_commit', () => noneType(engine)),
    ['apply_async_on_commit', () => openMethod(engine, cls, 'apply_async_on_commit')],
  ];
  return [
    calling('__call__', () => returnTypeOf(engine, run)),
    calling('run', () => returnTypeOf(engine, run)),
    calling('delay', result),
    returning('apply_async', result),
    ...(moduleNamed(engine, 'django') ? onCommit : []),
    calling('si', signature),
    [
      's',
      () => method(engine, cls, 's', { parameters: parameters.map(partial), declaration, returnType: signature() }),
    ],
    ...['signature', 'subtask'].map((name) => returning(name, signature)),
    ['name', () => attribute(engine, cls, 'name', strType(engine))],
    ['__wrapped__', () => attribute(engine, cls, '__wrapped__', engine.types.unknown)],
  ];
}

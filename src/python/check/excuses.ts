/** Problems that the types show, in code that is sound all the same. An excuse changes no type. */

import type { Problem } from '../infer/context.js';
import { accessAt } from '../infer/framework.js';
import { callAround } from '../syntax/idioms.js';
import type { Node } from '../syntax/tree.js';
import { type Checker, typeOf } from './checker.js';
import { isUseOfPlaceholder } from './placeholders.js';
import { isSetUnseen, mayBeGivenConstructor } from './unseen-attributes.js';
import { mayRearrangeArguments } from './untyped-decorators.js';

const USES_OF_NONE = /^report(Optional\w+|OperatorIssue|ArgumentType)$/;

export function isExcused(cx: Checker, { rule, node: at, declared }: Problem): boolean {
  if (!('kind' in at)) return false;
  const node = at as Node;
  const { engine, module } = cx;
  if (engine.host.frameworks.all.some((framework) => framework.excuses?.(engine, module, rule, node))) return true;
  if (USES_OF_NONE.test(rule)) return isUseOfPlaceholder(cx, node);
  const access = accessAt(rule, node);
  if (access) return isSetUnseen(cx, access);
  if (rule !== 'reportCallIssue') return false;
  const callee = declared?.()?.holder;
  if (callee) return 'module' in callee && mayRearrangeArguments(engine, callee);
  const call = callAround(node);
  return call !== undefined && mayBeGivenConstructor(engine, typeOf(cx, call.callee));
}

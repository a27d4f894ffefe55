/** Problems that the types show, in code that is sound all the same. An excuse changes no type. */

import type { Problem } from '../infer/context.js';
import { accessAt } from '../infer/framework.js';
import type { Node } from '../syntax/tree.js';
import type { Checker } from './checker.js';
import { isUseOfPlaceholder } from './placeholders.js';
import { isSetUnseen } from './unseen-attributes.js';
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
  const callee = rule === 'reportCallIssue' ? declared?.()?.holder : undefined;
  return callee !== undefined && 'module' in callee && mayRearrangeArguments(engine, callee);
}

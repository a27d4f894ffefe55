/** Binds the patterns of `match`. */
import type * as tree from '../syntax/tree.js';
import type { Binder } from './binder.js';
import { bindAll, bindExpression, bindTarget } from './expressions.js';

export function bindPattern(binder: Binder, pattern: tree.Pattern): void {
  switch (pattern.kind) {
    case 'ValuePattern':
      bindExpression(binder, pattern.value);
      break;
    case 'CapturePattern':
      if (pattern.pattern) bindPattern(binder, pattern.pattern);
      if (pattern.target) bindTarget(binder, pattern.target);
      break;
    case 'StarPattern':
      if (pattern.target) bindTarget(binder, pattern.target);
      break;
    case 'SequencePattern':
      for (const element of pattern.patterns) bindPattern(binder, element);
      break;
    case 'MappingPattern':
      bindAll(binder, pattern.keys);
      for (const value of pattern.patterns) bindPattern(binder, value);
      if (pattern.rest) bindTarget(binder, pattern.rest);
      break;
    case 'ClassPattern':
      bindExpression(binder, pattern.className);
      for (const argument of [...pattern.positional, ...pattern.keywordPatterns]) bindPattern(binder, argument);
      break;
    case 'OrPattern': {
      const { flow } = binder;
      const before = flow.end;
      const ends = pattern.patterns.map((alternative) => {
        flow.end = before;
        bindPattern(binder, alternative);
        return flow.end;
      });
      flow.end = flow.join(pattern, ends);
      break;
    }
  }
}

/** Whether the pattern matches anything at all. */
export function isIrrefutable(pattern: tree.Pattern): boolean {
  if (pattern.kind === 'OrPattern') return pattern.patterns.some(isIrrefutable);
  return pattern.kind === 'CapturePattern' && (!pattern.pattern || isIrrefutable(pattern.pattern));
}

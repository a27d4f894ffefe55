/** Giving an expression a name, just before its statement. */
import { enclosingBody } from '../../syntax/enclosing.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Expression } from '../../syntax/tree.js';
import { type Change, changeOf, doubtAt, editsIn, refuse } from '../change.js';
import { isEchoed, sharesParentheses, spaced, standalone, withParentheses } from '../expressions.js';
import { freshName, snakeCase } from '../names.js';
import type { File } from '../plan.js';
import { indentationAt, insertion, lineBreakOf, opensLine, replacement } from '../text.js';
import { mayOvertake, readsFrame, timingOf } from './evaluation.js';

export function extractVariable(file: File, value: Expression): Change {
  const { module } = file;
  const { file: parsed } = module;
  const { statement, earlier } =
    timingOf(value) ?? refuse('It is not evaluated exactly once when its statement starts');
  const body = enclosingBody(statement);
  if (body?.kind === 'ClassDef') refuse('The variable would become a member of the class');
  if (!opensLine(parsed, statement.start)) refuse('Its statement shares a line with another');
  if (isEchoed(parsed, value)) refuse('The f-string prints its text');
  if (value.kind === 'Name' && value.name === 'super') refuse('Python knows "super" by its spelling');
  const order = mayOvertake(file, value, earlier);
  if (order === 'no') refuse('It would be evaluated before what now comes first');

  // `import *` would pass a module's public name on.
  const name = freshName(file, (body ? '' : '_') + nameFor(value), body);
  const assignment = `${name} = ${standalone(parsed, value)}${lineBreakOf(parsed)}${indentationAt(parsed, statement.start)}`;
  const span = withParentheses(parsed, value);
  const use = sharesParentheses(value)
    ? replacement(value, `(${name})`)
    : replacement(span, spaced(parsed.text, span, name));
  const doubts = [
    ...(order === 'perhaps' ? [doubtAt(module, value, 'it is now evaluated earlier')] : []),
    ...(body && readsFrame(body) ? [doubtAt(module, value, 'the function looks at its own variables')] : []),
  ];
  return changeOf({ edits: editsIn(module, [insertion(statement.start, assignment), use]), doubts });
}

function nameFor(value: Expression): string {
  const keyword = value.parent?.kind === 'Argument' ? value.parent.name?.name : undefined;
  const own =
    value.kind === 'Attribute' || (value.kind === 'Call' && /^[A-Z]|^get_/.test(lastNameOf(value)))
      ? lastNameOf(value)
      : '';
  return snakeCase(keyword ?? own).replace(/^(?:get_|_)+(?=[a-z])|^[_\d].*/, '') || 'value';
}

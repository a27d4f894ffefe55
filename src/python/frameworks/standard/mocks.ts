/** What a test has patched is a mock while it runs, whatever its declaration says. */

import type { Engine } from '../../program/engine.js';
import { filesMentioning } from '../../program/surveys.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Attribute, Expression } from '../../syntax/tree.js';
import { fileFact } from '../project-facts.js';

const OF_MOCKS =
  /^(assert_(\w*call|\w*await)\w*|called|(call|await)_(count|args|args_list)|(mock|method)_calls|return_value|side_effect|(reset|configure)_mock|spy_(return\w*|exception))$/;

/** Whether `a.b.called` reads a mock: the project patches some `a` or `b`, in a fixture or in the test. */
export function isReadOfMock(engine: Engine, { value, member }: Attribute): boolean {
  if (!OF_MOCKS.test(member.name)) return false;
  const patched = filesMentioning(engine, ['patch', 'spy(', 'setattr(', 'Mock(']).flatMap((module) =>
    namesPatchedIn(engine, module),
  );
  for (let part: Expression | undefined = value; part; part = part.kind === 'Attribute' ? part.value : undefined)
    if (patched.includes(lastNameOf(part))) return true;
  return false;
}

/** `patch("a.name")`, `patch.object(a, "name")` and their like; or `a.name = Mock()`. */
const PATCHING =
  /\b(?:patch(?:\.object)?|spy|setattr)\(\s*(?:[^,"'\n]+,\s*)?f?["'][^"'\n]*?(\w+)["']|\.(\w+) = [\w.]*Mock\(/g;

const namesPatchedIn = fileFact('patched names', (_, { text }) => [
  ...new Set(Array.from(text.matchAll(PATCHING), ([, quoted, assigned]) => (quoted ?? assigned)!)),
]);

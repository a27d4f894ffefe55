/** Why a file is better left without new annotations. */

import { isIgnored } from '../../check/policy.js';
import { oldestVersionOf } from '../../inspect/writing/run-time.js';
import { syntaxErrorsOf } from '../../syntax/parse.js';
import { printVersion } from '../../syntax/target.js';
import { fileAt } from '../codebase.js';
import { stubOf } from '../package-modules.js';
import type { Workspace } from '../workspace.js';

/** The first in which variables take annotations. */
const OLDEST_ANNOTATED = 306;

export function objectionTo(workspace: Workspace, path: string): string | undefined {
  const { engine, module } = fileAt(workspace, path);
  const oldest = oldestVersionOf(engine);
  if (oldest < OLDEST_ANNOTATED)
    return `the project still supports Python ${printVersion(oldest)}, and annotations need 3.6. Raise its python_requires first`;
  if (workspace.encodingFaultOf(path)) return 'the text is not valid in its encoding';
  if (syntaxErrorsOf(module.file, engine.target.version).length > 0) return 'there is a syntax error';
  if (stubOf(workspace, workspace.projectOf(path), path)) return 'a stub has its types';
  if (isIgnored(workspace.projectOf(path).settings, path)) return 'the settings ignore it, so nothing could be checked';
  return undefined;
}

// `typewell init`: gives a project a `[tool.typewell]` under which every result stays as it is.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { parse, stringify } from 'smol-toml';
import { joinPath, parentOf } from '../python/modules/files/paths.js';
import { describeProblem } from '../python/modules/problem.js';
import { type Table, valueAt } from '../python/modules/settings/documents.js';
import type { Settings } from '../python/modules/settings/settings.js';
import { messageOf } from '../runtime/transport/errors.js';
import { nameOf } from './check/findings.js';
import { ExitStatus, UsageError } from './exit.js';
import { openWorkspace } from './open-workspace.js';
import { printable, printLine } from './terminal.js';

export function init(): number {
  const workspace = openWorkspace({});
  const { root, settings, problems } = workspace.projectOf(process.cwd());
  const mistake = problems.find(({ severity }) => severity !== 'warning');
  if (mistake) throw new UsageError(`nothing was written: ${describeProblem(mistake)}`);
  const file = joinPath(settings.file ? parentOf(settings.file) : root, 'pyproject.toml');
  const inner = workspace.sourceFiles().roots.map((folder) => workspace.projectOf(folder).settings);
  const displaced = inner.filter((each) => each.mypy && each.file !== settings.file).map((each) => nameOf(each.file!));
  if (displaced.length > 0) {
    const cause = `the new settings would take the place of ${displaced.join(', ')}`;
    throw new UsageError(`nothing was written: ${cause}. Run "typewell init" in each such folder first`);
  }
  if (workspace.confinement.leadsOutside(file))
    throw new UsageError(`nothing was written: ${nameOf(file)} is a link that leads outside the project`);
  appendTable(file, settings.mypy?.table ?? {});
  for (const line of accountOf(nameOf(file), settings)) printLine(printable(line));
  return ExitStatus.success;
}

/** What is there is never written again, so it keeps every byte. */
function appendTable(file: string, table: Table): void {
  const refuse = (cause: string): UsageError => new UsageError(`nothing was written: ${nameOf(file)}: ${cause}`);
  const attempt = <Result>(action: () => Result): Result => {
    try {
      return action();
    } catch (error) {
      throw refuse(messageOf(error).split('\n', 1)[0]!);
    }
  };
  const before = existsSync(file)
    ? attempt(() => new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)))
    : '';
  if (
    valueAt(
      attempt(() => parse(before)),
      'tool',
      'typewell',
    )
  )
    throw refuse('it has a [tool.typewell] already');
  const gap = before === '' || /\n\r?\n$/.test(before) ? '' : before.endsWith('\n') ? '\n' : '\n\n';
  const section = `${gap}${stringify({ tool: { typewell: table } }).trim()}\n`;
  const addition = before.includes('\r\n') ? section.replaceAll('\n', '\r\n') : section;
  // As after `tool = { … }`, which cannot be added to.
  attempt(() => parse(before + addition));
  attempt(() => appendFileSync(file, addition));
}

function accountOf(name: string, { file, mypy }: Settings): string[] {
  if (!file) return [`Added an empty [tool.typewell] to ${name}. The defaults hold until you set its keys.`];
  if (!mypy)
    return [`Added an empty [tool.typewell] to ${name}. Pyright's settings in ${nameOf(file)} still hold beneath it.`];
  const lacking = mypy.lacking.map((option) => `  - ${option}`);
  return [
    `Added [tool.typewell] to ${name}, from mypy's settings in ${nameOf(file)}. Typewell no longer reads those.`,
    ...(lacking.length > 0 ? ['These have no equivalent:', ...lacking] : []),
  ];
}

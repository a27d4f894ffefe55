// `typewell explain`: a rule's page, or the list of rules.
import { MODES, RULES, type RuleDefinition } from '../python/rules.js';
import { likelySpelling } from '../python/spelling.js';
import { ExitStatus, UsageError } from './exit.js';
import { printLine } from './terminal.js';

export function explain(written: string | undefined): number {
  if (written === undefined) {
    const width = Math.max(...[...RULES.keys()].map(({ length }) => length));
    for (const [rule, { summary }] of RULES) printLine(`${rule.padEnd(width)}  ${summary}`);
    return ExitStatus.success;
  }
  // As it stands at the end of a finding, or without its prefix.
  const name = written.replace(/^\[|\]$/g, '');
  const found = [...RULES].find(([rule]) =>
    [name, `report${name}`].some((each) => each.toLowerCase() === rule.toLowerCase()),
  );
  if (!found)
    throw new UsageError(
      `no such rule as "${name}"${likelySpelling(name, RULES.keys()) || '; "typewell explain" lists them'}`,
    );
  for (const line of pageOf(...found)) printLine(line);
  return ExitStatus.success;
}

function pageOf(rule: string, { summary, example, advice, levels }: RuleDefinition): string[] {
  return [
    rule,
    '',
    summary,
    '',
    ...example.split('\n').map((line) => `    ${line}`),
    '',
    ...(advice ? [advice, ''] : []),
    `By mode: ${MODES.map((mode) => `${mode}: ${levels[mode]}`).join(', ')}.`,
    `To silence one line: # typewell: ignore[${rule}]`,
    `To turn it off: ${rule} = false, in [tool.typewell]`,
  ];
}

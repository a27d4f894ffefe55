// `preview_edit`: what a rename, a move or a new signature would change. Nothing is written.
import type { Outcome } from '../../python/edit/change.js';
import type { Planner, Request } from '../../python/edit/named.js';
import type { Codebase } from '../../python/edit/plan.js';
import { counted } from '../../python/wording.js';
import { defineTool, type Inquiry } from './inquiry.js';
import { NAME, withSymbol } from './lookup.js';
import { COUNT, FLAG, outputOf, TEXT } from './output.js';
import { type Entry, OFFSET, Refusal } from './reply.js';

export const previewEdit = defineTool(
  {
    name: 'preview_edit',
    description:
      'The diff that renames a Python symbol or module, moves it, or changes its parameters, in every file that uses ' +
      'it; or the reason why that would break the program. It lists the places that you must judge yourself. It writes ' +
      'nothing. Use it in place of search and replace, with one of newName, module and parameters.',
    inputSchema: {
      type: 'object',
      properties: {
        name: NAME,
        newName: { type: 'string', description: 'Rename it to this' },
        module: { type: 'string', description: 'Move it to this module, by its dotted name' },
        parameters: {
          type: 'array',
          items: { type: 'string' },
          description: 'The new list, without self, such as ["b", "a", "*", "retries: int = 3"]',
        },
        offset: OFFSET,
      },
      required: ['name'],
      additionalProperties: false,
    },
    outputSchema: outputOf({ reply: { files: COUNT, doubts: COUNT }, group: { file: TEXT, isDoubtful: FLAG } }),
  },
  async ({ name, newName, module, parameters }, inquiry) => {
    const requests: Request[] = [
      ...(newName === undefined ? [] : [{ kind: 'rename', newName } as const]),
      ...(module === undefined ? [] : [{ kind: 'move', module } as const]),
      ...(parameters === undefined ? [] : [{ kind: 'signature', parameters } as const]),
    ];
    if (requests.length !== 1) throw new Refusal('Give exactly one of newName, module and parameters.');
    const [{ plannerFor }, { diffOf }, { describeDoubts }, { codebaseOf }] = await Promise.all([
      import('../../python/edit/named.js'),
      import('../../python/edit/diff.js'),
      import('../../python/edit/wording.js'),
      import('../../python/workspace/codebase.js'),
    ]);
    const planner = await withSymbol(inquiry, name, ({ project }, symbol) => plannerFor(project, symbol, requests[0]!));
    const codebase = codebaseOf(inquiry.desk.session.workspace);
    const outcome = await outcomeOf(inquiry, planner, codebase);
    if (outcome.kind === 'refusal') throw new Refusal(`Refused: ${outcome.reason}.`);

    const shown = (path: string): string => inquiry.bounds.shown(path);
    const doubts = describeDoubts(outcome.doubts, codebase.textOf, shown);
    const diffs = diffOf(outcome, codebase, (path) => [path], shown);
    const toCheck = { heading: 'Check by hand', data: { isDoubtful: true } };
    const entries: Entry[] = [
      ...doubts.map((text) => ({ text, data: text, group: toCheck })),
      ...diffs.flatMap(({ path, header, hunks }) => {
        const group = { heading: shown(path), data: { file: shown(path) } };
        const notes = header.filter((line) => /^(?:new file|rename to)/.test(line));
        return [...notes, ...hunks.flat()]
          .map((line) => line.replace(/\r$/, ''))
          .map((text) => ({ text, data: text, group }));
      }),
    ];
    const head = `${counted(diffs.length, 'file')} would change, with ${counted(doubts.length, 'place')} to check. Nothing was written.`;
    return { head: [head], data: { files: diffs.length, doubts: doubts.length }, entries };
  },
);

async function outcomeOf(inquiry: Inquiry, planner: Planner, codebase: Codebase): Promise<Outcome> {
  const { runInTurns } = await import('../plans.js');
  return runInTurns(inquiry.desk.session, codebase, planner, async (paths, work) => {
    const found = [];
    for (const [done, path] of paths.entries()) {
      inquiry.onProgress({ done, total: paths.length });
      found.push(
        await inquiry.run(path, ({ engine, module, project }) => work({ engine, module, finder: project.finder })),
      );
    }
    return found;
  });
}

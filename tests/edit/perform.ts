// Asks a language server for an edit, as an editor would, and gives the files as they then are.
import { expect } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CAPABLE, userIn } from '../ide/user.js';
import { dedent } from '../literate.js';
import { uriOf } from '../servers/editor.js';

/** A program whose `main.py` runs. `‸` is the cursor, and `«…»` a selection. */
export interface Case {
  files: string | Record<string, string>;
  rename?: string;
  move?: [from: string, to: string];
  /** The start of a title. */
  action?: string;
  /** Part of the reason; empty if the action is not even offered. */
  refused?: string;
  /** Part of what the user is told to check. Without it, there must be no doubt. */
  doubt?: string;
  /** Texts that some file then has. */
  gives?: string | string[];
  /** The edit is there to mend the program, which then prints this. */
  prints?: string;
}

export type Cases = Record<string, Case>;

const CAPABILITIES = {
  workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename'] } },
  textDocument: {
    ...CAPABLE.textDocument,
    codeAction: {
      ...CAPABLE.textDocument.codeAction,
      disabledSupport: true,
      dataSupport: true,
      resolveSupport: { properties: ['edit'] },
    },
  },
};

export async function perform(test: Case) {
  const marked = typeof test.files === 'string' ? { 'main.py': test.files } : test.files;
  const unmarked = Object.entries(marked).map(([name, text]) => [name, text.replace('«', '‸').replace('»', '')]);
  const user = await userIn(
    {
      ...Object.fromEntries(unmarked),
      'pyproject.toml':
        marked['pyproject.toml'] ?? '[project]\nrequires-python = ">=3.11"\n[tool.pyright]\npythonVersion = "3.11"',
    },
    CAPABILITIES,
  );
  const doubts: string[] = [];
  user.client.onNotification('window/showMessage', ({ message }) => void doubts.push(message));
  const selected = Object.values(marked).find((text) => text.includes('»'));
  const end =
    selected &&
    TextDocument.create('', '', 0, dedent(selected).replace('«', '')).positionAt(dedent(selected).indexOf('»') - 1);

  async function askForEdit() {
    if (test.rename) return user.ask('rename', { newName: test.rename });
    if (test.move)
      return user.client.request('workspace/willRenameFiles', {
        files: [{ oldUri: uriOf(test.move[0]), newUri: uriOf(test.move[1]) }],
      });
    const range = { ...user.here(), ...(end && { end }) };
    const diagnostics = (await user.ask('diagnostic')).items.filter(
      (each) => each.range.start.line === range.start.line,
    );
    const actions = await user.ask('codeAction', { range, context: { diagnostics } });
    const action = actions.find(({ title }) => title.startsWith(test.action));
    if (!action || action.disabled)
      throw new Error(action?.disabled.reason ?? `Only: ${actions.map(({ title }) => title).join('; ')}`);
    if (action.title.includes('(check:')) doubts.push(action.title);
    return action.edit ?? (await user.client.request('codeAction/resolve', action)).edit;
  }

  const before = { ...user.files };
  if (test.refused !== undefined) {
    await expect(askForEdit()).rejects.toThrow(test.refused || 'Only:');
    return { before, after: before };
  }
  const edit = await askForEdit();
  await user.client.roundTrip();
  const nameOf = (uri: string) => uri.replace(uriOf(''), '');
  const operations = edit.documentChanges;
  for (const { kind, uri } of operations) if (kind === 'create') user.files[nameOf(uri)] = '';
  const moves = [
    ...(test.move ? [test.move] : []),
    ...operations.filter(({ oldUri }) => oldUri).map(({ oldUri, newUri }) => [nameOf(oldUri), nameOf(newUri)]),
  ];
  const moved = (name: string) =>
    moves.reduce((path, [from, to]) => (`${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path), name);
  const after: Record<string, string> = Object.fromEntries(
    Object.entries({ ...user.files, ...user.applied(edit) }).map(([name, text]) => [moved(name), text as string]),
  );

  if (test.doubt) expect(doubts.join('\n')).toContain(test.doubt);
  else expect(doubts).toEqual([]);
  for (const text of [test.gives ?? []].flat()) expect(Object.values(after).join('\n')).toContain(text);
  expect(after).not.toEqual(before);
  return { before, after };
}

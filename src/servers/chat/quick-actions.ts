// The slash commands. Each is one question to a tool, so none needs a model.
import type { ChatMessage, QuickActionCommand } from '@aws/language-server-runtimes-types';
import type { Reply } from '../tools/reply.js';
import type { Focus } from './focus.js';
import { codeBlock, codeSpan } from './markdown.js';

export type Ask = (tool: string, input: object) => Promise<Reply>;

interface QuickAction extends QuickActionCommand {
  readonly tool: string;
  /** Undefined if neither the argument nor the focus says what is meant. */
  inputOf(argument: string, focus: Focus | undefined, ask: Ask): object | undefined | Promise<object | undefined>;
  /** The argument that asks the same again, wherever the cursor has gone by then. */
  argumentOf(input: Record<string, unknown>): string;
}

const ACTIONS: readonly QuickAction[] = [
  {
    command: '/type',
    description: 'The type at the cursor, or of some text',
    placeholder: '[FILE:LINE] [text]',
    tool: 'type_at',
    inputOf: placeOf,
    argumentOf: ({ file, line, text }) => `${file}:${line} ${text}`,
  },
  {
    command: '/describe',
    description: 'The signature, docstring and members of a name',
    placeholder: 'pathlib.Path',
    tool: 'describe',
    inputOf: nameOf,
    argumentOf: ({ name }) => `${name}`,
  },
  {
    command: '/calls',
    description: 'The calls of a function, a method or a class',
    placeholder: 'Store.save',
    tool: 'find_calls',
    inputOf: nameOf,
    argumentOf: ({ name }) => `${name}`,
  },
  {
    command: '/check',
    description: 'The errors in the open file, or in a file or folder',
    placeholder: '[PATH], or . for the project',
    tool: 'check',
    inputOf: (argument, focus) => ({ paths: [argument || focus?.file || '.'] }),
    argumentOf: ({ paths }) => `${paths}`,
  },
];

export const CLEAR = '/clear';

export const COMMANDS: QuickActionCommand[] = [
  ...ACTIONS.map(({ command, description, placeholder }) => ({ command, description, placeholder })),
  { command: CLEAR, description: 'Forget this conversation' },
];

export async function runQuickAction(
  command: string,
  written: string,
  focus: Focus | undefined,
  ask: Ask,
): Promise<ChatMessage & { isError: boolean }> {
  const action = ACTIONS.find((each) => each.command === command);
  if (!action)
    return {
      body: `${codeSpan(command)} is no command. They are: ${COMMANDS.map((each) => codeSpan(each.command)).join(', ')}.`,
      isError: true,
    };
  const paging = /(?:^|\s)offset=(\d{1,9})$/.exec(written.trim());
  const input = await action.inputOf(written.trim().slice(0, paging?.index).trim(), focus, ask);
  if (!input)
    return {
      body: `Put the cursor on a name in a Python file, or write ${codeSpan(`${command} ${action.placeholder}`)}.`,
      isError: true,
    };

  const { text, data, isError } = await ask(action.tool, { ...input, offset: Number(paging?.[1] ?? 0) });
  const prompt = `${command} ${action.argumentOf({ ...input })} offset=${data.nextOffset}`;
  return {
    body: codeBlock(text),
    isError,
    ...(data.nextOffset !== undefined && { followUp: { options: [{ pillText: 'Show more', prompt }] } }),
  };
}

function placeOf(argument: string, focus: Focus | undefined): object | undefined {
  const [, file, line, text = ''] =
    /^([^[\]{}()"']+?\.pyi?):([1-9]\d{0,8})(?::\d+)?(?:\s+(.*))?$/s.exec(argument) ?? [];
  if (file) return { file, line: Number(line), text };
  const { cursor } = focus ?? {};
  if (!focus || !(cursor || argument)) return undefined;
  return { file: focus.file, line: cursor?.line ?? 1, text: argument || cursor?.selection || cursor?.name };
}

/** With no argument, what the name at the cursor refers to; for a local, its class. */
async function nameOf(argument: string, focus: Focus | undefined, ask: Ask): Promise<object | undefined> {
  if (argument) return { name: argument };
  const place = placeOf('', focus);
  if (!place || !(focus?.cursor?.selection || focus?.cursor?.name)) return undefined;
  const { data, isError } = await ask('type_at', place);
  const [found] = (data.groups as { items: { symbol?: string; classes?: string[] }[] }[] | undefined)?.[0]?.items ?? [];
  const name = isError ? undefined : (found?.symbol ?? found?.classes?.[0]);
  return name === undefined ? undefined : { name };
}

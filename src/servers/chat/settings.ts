// Which model to use. It is read from the user's own file and environment, and never from the editor's settings:
// those take in files of the workspace, by which a cloned repository could send code and keys to any address.
import { isAbsolute, joinPath, normalizePath } from '../../python/modules/files/paths.js';
import type { Features } from '../../runtime/server-interface.js';
import { isRecord } from '../../runtime/transport/channel.js';
import { messageOf } from '../../runtime/transport/errors.js';
import { codeBlock, codeSpan } from './markdown.js';
import { ChatFailure } from './model.js';

export interface ChatSettings {
  /** The file that holds them, or would, for messages. */
  readonly path: string;
  readonly provider: 'bedrock' | 'openai';
  readonly model: string;
  readonly endpoint?: string;
  readonly apiKey?: string;
  /** Apart from `apiKey`, so that a change of provider sends no key to the wrong service. */
  readonly bedrockApiKey?: string;
  readonly profile?: string;
  readonly region?: string;
  readonly maxTokens?: number;
  readonly maxSteps: number;
  readonly maxAttempts: number;
  readonly timeoutSeconds: number;
  readonly historyCharacters: number;
}

type Key = Exclude<keyof ChatSettings, 'path'>;
type Surroundings = Pick<Features, 'runtime' | 'workspace'>;

interface Rule {
  readonly expected: string;
  readonly isNumber?: true;
  accepts(value: unknown): boolean;
}

const DEFAULTS = { maxSteps: 12, maxAttempts: 4, timeoutSeconds: 120, historyCharacters: 100_000 };
export const RULES: Record<Key, Rule> = {
  provider: matching('"bedrock" or "openai"', /^(?:bedrock|openai)$/),
  model: matching("the model's name", /\S/),
  endpoint: { expected: 'an http or https URL with no password in it', accepts: isEndpoint },
  apiKey: matching('ASCII text without spaces', /^[!-~]+$/),
  bedrockApiKey: matching('ASCII text without spaces', /^[!-~]+$/),
  profile: matching('the name of an AWS profile', /\S/),
  region: matching('a region, such as "us-east-1"', /^[a-z0-9-]+$/),
  maxTokens: between(1, 1_000_000),
  maxSteps: between(1, 100),
  maxAttempts: between(1, 10),
  timeoutSeconds: between(1, 3600),
  historyCharacters: between(1000, 10_000_000),
};

/** They are read for each prompt, so a change needs no restart. */
export async function readChatSettings(surroundings: Surroundings): Promise<ChatSettings> {
  const path = settingsPathOf(surroundings);
  const given = await readFile(surroundings, path);
  for (const [key, value] of Object.entries(given)) {
    if (!Object.hasOwn(RULES, key))
      throw mistake(path, `${codeSpan(key)} is no setting. They are: ${Object.keys(RULES).join(', ')}`);
    if (!RULES[key as Key].accepts(value))
      throw mistake(path, `${codeSpan(key)} must be ${RULES[key as Key].expected}`);
  }
  for (const [key, rule] of Object.entries(RULES)) {
    const variable = `TYPEWELL_CHAT_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
    const text = surroundings.runtime.getConfiguration(variable)?.trim();
    if (text) given[key] = rule.isNumber ? Number(text) : text;
    if (text && !rule.accepts(given[key])) throw mistake(variable, `it must be ${rule.expected}`);
  }
  if (!given.model) throw noModel(path);
  if (!given.provider) throw mistake(path, `\`provider\` is missing. It must be ${RULES.provider.expected}`);
  if (given.provider === 'openai' && !given.endpoint)
    throw mistake(path, '`endpoint` is missing. For Ollama it is `http://127.0.0.1:11434/v1`');
  return { ...DEFAULTS, ...given, path } as ChatSettings;
}

function settingsPathOf({ runtime, workspace }: Surroundings): string {
  const named = runtime.getConfiguration(runtime.platform === 'win32' ? 'APPDATA' : 'XDG_CONFIG_HOME');
  // A relative one would lead into the working folder, which is often the workspace.
  const folder = named && isAbsolute(named) ? named : `${workspace.fs.getUserHomeDir()}/.config`;
  return joinPath(normalizePath(folder), 'typewell/chat.json');
}

async function readFile({ workspace: { fs } }: Surroundings, path: string): Promise<Record<string, unknown>> {
  if (!isAbsolute(path) || !(await fs.exists(path))) return {};
  const read = (encoding: string): Promise<string> =>
    fs
      .readFile(path, { encoding })
      .catch((error) => Promise.reject(mistake(path, `it cannot be read: ${codeSpan(messageOf(error))}`)));
  // Windows PowerShell writes UTF-16.
  const text = (await read((await read('latin1')).startsWith('\xff\xfe') ? 'utf16le' : 'utf8')).replace(/^\ufeff/, '');
  const { parse, printParseErrorCode } = await import('jsonc-parser');
  const errors: import('jsonc-parser').ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [error] = errors;
  if (error)
    throw mistake(
      path,
      `line ${text.slice(0, error.offset).split('\n').length} is not JSON (${printParseErrorCode(error.error)})`,
    );
  if (!isRecord(value)) throw mistake(path, 'it must hold one JSON object');
  return { ...value };
}

function noModel(path: string): ChatFailure {
  const paragraphs = [
    'No model is set. `/type`, `/describe`, `/calls` and `/check` work without one.',
    `For Ollama, llama.cpp or any other OpenAI-compatible server, write this in ${codeSpan(path)}:`,
    codeBlock('{ "provider": "openai", "endpoint": "http://127.0.0.1:11434/v1", "model": "MODEL" }', 'json'),
    'For Amazon Bedrock:',
    codeBlock('{ "provider": "bedrock", "profile": "PROFILE", "region": "us-east-1", "model": "MODEL_ID" }', 'json'),
  ];
  return new ChatFailure('noModel', paragraphs.join('\n\n'));
}

/** It never quotes a value, which may be a key. */
function mistake(source: string, message: string): ChatFailure {
  return new ChatFailure('badSettings', `There is a mistake in ${codeSpan(source)}: ${message}.`);
}

function matching(expected: string, pattern: RegExp): Rule {
  return { expected, accepts: (value) => typeof value === 'string' && pattern.test(value) };
}

function between(least: number, most: number): Rule {
  const accepts = (value: unknown): boolean =>
    Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
  return { expected: `a whole number from ${least} to ${most}`, isNumber: true, accepts };
}

function isEndpoint(value: unknown): boolean {
  if (typeof value !== 'string' || !URL.canParse(value)) return false;
  const { protocol, username, password } = new URL(value);
  return /^https?:$/.test(protocol) && !username && !password;
}

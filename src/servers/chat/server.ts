// The chat: quick actions, and prompts for a model that can call the tools.
import type { ChatParams, ChatResult } from '@aws/language-server-runtimes-types';
import type { MetricEvent } from '../../runtime/features/reporting.js';
import type { CancellationToken, Features, Server } from '../../runtime/server-interface.js';
import { Cancellation } from '../../runtime/transport/cancellation.js';
import { ErrorCode, messageOf, ResponseError, stackOf } from '../../runtime/transport/errors.js';
import type { Identity } from '../identity/identity.js';
import type { Session } from '../session.js';
import { toolsServer } from '../tools/server.js';
import { type Focus, focusOf, withContext } from './focus.js';
import { withoutReasoning } from './history.js';
import { type Loop, runLoop, type Tally } from './loop.js';
import { codeBlock } from './markdown.js';
import { ChatFailure, type Model } from './model.js';
import { CLEAR, COMMANDS, runQuickAction } from './quick-actions.js';
import { type ChatSettings, readChatSettings } from './settings.js';
import { type Tab, Tabs } from './tabs.js';
import { Transcript } from './transcript.js';

type Params = Omit<ChatParams, 'prompt'>;

/** What the work of one turn is given. */
interface TurnContext extends Pick<Loop, 'transcript' | 'tally' | 'signal' | 'token'> {
  readonly tab: Tab;
  readonly focus: Focus | undefined;
}

export function chatServers(session: Session): Server[] {
  return [toolsServer(session), (features) => new ChatServer(features, session).listen()];
}

class ChatServer {
  readonly #tabs = new Tabs();
  readonly #lifetime = new AbortController();
  #identity: Identity | undefined;

  constructor(
    readonly features: Features,
    readonly session: Session,
  ) {}

  listen(): () => void {
    const { lsp, chat } = this.features;
    const quickActions = { quickActionsCommandGroups: [{ groupName: 'Python types', commands: COMMANDS }] };
    lsp.addInitializer(() => ({ capabilities: {}, awsServerCapabilities: { chatOptions: { quickActions } } }));
    chat.onChatPrompt((params, token) => {
      const text = stringIn(params?.prompt?.prompt ?? params?.prompt?.escapedPrompt ?? '', 'prompt.prompt').trim();
      if (params?.prompt?.command)
        return this.#quickAction(params, stringIn(params.prompt.command, 'prompt.command'), text, token);
      // A follow-up comes as a prompt, and so does a command from a client that has no menu of them.
      const command = COMMANDS.find((each) => each.command === text.split(/\s/, 1)[0])?.command;
      return command
        ? this.#quickAction(params, command, text.slice(command.length), token)
        : this.#prompt(params, text, token);
    });
    chat.onQuickAction((params, token) =>
      this.#quickAction(
        params,
        stringIn(params?.quickAction, 'quickAction'),
        stringIn(params.prompt ?? '', 'prompt'),
        token,
      ),
    );
    chat.onEndChat((params) => {
      this.#tabs.end(stringIn(params?.tabId, 'tabId'));
      return true;
    });
    chat.onTabRemove((params) => this.#tabs.end(params?.tabId));
    return () => {
      this.#tabs.endAll();
      this.#lifetime.abort();
    };
  }

  #prompt(params: Params, text: string, requestToken: CancellationToken): Promise<ChatResult> {
    if (!text) throw new ResponseError(ErrorCode.InvalidParams, 'The prompt is empty');
    return this.#turn(params, 'prompt', requestToken, async (context) => {
      const { tab, focus, transcript, tally } = context;
      const settings = await readChatSettings(this.features);
      Object.assign(tally, { provider: settings.provider, model: settings.model });
      const model = await this.#modelFor(settings);
      try {
        const loop = { ...context, model, settings, agent: this.features.agent };
        // Reasoning goes back only to the model that wrote it.
        const author = JSON.stringify([settings.provider, settings.endpoint, settings.model]);
        const earlier = tab.author === author ? tab.history : tab.history.map(withoutReasoning);
        const { history, notice } = await runLoop(loop, earlier, withContext(text, focus));
        Object.assign(tab, { history, author });
        return transcript.end(notice);
      } finally {
        model.dispose();
      }
    });
  }

  #quickAction(
    params: Params,
    command: string,
    argument: string,
    requestToken: CancellationToken,
  ): Promise<ChatResult> {
    const kind = COMMANDS.some((each) => each.command === command) ? command : 'unknownCommand';
    return this.#turn(params, kind, requestToken, async ({ tab, focus, transcript, tally, token }) => {
      if (command === CLEAR) {
        tab.history = [];
        return transcript.end('The conversation is forgotten.');
      }
      const { isError, ...message } = await runQuickAction(command, argument, focus, (tool, input) => {
        tally.toolCalls++;
        return this.features.agent.runTool(tool, input, token);
      });
      tally.toolErrors = Number(isError);
      return { ...transcript.end(), ...message };
    });
  }

  /** A failure is told in the chat, where the user is looking. Only cancellation is an error of the protocol. */
  async #turn(
    params: Params,
    kind: string,
    requestToken: CancellationToken,
    work: (context: TurnContext) => Promise<ChatResult>,
  ): Promise<ChatResult> {
    const { lsp, telemetry, logging } = this.features;
    const [running, token, started] = [new AbortController(), new Cancellation(), performance.now()];
    const tab = this.#tabs.begin(stringIn(params?.tabId, 'tabId'), running);
    running.signal.addEventListener('abort', () => token.cancel());
    const subscription = requestToken.onCancellationRequested(() => running.abort());
    if (requestToken.isCancellationRequested) running.abort();

    const { partialResultToken } = params;
    const transcript = new Transcript((partial) => {
      if (partialResultToken != null)
        lsp.sendProgress({}, partialResultToken, partial).catch((error) => logging.error(stackOf(error)));
    });
    const tally: Tally = { steps: 0, toolCalls: 0, toolErrors: 0, retries: 0, inputTokens: 0, outputTokens: 0 };
    let outcome: Pick<MetricEvent, 'result' | 'errorData'> = { result: 'Succeeded' };
    try {
      await this.session.whenSettled(() => this.session.apply({ kind: 'disk', uris: undefined }));
      return await work({
        tab,
        focus: focusOf(this.session, params),
        transcript,
        tally,
        token,
        signal: running.signal,
      });
    } catch (error) {
      if (running.signal.aborted) {
        outcome = { result: 'Cancelled' };
        transcript.end();
        throw new ResponseError(ErrorCode.RequestCancelled, 'The answer was cancelled');
      }
      const failure = error instanceof ChatFailure ? error : undefined;
      if (!failure) logging.error(stackOf(error));
      outcome = {
        result: 'Failed',
        errorData: { reason: failure?.kind ?? 'internal', httpStatusCode: failure?.details.status },
      };
      const quoted = failure ? failure.details.quoted : messageOf(error);
      return transcript.end(
        [failure?.message ?? 'Typewell could not answer.', quoted && codeBlock(quoted)].filter(Boolean).join('\n\n'),
      );
    } finally {
      subscription.dispose();
      if (tab.running === running) tab.running = undefined;
      const data = { kind, ...tally, durationMs: Math.round(performance.now() - started) };
      telemetry.emitMetric({ name: 'typewell_chatTurn', data, ...outcome });
    }
  }

  async #modelFor(settings: ChatSettings): Promise<Model> {
    if (settings.provider === 'openai') return (await import('./openai/model.js')).openAiModel(settings, process.env);
    const { createIdentity } = await import('../identity/identity.js');
    this.#identity ??= createIdentity(this.features, this.#lifetime.signal);
    const { bedrockModel } = await import('./bedrock/model.js');
    return bedrockModel({ settings, features: this.features, identity: this.#identity });
  }
}

function stringIn(value: unknown, name: string): string {
  if (typeof value !== 'string') throw new ResponseError(ErrorCode.InvalidParams, `${name} must be a string`);
  return value;
}

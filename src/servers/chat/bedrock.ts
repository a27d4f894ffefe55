// A model on Amazon Bedrock, through its Converse API, with the credentials that the client gave the runtime.
import type { IamCredentials } from '@aws/language-server-runtimes-types';
import * as sdk from '@aws-sdk/client-bedrock-runtime';
import type { Features } from '../../runtime/server-interface.js';
import { failureOfConnection, failureOfStatus, quotable } from './failures.js';
import { codeSpan } from './markdown.js';
import {
  ChatFailure,
  inputOf,
  type Message,
  type Model,
  type ModelAnswer,
  type ModelListener,
  type ModelRequest,
} from './model.js';
import type { ChatSettings } from './settings.js';

type Document = NonNullable<sdk.ToolUseBlock['input']>;

const RENEW = 'Sign in to AWS again in your editor, so that it sends new ones (`aws/credentials/iam/update`).';
/** Errors inside a stream come after its status of 200. These are the statuses that they have elsewhere. */
const STATUSES: Readonly<Record<string, number>> = {
  ThrottlingException: 429,
  ModelTimeoutException: 408,
  ValidationException: 400,
  InternalServerException: 500,
  ModelStreamErrorException: 500,
  ServiceUnavailableException: 503,
};

export function bedrockModel(settings: ChatSettings, features: Features): Model {
  const { lsp, runtime } = features;
  const region =
    settings.region ??
    lsp.getClientInitializeParams()?.initializationOptions?.aws?.region ??
    (runtime.getConfiguration('AWS_REGION') || runtime.getConfiguration('AWS_DEFAULT_REGION'));
  if (!region)
    throw new ChatFailure('badSettings', `Bedrock needs a region. Set \`region\` in ${codeSpan(settings.path)}.`);

  let current: { credentials: IamCredentials; client: sdk.BedrockRuntimeClient } | undefined;
  /** The SDK keeps the credentials that it was given, and the client may replace them between two steps. */
  function connect(): sdk.BedrockRuntimeClient {
    const credentials = credentialsFrom(features);
    if (current?.credentials === credentials) return current.client;
    current?.client.destroy();
    const { accessKeyId, secretAccessKey, sessionToken } = credentials;
    const client = features.sdkInitializator(sdk.BedrockRuntimeClient, {
      region,
      endpoint: settings.endpoint,
      credentials: { accessKeyId, secretAccessKey, sessionToken },
      // Left to itself, the SDK prefers a key from the environment, asks EC2 where it runs, and retries on its own.
      authSchemePreference: ['sigv4'],
      defaultsMode: 'standard',
      maxAttempts: 1,
    } satisfies sdk.BedrockRuntimeClientConfig);
    current = { credentials, client };
    return client;
  }

  return {
    async respond(request, listener, abortSignal) {
      try {
        const { stream } = await connect().send(commandOf(settings, request), { abortSignal });
        return await readAnswer(stream ?? [], listener);
      } catch (error) {
        throw error instanceof ChatFailure ? error : failureOf(settings, error);
      }
    },
    dispose: () => current?.client.destroy(),
  };
}

function credentialsFrom({ credentialsProvider }: Features): IamCredentials {
  const credentials = credentialsProvider.getCredentials('iam') as IamCredentials | undefined;
  if (!credentials) {
    const advice = 'Sign in to AWS in your editor, so that it sends them (`aws/credentials/iam/update`).';
    const aside = credentialsProvider.hasCredentials('bearer')
      ? ' Bedrock does not take the SSO token that it has sent.'
      : '';
    throw new ChatFailure(
      'credentials',
      `Bedrock needs IAM credentials, and the editor has given none. ${advice}${aside}`,
    );
  }
  if (credentials.expiration && new Date(credentials.expiration).getTime() <= Date.now())
    throw new ChatFailure('credentials', `The AWS credentials have expired. ${RENEW}`);
  return credentials;
}

function commandOf(
  { model, maxTokens }: ChatSettings,
  { system, messages, tools }: ModelRequest,
): sdk.ConverseStreamCommand {
  return new sdk.ConverseStreamCommand({
    modelId: model,
    system: [{ text: system }],
    messages: messages.map(encodeMessage),
    toolConfig: {
      tools: tools.map(({ name, description, inputSchema }) => ({
        toolSpec: { name, description, inputSchema: { json: inputSchema as Document } },
      })),
    },
    inferenceConfig: maxTokens ? { maxTokens } : undefined,
  });
}

/** Converse refuses blank text, input that is no object, and a name that no tool could have. */
function encodeMessage(message: Message): sdk.Message {
  if (message.role === 'user') return { role: 'user', content: [{ text: message.text }] };
  if (message.role === 'tools') {
    // Only some families of models take a `status`, so an error is told in the text.
    const results = message.results.map(({ id, text, isError }) => ({
      toolUseId: id,
      content: [{ text: isError ? `Error: ${text}` : text }],
    }));
    return { role: 'user', content: results.map((toolResult) => ({ toolResult })) };
  }
  const uses = message.calls.map((call) => ({
    toolUse: {
      toolUseId: call.id,
      name: call.name.replace(/[^\w-]/g, '_').slice(0, 64) || '_',
      input: (inputOf(call) ?? {}) as Document,
    },
  }));
  return { role: 'assistant', content: [...(message.text.trim() ? [{ text: message.text }] : []), ...uses] };
}

async function readAnswer(
  stream: AsyncIterable<sdk.ConverseStreamOutput> | [],
  listener: ModelListener,
): Promise<ModelAnswer> {
  const calls = new Map<number | undefined, { id: string; name: string; input: string }>();
  let text = '';
  let stopReason: string | undefined;
  let usage: sdk.TokenUsage | undefined;
  for await (const { contentBlockStart: start, contentBlockDelta: part, messageStop, metadata } of stream) {
    const begun = start?.start?.toolUse;
    if (begun) calls.set(start.contentBlockIndex, { id: begun.toolUseId ?? '', name: begun.name ?? '', input: '' });
    const [call, input = ''] = [part && calls.get(part.contentBlockIndex), part?.delta?.toolUse?.input];
    if (call) call.input += input;
    text += part?.delta?.text ?? '';
    if (part?.delta?.text) listener.onText(part.delta.text);
    else listener.onActivity(input.length + 1);
    stopReason = messageStop?.stopReason ?? stopReason;
    usage = metadata?.usage ?? usage;
  }
  if (!stopReason) throw new Error('The answer ended before it was complete');
  const isCutOff = !/^(?:end_turn|tool_use|stop_sequence)$/.test(stopReason);
  return {
    text,
    calls: [...calls.values()],
    isCutOff,
    inputTokens: usage?.inputTokens ?? 0,
    outputTokens: usage?.outputTokens ?? 0,
  };
}

function failureOf(settings: ChatSettings, error: unknown): ChatFailure {
  const { name, message, $metadata, $response } = error as sdk.BedrockRuntimeServiceException;
  const status = STATUSES[name] ?? $metadata?.httpStatusCode ?? 0;
  if (status < 300) return failureOfConnection(settings, error);
  const said = `${name}: ${message}`;
  const details = { status, quoted: quotable(settings, said) };
  if (/^ExpiredToken/.test(name))
    return new ChatFailure('credentials', `The AWS credentials have expired. ${RENEW}`, details);
  if (name === 'AccessDeniedException') {
    const advice = `They need \`bedrock:InvokeModelWithResponseStream\` on ${codeSpan(settings.model)}, and the account needs access to it.`;
    return new ChatFailure('credentials', `The AWS credentials may not use this model. ${advice}`, details);
  }
  if (status === 401 || status === 403)
    return new ChatFailure('credentials', `AWS refused the credentials. ${RENEW}`, details);
  return failureOfStatus(settings, status, said, $response?.headers?.['retry-after']);
}

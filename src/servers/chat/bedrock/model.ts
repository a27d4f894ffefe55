// A model on Amazon Bedrock, through AWS's own client.
import * as sdk from '@aws-sdk/client-bedrock-runtime';
import { withoutSecrets } from '../../../runtime/secrets/secrets.js';
import { failureOfConnection, failureOfRefusal, quotable } from '../failures.js';
import { codeSpan } from '../markdown.js';
import { ChatFailure, type Model } from '../model.js';
import type { ChatSettings } from '../settings.js';
import { type Access, chooseAccess, chooseRegion, type Proof, type Surroundings } from './access.js';
import { encodeRequest, readAnswer } from './converse.js';

/** Errors inside a stream come after its status of 200. These are the statuses that they have elsewhere. */
const STATUSES: Readonly<Record<string, number>> = {
  ThrottlingException: 429,
  ModelTimeoutException: 408,
  ValidationException: 400,
  InternalServerException: 500,
  ModelStreamErrorException: 500,
  ServiceUnavailableException: 503,
};

interface Connection {
  readonly access: Access;
  readonly proof: Proof;
  readonly client: sdk.BedrockRuntimeClient;
}

export function bedrockModel(surroundings: Surroundings): Model {
  const { settings, features } = surroundings;
  let current: Connection | undefined;
  return {
    /** Credentials may expire, or be replaced, between two steps. */
    async prepare(signal) {
      const region = await chooseRegion(surroundings);
      const access = await chooseAccess(surroundings);
      const proof = await access.obtain(signal);
      if (JSON.stringify(proof) === JSON.stringify(current?.proof)) return;
      current?.client.destroy();
      const client = features.sdkInitializator(sdk.BedrockRuntimeClient, {
        region,
        endpoint: settings.endpoint,
        // For its `endpoint_url` and `use_fips_endpoint`.
        profile: access.profile,
        ...authenticationBy(proof),
        // Left to itself, the SDK asks EC2 where it runs, and retries on its own.
        defaultsMode: 'standard',
        maxAttempts: 1,
      } satisfies sdk.BedrockRuntimeClientConfig);
      current = { access, proof, client };
    },
    async respond(request, listener, abortSignal) {
      const connection = current!;
      try {
        const command = new sdk.ConverseStreamCommand(encodeRequest(settings, request));
        const { stream } = await connection.client.send(command, { abortSignal });
        return await readAnswer(stream ?? [], listener);
      } catch (error) {
        throw await failureOf(settings, connection, error);
      }
    },
    dispose: () => current?.client.destroy(),
  };
}

/** Both are always given, so that the SDK has no cause to look for either. */
function authenticationBy(proof: Proof): sdk.BedrockRuntimeClientConfig {
  const none = (): Promise<never> => Promise.reject(new Error('Bedrock asked for another kind of credentials'));
  if ('apiKey' in proof)
    return { authSchemePreference: ['httpBearerAuth'], token: { token: proof.apiKey }, credentials: none };
  const { accessKeyId, secretAccessKey, sessionToken } = proof.keys;
  return { authSchemePreference: ['sigv4'], token: none, credentials: { accessKeyId, secretAccessKey, sessionToken } };
}

async function failureOf(settings: ChatSettings, { access, proof }: Connection, error: unknown): Promise<ChatFailure> {
  const { name, message, $metadata, $response } = error as sdk.BedrockRuntimeServiceException;
  const status = STATUSES[name] ?? $metadata?.httpStatusCode ?? 0;
  if (status < 300) return failureOfConnection(settings, error);
  // For a bad signature AWS repeats the whole request, with its session token.
  const secrets =
    'apiKey' in proof ? [proof.apiKey] : [proof.keys.accessKeyId, proof.keys.secretAccessKey, proof.keys.sessionToken];
  const said = withoutSecrets(`${name}: ${message}`, secrets);
  const failure = (text: string): ChatFailure =>
    new ChatFailure('credentials', text, { status, quoted: quotable(settings, said) });
  const hasExpired = /^ExpiredToken/.test(name);
  if (!hasExpired && status !== 401 && status !== 403)
    return failureOfRefusal(settings, { status, said, retryAfter: $response?.headers?.['retry-after'] });
  // A bad API key is denied access too.
  if (name === 'AccessDeniedException' && !/API key|bearer token/i.test(message)) {
    const actions = `\`bedrock:InvokeModelWithResponseStream\`${'apiKey' in proof ? ' and `bedrock:CallWithBearerToken`' : ''}`;
    const advice = `They need ${actions} for ${codeSpan(settings.model)}, and the account needs access to it.`;
    return failure(`The AWS credentials may not use this model. ${advice}`);
  }
  await access.forget?.();
  return failure(
    `${hasExpired ? 'The AWS credentials have expired.' : 'AWS refused the credentials.'} ${access.remedy}`,
  );
}

// A model behind OpenAI's Chat Completions protocol, which llama.cpp, Ollama and many others speak.
import { once } from 'node:events';
import { type Agent, type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { createAgent, isLoopback, proxyFor, type Variables } from '../../../runtime/hosts/node/proxy.js';
import { failureOfConnection, failureOfRefusal } from '../failures.js';
import { ChatFailure, type Model } from '../model.js';
import type { ChatSettings } from '../settings.js';
import { readAnswer, readRefusal } from './answer.js';
import { Dialect } from './request.js';

export function openAiModel(settings: ChatSettings, variables: Variables): Model {
  const url = new URL(settings.endpoint!);
  url.pathname = `${url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '')}/chat/completions`;
  const dialect = new Dialect(settings);
  let agent: Agent | undefined;
  return {
    async respond(request, listener, signal) {
      try {
        agent ??= agentFor(url, variables);
        for (;;) {
          const response = await post(url, settings, dialect.encode(request), { agent, signal });
          if (response.statusCode! < 300) return await readAnswer(settings, response, listener);
          const refusal = await readRefusal(response);
          if (!dialect.learnFrom(refusal)) throw failureOfRefusal(settings, refusal);
        }
      } catch (error) {
        throw error instanceof ChatFailure ? error : failureOfConnection(settings, error);
      }
    },
    dispose: () => agent?.destroy(),
  };
}

function agentFor({ protocol, hostname, port }: URL, variables: Variables): Agent {
  const target = { protocol, hostname, port: port ? Number(port) : undefined };
  // A proxy cannot reach a model on this machine, and must not be handed the code that was meant for it.
  const proxy = isLoopback(hostname) ? undefined : proxyFor(target, variables);
  return createAgent(protocol, proxy, { ...variables, AWS_CA_BUNDLE: undefined });
}

/** It follows no redirect, which would take the user's code to an address that the user did not name. */
async function post(
  url: URL,
  { apiKey }: ChatSettings,
  body: object,
  { agent, signal }: { agent: Agent; signal: AbortSignal },
): Promise<IncomingMessage> {
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'typewell',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  const request = (url.protocol === 'https:' ? secureRequest : plainRequest)(url, {
    method: 'POST',
    headers,
    agent,
    signal,
  });
  // Once there is a response, that reports a broken connection.
  request.on('error', () => {}).end(JSON.stringify(body));
  const [response] = await once(request, 'response', { signal });
  return response.setEncoding('utf8');
}

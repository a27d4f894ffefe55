// One answer from a model, however many attempts it takes within the bound.
import { setTimeout as delay } from 'node:timers/promises';
import { endingOf } from './endings.js';
import { codeSpan } from './markdown.js';
import { ChatFailure, type Model, type ModelAnswer, type ModelRequest } from './model.js';
import type { ChatSettings } from './settings.js';

export interface AttemptListener {
  onText(text: string): void;
  /** The text so far is void, and the answer starts again after the wait. */
  onRetry(failure: ChatFailure, waitMs: number): void;
}

const FIRST_WAIT_MS = 500;
/** If a service asks for a longer wait, the user is told at once. */
const LONGEST_WAIT_MS = 30_000;
/** A small model may repeat itself for ever. */
const LONGEST_ANSWER = 200_000;
const LONGEST_REASONING = 5_000_000;

export async function respondWithRetries(
  model: Model,
  settings: ChatSettings,
  request: ModelRequest,
  listener: AttemptListener,
  signal: AbortSignal,
): Promise<ModelAnswer> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await respondOnce(model, settings, request, listener, signal);
    } catch (error) {
      if (!(error instanceof ChatFailure) || !error.isTransient || attempt >= settings.maxAttempts) throw error;
      const backOff = Math.min(FIRST_WAIT_MS * 2 ** (attempt - 1), LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
      const waitMs = error.details.retryAfterMs ?? backOff;
      if (waitMs > LONGEST_WAIT_MS) throw error;
      listener.onRetry(error, waitMs);
      await delay(waitMs, undefined, { signal });
    }
  }
}

/** The time limit is on silence, so a slow model that keeps writing is left to finish. */
async function respondOnce(
  model: Model,
  { timeoutSeconds, path }: ChatSettings,
  request: ModelRequest,
  listener: AttemptListener,
  outer: AbortSignal,
): Promise<ModelAnswer> {
  await model.prepare?.(outer);
  outer.throwIfAborted();
  const attempt = new AbortController();
  const follow = (): void => attempt.abort(outer.reason);
  const advice = `Try again, or raise \`timeoutSeconds\` in ${codeSpan(path)}.`;
  const timer = setTimeout(
    () => attempt.abort(new ChatFailure('timedOut', `The model was silent for ${timeoutSeconds} s. ${advice}`)),
    timeoutSeconds * 1000,
  );
  const counterUpTo = (most: number): ((characters: number) => void) => {
    let length = 0;
    return (characters) => {
      timer.refresh();
      length += characters;
      if (length > most) attempt.abort(new ChatFailure('tooLong', `The model was stopped after ${most} characters.`));
    };
  };
  const [onActivity, onReasoning] = [counterUpTo(LONGEST_ANSWER), counterUpTo(LONGEST_REASONING)];
  const onText = (text: string): void => {
    onActivity(text.length);
    if (!attempt.signal.aborted) listener.onText(text);
  };
  outer.addEventListener('abort', follow);
  try {
    const answer = await model.respond(request, { onText, onReasoning, onActivity }, attempt.signal);
    attempt.signal.throwIfAborted();
    if (endingOf(answer.stopReason) === 'interrupted')
      throw new ChatFailure('unavailable', "The model's service broke off the answer. Try again later.", {
        quoted: answer.stopReason,
      });
    return answer;
  } catch (error) {
    throw attempt.signal.aborted ? attempt.signal.reason : error;
  } finally {
    clearTimeout(timer);
    outer.removeEventListener('abort', follow);
    // An answer that failed halfway must not hold its connection.
    attempt.abort();
  }
}

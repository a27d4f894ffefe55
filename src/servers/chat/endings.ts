// Why a model stopped, from either back end's word for it, and what the user is told.
import { codeSpan } from './markdown.js';

export type Ending =
  | 'complete'
  | 'tokenLimit'
  | 'contextFull'
  | 'filtered'
  | 'guardrail'
  | 'declined'
  | 'malformedCall'
  | 'malformedOutput'
  /** The service gave up halfway, through no fault of the request. */
  | 'interrupted'
  | 'unknown';

/** The first that matches. Gemini adds a cause, as in `function_call_filter: MALFORMED_FUNCTION_CALL`. */
const REASONS: readonly [RegExp, Ending][] = [
  [/^(?:stop|stop_sequence|end_turn|eos|eos_token|tool_calls|tool_use|function_call)$/, 'complete'],
  [/^(?:length|max_tokens)$/, 'tokenLimit'],
  [/^(?:model_context_window_exceeded|model_length)$/, 'contextFull'],
  [/malformed_(?:tool_use|function_call)/, 'malformedCall'],
  [/^malformed_model_output$/, 'malformedOutput'],
  [/^content_filter/, 'filtered'],
  [/^guardrail_intervened$/, 'guardrail'],
  [/^refusal$/, 'declined'],
  [/^(?:error|insufficient_system_resource)$/, 'interrupted'],
];

export function endingOf(stopReason: string): Ending {
  return REASONS.find(([pattern]) => pattern.test(stopReason.toLowerCase()))?.[1] ?? 'unknown';
}

/** Undefined if the answer is whole. `path` is the file of the settings. */
export function noticeOf(stopReason: string, hasCalls: boolean, path: string): string | undefined {
  switch (endingOf(stopReason)) {
    case 'complete':
      return undefined;
    case 'tokenLimit': {
      const what = hasCalls ? "The model's call of a tool" : 'The answer';
      return `${what} was cut off at the limit of tokens. Raise \`maxTokens\` in ${codeSpan(path)}.`;
    }
    case 'contextFull':
      return `The model's context window is full. Use \`/clear\`, or lower \`historyCharacters\` in ${codeSpan(path)}.`;
    case 'filtered':
      return "The service's content filter stopped the answer.";
    case 'guardrail':
      return 'A guardrail stopped the answer.';
    case 'declined':
      return 'The model declined to answer.';
    case 'malformedCall':
      return 'The model wrote a malformed call of a tool. Ask again, or try another model.';
    case 'malformedOutput':
      return "The model's output was malformed. Ask again, or try another model.";
    case 'interrupted':
    case 'unknown':
      // Servers have many words for an ordinary end, and a call that is broken is handed back in any case.
      return hasCalls ? undefined : `The service gave ${codeSpan(stopReason.slice(0, 80))} as the reason for stopping.`;
  }
}

// `$/setTrace` and `$/logTrace`: a line in the client's trace for each request. No payload goes in it, so no secret does.
import type { LogTraceParams } from 'vscode-languageserver-protocol';
import { isResponseError } from '../transport/errors.js';
import { isThenable } from '../transport/scheduling.js';
import { documentOf } from './recorder.js';

export class RequestLog {
  private level: 'off' | 'messages' | 'verbose' = 'off';

  constructor(private readonly send: (params: LogTraceParams) => void) {}

  /** VS Code also has `compact`, which is as brief as `messages`. */
  setLevel(value: unknown): void {
    if (value === 'off' || value === 'messages' || value === 'verbose') this.level = value;
    else if (value === 'compact') this.level = 'messages';
  }

  follow(method: string, params: unknown, answer: () => unknown): unknown {
    if (this.level === 'off') return answer();
    const started = performance.now();
    const log = (verdict: string): void => {
      if (this.level === 'off') return;
      const message = `${method} ${verdict} in ${(performance.now() - started).toFixed(1)} ms`;
      const { uri } = documentOf(params);
      this.send(this.level === 'verbose' && uri ? { message, verbose: uri } : { message });
    };
    const logFailure = (error: unknown): void => log(isResponseError(error) ? `failed with ${error.code}` : 'failed');
    const logResult = (result: unknown): void => (isResponseError(result) ? logFailure(result) : log('was answered'));
    try {
      const outcome = answer();
      if (isThenable(outcome)) outcome.then(logResult, logFailure);
      else logResult(outcome);
      return outcome;
    } catch (error) {
      logFailure(error);
      throw error;
    }
  }
}

// The token that a request's handler is given.
import type { CancellationToken, Disposable } from 'vscode-languageserver-protocol';

/** A token with its own trigger. Unused, it costs one small object. */
export class Cancellation implements CancellationToken {
  isCancellationRequested = false;
  private listeners: Set<() => void> | undefined;

  get onCancellationRequested(): CancellationToken['onCancellationRequested'] {
    return (listener, thisArgument, disposables) => {
      const subscription = this.subscribe(() => listener.call(thisArgument, undefined));
      disposables?.push(subscription);
      return subscription;
    };
  }

  /** Returns what the listeners threw, so that one of them cannot silence the rest. */
  cancel(): unknown[] {
    this.isCancellationRequested = true;
    const listeners = this.listeners ?? [];
    this.listeners = undefined;
    const failures: unknown[] = [];
    for (const listener of listeners) {
      try {
        listener();
      } catch (error) {
        failures.push(error);
      }
    }
    return failures;
  }

  private subscribe(listener: () => void): Disposable {
    if (this.isCancellationRequested) {
      const timer = setTimeout(listener, 0);
      return { dispose: () => clearTimeout(timer) };
    }
    this.listeners ??= new Set();
    this.listeners.add(listener);
    return { dispose: () => this.listeners?.delete(listener) };
  }
}

// Runs a task once requests for it have paused, and lets it see whether a later request has made it pointless.

export class Refresher {
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly task: (isCurrent: () => boolean) => Promise<void>) {}

  request(delay: number): void {
    clearTimeout(this.#timer);
    const timer = setTimeout(() => this.task(() => this.#timer === timer), delay);
    this.#timer = timer;
  }
}

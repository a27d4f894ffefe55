// For a source that emits several messages in one tick: a connection must be told that they arrived together.
import type { Receiver } from './channel.js';
import { nextTurn } from './scheduling.js';

export class Inbox {
  private readonly arrived: unknown[] = [];

  constructor(private readonly receiver: Receiver) {}

  add(value: unknown): void {
    if (this.arrived.push(value) === 1) void nextTurn().then(() => this.receiver.receive(this.arrived.splice(0)));
  }

  end(): void {
    void nextTurn().then(() => this.receiver.end());
  }
}

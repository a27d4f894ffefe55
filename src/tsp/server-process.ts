// A type server's process, and the channel over its standard input and output.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { Channel, TypeServerError } from './channel.js';

/** How much of the end of the server's stderr is kept, to explain its death. */
const STDERR_KEPT = 500;

export class ServerProcess {
  readonly channel: Channel;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #ended: Promise<void>;
  #stderr = '';

  constructor(command: readonly string[], cwd: string | undefined, timeout: number) {
    const [program, ...args] = command;
    if (!program) throw new TypeServerError('the command that starts the server is empty');
    const child = spawn(program, args, { cwd });
    this.#child = child;
    this.channel = new Channel(child.stdout, child.stdin, timeout);
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_KEPT);
    });
    this.#ended = new Promise((resolve) => {
      child.on('exit', () => resolve());
      child.on('error', (error: NodeJS.ErrnoException) => {
        this.channel.close(`cannot start ${program}: ${error.code === 'ENOENT' ? 'no such program' : error.message}`);
        resolve();
      });
    });
    child.on('close', (code, signal) => this.channel.close(this.#describeEnd(code, signal)));
  }

  /** Gives the process `grace` milliseconds to leave by itself. */
  async end(grace: number): Promise<void> {
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), grace);
    await this.#ended;
    clearTimeout(timer);
    this.channel.close('the server was stopped');
    // A process that the server started may still hold the other ends.
    for (const stream of this.#child.stdio) stream?.destroy();
  }

  #describeEnd(code: number | null, signal: string | null): string {
    const lastWords = this.#stderr.trim().split('\n').slice(-3).join(' ');
    const end = signal ? `was killed by ${signal}` : `exited with status ${code}`;
    return `the server ${end}${lastWords && `: ${lastWords}`}`;
  }
}

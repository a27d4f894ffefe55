// The worker's files, some of which get their text only when they are first read.
import { MemoryFileSystem } from '../runtime/hosts/webworker.js';

export class LazyFiles extends MemoryFileSystem {
  readonly #unread = new Map<string, () => string>();

  /** The parent's constructor would call `put` before `#unread` exists. */
  constructor(files: Readonly<Record<string, string>>) {
    super();
    for (const [path, text] of Object.entries(files)) super.put(path, text);
  }

  putLazily(path: string, read: () => string): void {
    super.put(path, '');
    this.#unread.set(this.join(path), read);
  }

  override put(path: string, text: string): void {
    super.put(path, text);
    this.#unread.delete(this.join(path));
  }

  override remove(path: string): void {
    super.remove(path);
    this.#unread.delete(this.join(path));
  }

  override readFileSync(path: string, encoding?: string): string {
    const read = this.kindOf(path) === 'file' && this.#unread.get(this.join(path));
    if (read) this.put(path, read());
    return super.readFileSync(path, encoding);
  }
}

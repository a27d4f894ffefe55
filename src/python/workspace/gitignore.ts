/** The `.gitignore` files that bear on one folder, and its repository's `info/exclude`. */
import type { Ignore } from 'ignore';
import type { FileCache } from '../modules/files/file-cache.js';
import { ancestorsOf, joinPath, relativePath, resolvePath } from '../modules/files/paths.js';
import type { Host } from '../modules/host.js';

interface Layer {
  readonly folder: string;
  readonly rules: Ignore;
}

/** Each rule becomes a regular expression, and V8 refuses to compile a huge one. */
const LONGEST_RULE = 1024;

export class Gitignore {
  readonly #host: Host;
  readonly #files: FileCache;
  /** Innermost first. */
  readonly #layers: readonly Layer[];

  private constructor(host: Host, files: FileCache, layers: readonly Layer[]) {
    this.#host = host;
    this.#files = files;
    this.#layers = layers;
  }

  /** The rules of the folders above `folder`, up to the top of its repository, or with none, to `top`. */
  static above(host: Host, files: FileCache, folder: string, top: string): Gitignore {
    const ancestors = ancestorsOf(folder);
    const outermost = ancestors.find((above) => files.kindOf(joinPath(above, '.git'))) ?? top;
    const path = ancestors.slice(1, ancestors.indexOf(outermost) + 1);
    return path.reduceRight((outer, above) => outer.enter(above), new Gitignore(host, files, []));
  }

  /** The rules within `folder`. A file that ignores the folder itself has been overruled, and no longer counts. */
  enter(folder: string): Gitignore {
    const layers = this.#layers.filter((layer) => !opinionOf(layer, `${folder}/`).ignored);
    const entries = this.#files.entriesOf(folder);
    const sources = [
      ...(entries.has('.git') ? [joinPath(gitFolderOf(this.#files, folder), 'info/exclude')] : []),
      ...(entries.has('.gitignore') ? [joinPath(folder, '.gitignore')] : []),
    ];
    const rules = sources.flatMap((file) => rulesIn(this.#files.textOf(file) ?? ''));
    if (rules.length > 0) {
      const ignorecase = !this.#files.fileSystem.isCaseSensitive;
      layers.unshift({
        folder,
        rules: this.#host.parsers.gitignore({ ignorecase, allowRelativePaths: true }).add(rules),
      });
    }
    return new Gitignore(this.#host, this.#files, layers);
  }

  /** The innermost file with an opinion decides. A folder's `path` ends in a slash. */
  ignores(path: string): boolean {
    for (const layer of this.#layers) {
      const { ignored, unignored } = opinionOf(layer, path);
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

/** In a worktree or a submodule, `.git` is a file that points there. */
function gitFolderOf(files: FileCache, top: string): string {
  const named = /^gitdir: (.+)/.exec(files.textOf(joinPath(top, '.git')) ?? '')?.[1];
  if (!named) return joinPath(top, '.git');
  const own = resolvePath(top, named);
  return resolvePath(own, files.textOf(joinPath(own, 'commondir'))?.trim() ?? '.');
}

function rulesIn(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => /^[^#]/.test(line) && line.length <= LONGEST_RULE);
}

function opinionOf({ folder, rules }: Layer, path: string): { ignored: boolean; unignored: boolean } {
  return rules.test(relativePath(folder, path));
}

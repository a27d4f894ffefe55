// The server that puts packages in the worker's `/site-packages`, and takes them out again.
import { comparableName } from '../python/modules/distributions.js';
import { ancestorsOf, joinPath } from '../python/modules/files/paths.js';
import type { Parsers } from '../python/modules/host.js';
import { type Package, readPackage, SITE_PACKAGES } from '../python/modules/packages/package.js';
import { ArchiveError } from '../python/modules/packages/zip.js';
import type { Server } from '../runtime/server-interface.js';
import { ErrorCode, ResponseError } from '../runtime/transport/errors.js';
import type { Session } from '../servers/session.js';
import type { LazyFiles } from './lazy-files.js';
import { type AddedPackage, PackageMethod } from './package-protocol.js';

export function packageServer(session: Session, files: LazyFiles, parsers: Parsers): Server {
  const site = new SitePackages(files);
  const announce = (): void => session.apply({ kind: 'disk', uris: [session.uris.uriOf(SITE_PACKAGES)] });
  return ({ lsp }) => {
    lsp.onRequest(PackageMethod.add, (params: unknown): AddedPackage => {
      const added = readOrRefuse(params, parsers);
      site.add(added);
      announce();
      return describe(added);
    });
    lsp.onRequest(PackageMethod.remove, (params: unknown): boolean => {
      const { name }: Record<string, unknown> = Object(params);
      if (typeof name !== 'string') throw new ResponseError(ErrorCode.InvalidParams, '"name" must name a package');
      const wasThere = site.remove(name);
      announce();
      return wasThere;
    });
    return () => {};
  };
}

class SitePackages {
  readonly #packages = new Map<string, Package>();

  constructor(private readonly files: LazyFiles) {}

  /** Takes the place of a package of the same name. */
  add(added: Package): void {
    this.remove(added.name);
    this.#packages.set(comparableName(added.name), added);
    for (const [path, read] of added.files) this.files.putLazily(joinPath(SITE_PACKAGES, path), read);
  }

  remove(name: string): boolean {
    const removed = this.#packages.get(comparableName(name));
    this.#packages.delete(comparableName(name));
    const others = [...this.#packages.values()];
    for (const path of removed?.files.keys() ?? []) {
      // The parts of an old-style namespace package each bring its `__init__.py`.
      const shared = others.findLast(({ files }) => files.has(path))?.files.get(path);
      if (shared) this.files.putLazily(joinPath(SITE_PACKAGES, path), shared);
      else this.#removeFile(joinPath(SITE_PACKAGES, path));
    }
    return removed !== undefined;
  }

  /** An empty folder would still be imported, as a namespace package. */
  #removeFile(path: string): void {
    const { files } = this;
    files.remove(path);
    for (const folder of ancestorsOf(path).slice(1)) {
      if (folder === SITE_PACKAGES || files.kindOf(folder) !== 'folder' || files.readdirSync(folder).length > 0) return;
      files.remove(folder);
    }
  }
}

function readOrRefuse(params: unknown, parsers: Parsers): Package {
  try {
    return readPackage(params, parsers);
  } catch (error) {
    if (!(error instanceof ArchiveError)) throw error;
    throw new ResponseError(ErrorCode.InvalidParams, `The package was refused: ${error.message}`);
  }
}

function describe({ name, version, files }: Package): AddedPackage {
  const typing = new Map<string, boolean>();
  for (const path of files.keys()) {
    const module = path.split(/-stubs\/|[./]/, 1)[0]!;
    typing.set(module, typing.get(module) || /^[^/]+(?:\/__init__)?\.pyi$|-stubs\/|\/py\.typed$/.test(path));
  }
  const modules = [...typing.keys()].sort().map((module) => ({ name: module, isTyped: typing.get(module)! }));
  return { name, ...(version && { version }), modules };
}

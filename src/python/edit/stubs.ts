/** The stubs of the project's own modules: beside them, in `typings/` or in a `NAME-stubs` package. */
import { codeOf } from '../inspect/implementation.js';
import { ancestorsOf, baseName, isWithin, joinPath, parentOf } from '../modules/files/paths.js';
import { type Move, refuse } from './change.js';
import { type Codebase, inFiles, type Plan } from './plan.js';

export interface StubPlace {
  /** A stub, or the folder of a package's stubs. */
  readonly path: string;
  /** How many parts the name of its module has. */
  readonly depth: number;
}

const STUB_PACKAGE = '-stubs';

/** Those that describe a source or a package's folder, and do not lie in it. */
export function* stubsFor(codebase: Codebase, source: string): Plan<StubPlace[]> {
  const name = baseName(source.replace(/(?:\/__init__)?\.pyi?$/, ''));
  const candidates = codebase
    .modules()
    .filter((path) => path.endsWith('.pyi') && path.includes(`/${name}`) && !isWithin(source, path));
  const places = yield* inFiles(candidates, ({ engine, module }) => {
    const code = codeOf(engine, module);
    const depth = module.name.split('.').length;
    if (code.path === source) return [{ path: module.path, depth }];
    if (!isWithin(source, code.path)) return [];
    const levels = ancestorsOf(code.path.replace(/\/__init__\.py$/, '')).indexOf(source);
    return [{ path: ancestorsOf(module.path.replace(/\/__init__\.pyi$/, ''))[levels]!, depth: depth - levels }];
  });
  return [...new Map(places.map((place) => [place.path, place])).values()];
}

/** Where stubs that lie apart from their source go, when its module takes another name. */
export function moveOfStub({ path, depth }: StubPlace, [top, ...rest]: readonly string[]): Move {
  const oldTop = ancestorsOf(path)[depth - 1]!;
  const extension = path.endsWith('.pyi') ? '.pyi' : '';
  const suffix = oldTop.endsWith(STUB_PACKAGE) ? STUB_PACKAGE : '';
  if (suffix && extension && rest.length === 0) refuse(`Its stub in ${baseName(oldTop)} would be in no package`);
  return { from: path, to: joinPath(parentOf(oldTop), [top + suffix, ...rest].join('/') + extension) };
}

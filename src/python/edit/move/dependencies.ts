/** What a definition takes from the module that holds it, and would have to import anywhere else. */
import type { Declaration } from '../../binding/scope.js';
import { computedTypeOf } from '../../infer/answers.js';
import { lookUpName } from '../../infer/names/lookup.js';
import { isOnlyForCheckers } from '../../inspect/loading.js';
import { referentsOfSymbol } from '../../inspect/referents/lookup.js';
import { keyOf } from '../../inspect/symbol-id.js';
import { isWithin } from '../../syntax/enclosing.js';
import { parsedAnnotationOf } from '../../syntax/quoted-annotation.js';
import type { Node, Statement } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { refuse } from '../change.js';
import { absoluteNameOf, dottedName, type ImportStatement, type NewImport } from '../imports/statements.js';
import type { File } from '../plan.js';
import { isShared } from '../refactor/evaluation.js';

export interface Dependency {
  readonly name: string;
  /** What the name means. */
  readonly keys: string;
  /** None for a builtin. The names of modules are absolute. */
  readonly imports: readonly NewImport[];
}

/** To import one of these would change the module that does so. */
const OF_ITS_MODULE = /^__(?:all|path|getattr|dir)__$/;

export function dependenciesOf(file: File, statement: Statement): Dependency[] {
  const { engine, module } = file;
  const { bound } = module;
  const names = new Set<string>();
  const visit = (node: Node): void => {
    if (node.kind === 'Global') refuse('It assigns a variable of its module');
    if (node.kind === 'String' && computedTypeOf(engine, module, node) && parsedAnnotationOf(node))
      walk(parsedAnnotationOf(node)!, visit);
    if (node.kind !== 'Name' || bound.declarationAt(node)) return;
    const scope = bound.lookUpFrom(node, node.name)?.scope.kind ?? 'module';
    if (scope === 'module' || (scope === 'class' && bound.moduleScope.symbols.has(node.name))) names.add(node.name);
  };
  walk(statement, visit);
  return [...names].flatMap((name) => {
    const symbol = bound.moduleScope.symbols.get(name);
    if (OF_ITS_MODULE.test(name)) refuse(`It reads "${name}", which would mean something else in another module`);
    // Every module has a `__name__` and its like, without declaring them.
    if (symbol ? symbol.declarations.some(({ node }) => isWithin(node, statement)) : name.startsWith('__')) return [];
    if (symbol && isShared(symbol)) refuse(`It reads "${name}", which its module assigns again`);
    const isBuiltin = lookUpName(engine, module, bound.moduleScope, name)?.module.name === 'builtins';
    const copies =
      symbol && !bound.moduleScope.sideSymbols?.has(name)
        ? symbol.declarations.map((each) => copyOf(file, each))
        : [undefined];
    const imports = isBuiltin
      ? []
      : copies.every((each) => each !== undefined)
        ? copies
        : [{ module: module.name, name }];
    return { name, keys: meaningOf(file, name), imports };
  });
}

/** The same in two modules if the name means the same there. Empty if it means nothing. */
export function meaningOf({ engine, module }: File, name: string): string {
  const located = lookUpName(engine, module, module.bound.moduleScope, name);
  return (located ? referentsOfSymbol(engine, located) : []).map((each) => keyOf(engine, each)).join();
}

/** An import that is made whatever happens can be made again elsewhere. */
function copyOf(file: File, { kind, node }: Declaration): NewImport | undefined {
  if (kind !== 'import') return undefined;
  const statement = node.parent as ImportStatement;
  const isForCheckers = isOnlyForCheckers(statement);
  if (statement.parent!.kind !== 'Module' && !isForCheckers) return undefined;
  const [path, alias] = [dottedName(node.parts), node.asName?.name];
  return statement.kind === 'Import'
    ? { module: path, alias, isForCheckers }
    : { module: absoluteNameOf(file, statement), name: path, alias, isForCheckers };
}

/** `global` and `nonlocal`. */
import type * as tree from '../syntax/tree.js';
import type { Binder, OpenScope } from './binder.js';
import type { ScopeError } from './scope.js';

export function bindOuterNames(binder: Binder, statement: tree.Global | tree.Nonlocal): void {
  const { scope } = binder;
  for (const node of statement.names) {
    const owner = statement.kind === 'Global' ? moduleOf(scope) : nonlocalOwner(scope, node.name);
    const kind = owner ? conflictOf(binder, node.name, owner) : missingOwnerError(scope);
    if (kind) scope.errors.push({ kind, node });
    if (owner && owner !== scope && !scope.symbols.has(node.name)) scope.outerNames.set(node.name, owner);
  }
}

function moduleOf(scope: OpenScope): OpenScope {
  return scope.parent ? moduleOf(scope.parent) : scope;
}

function nonlocalOwner(scope: OpenScope, name: string): OpenScope | undefined {
  for (let outer = scope.parent; outer?.parent; outer = outer.parent) {
    if (outer.kind === 'class') {
      if (name === '__class__') return outer;
      continue;
    }
    const owner = outer.symbols.has(name) ? outer : outer.outerNames.get(name);
    if (owner) return owner.kind === 'module' ? undefined : owner;
  }
  return undefined;
}

function missingOwnerError(scope: OpenScope): ScopeError['kind'] {
  return scope.kind === 'module' ? 'nonlocalAtModuleLevel' : 'nonlocalWithoutBinding';
}

function conflictOf(binder: Binder, name: string, owner: OpenScope): ScopeError['kind'] | undefined {
  const { scope } = binder;
  if (owner.kind === 'typeParameters') return 'nonlocalTypeParameter';
  const earlierOwner = scope.outerNames.get(name);
  if (earlierOwner && earlierOwner !== owner) return 'globalAndNonlocal';
  const first = scope.symbols.get(name)?.declarations[0];
  if (first?.kind === 'parameter') return 'parameterDeclaredOuter';
  if (first && first.kind !== 'import') return 'assignedBeforeDeclaration';
  const isRead = (read: tree.Name): boolean => read.name === name && binder.file.scopesAround.get(read.id) === scope;
  return binder.namesRead.some(isRead) ? 'usedBeforeDeclaration' : undefined;
}

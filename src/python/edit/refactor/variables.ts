/** How some of a function's code uses the function's variables. */
import type { Scope } from '../../binding/scope.js';
import type { Module } from '../../program/module.js';
import { isWithin } from '../../syntax/enclosing.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Node, Span, Statement } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { blockOf } from './layout.js';

export interface Access {
  readonly name: string;
  readonly node: Node;
  readonly isWrite: boolean;
  /** It lies in a function, a lambda or a generator, which may run at any later time. */
  readonly isDeferred: boolean;
}

/** The names that surely have a value. Undefined where no path leads. */
type Known = ReadonlySet<string> | undefined;

export interface Passage {
  /** The reads that may see a value from before the code. */
  readonly inherited: readonly Access[];
  readonly assigned: Known;
}

export class Variables {
  /** In source order. */
  readonly accesses: readonly Access[];
  readonly #body: readonly Statement[];
  readonly #parameters: readonly string[];

  constructor({ bound }: Module, scope: Scope, body: readonly Statement[]) {
    const accesses: Access[] = [];
    const visit = (node: Node): void => {
      const declaration = bound.declarationAt(node);
      const name = node.kind === 'Name' ? node.name : node.kind === 'Attribute' ? undefined : declaration?.name;
      if (name === undefined || node.kind === 'Parameter') return;
      const symbol = declaration
        ? (bound.lookUp(declaration.scope, name) ?? bound.lookUpFrom(node, name))
        : bound.lookUpFrom(node, name);
      const isOwn =
        symbol?.scope === scope || (symbol?.scope.kind === 'class' && !declaration && scope.symbols.has(name));
      const { parent } = node;
      if (!isOwn || (parent?.kind === 'AnnotatedAssign' && !parent.value && parent.target === node)) return;
      const access = { name, node, isDeferred: isDeferred(node, scope.node) };
      if (!declaration || parent?.kind === 'AugmentedAssign') accesses.push({ ...access, isWrite: false });
      if (declaration) accesses.push({ ...access, isWrite: true });
    };
    for (const statement of body) walk(statement, visit);
    this.accesses = accesses;
    this.#body = body;
    this.#parameters = scope.node.kind === 'FunctionDef' ? scope.node.parameters.map(({ name }) => name.name) : [];
  }

  within(span: Span): Access[] {
    return this.accesses.filter(({ node }) => isWithin(node, span));
  }

  through(nodes: readonly Node[]): Passage {
    const inherited: Access[] = [];
    return { inherited, assigned: this.#follow(nodes, new Set(), (access) => inherited.push(access)) };
  }

  /** Whether a variable has a value when a node starts. */
  boundnessAt(start: Node, name: string): 'always' | 'perhaps' | 'never' {
    let isSure = false;
    this.#follow(
      this.#body,
      new Set(this.#parameters),
      () => {},
      (node, known) => {
        if (isWithin(start, node)) isSure = known?.has(name) ?? true;
      },
    );
    const reach = loopsAround(start).at(-1)?.end ?? start.start;
    return isSure
      ? 'always'
      : this.accesses.some((each) => each.isWrite && each.name === name && each.node.start < reach)
        ? 'perhaps'
        : 'never';
  }

  /** The names whose values may be read once a statement has run. */
  liveAfter(last: Statement): Set<string> {
    const later: Access[] = [];
    for (let node: Node = last; (node.parent && node.kind !== 'FunctionDef') || node === last; node = node.parent!) {
      const block = blockOf(node) ?? [];
      const parent = node.parent!;
      const rest = this.through(block.slice(block.indexOf(node as Statement) + 1));
      later.push(...rest.inherited);
      if (parent.kind === 'For' || parent.kind === 'While') later.push(...this.through([parent]).inherited);
      if (parent.kind === 'Try')
        later.push(...this.within({ start: node.end, end: parent.end }).filter((each) => !each.isWrite));
    }
    return new Set(later.map(({ name }) => name));
  }

  #follow(
    nodes: readonly Node[],
    start: Known,
    onInherited: (access: Access) => void,
    onReach?: (node: Node, known: Known) => void,
  ): Known {
    const block = (list: readonly (Node | undefined)[], known: Known): Known =>
      list.reduce((before, node) => (node ? step(node, before) : before), known);
    const step = (node: Node, known: Known): Known => {
      onReach?.(node, known);
      switch (node.kind) {
        case 'If':
          return meet([
            ...node.branches.map(({ test, statements }) => block([test, ...statements], known)),
            block(node.otherwise, known),
          ]);
        case 'While':
        case 'For': {
          const entry = step(node.kind === 'For' ? node.iterable : node.test, known);
          block([node.kind === 'For' ? node.target : undefined, ...node.statements], entry);
          block(node.otherwise, entry);
          return entry;
        }
        case 'Try': {
          const handled = node.handlers.map(({ exception, target, statements }) => {
            const after = block([exception, target, ...statements], known);
            return after && new Set([...after].filter((name) => name !== target?.name));
          });
          const ends = meet([block([...node.statements, ...node.otherwise], known), ...handled]);
          const last = block(node.finalizer, known);
          return ends && last && new Set([...ends, ...last]);
        }
        case 'With':
          return block([...node.items, ...node.statements], known);
        case 'Match': {
          const entry = step(node.subject, known);
          return meet([
            entry,
            ...node.cases.map(({ pattern, guard, statements }) => block([pattern, guard, ...statements], entry)),
          ]);
        }
        default: {
          const accesses = this.within(node);
          for (const each of accesses) if (!each.isWrite && !known?.has(each.name)) onInherited(each);
          const written = accesses.filter((each) => each.isWrite && !each.isDeferred && isSure(each.node, node));
          return !known || /^(?:Return|Raise|Break|Continue)$/.test(node.kind)
            ? undefined
            : new Set([...known, ...written.map(({ name }) => name)]);
        }
      }
    };
    return block(nodes, start);
  }
}

/** The innermost first, within the node's own function. */
export function loopsAround(node: Node): Node[] {
  const loops: Node[] = [];
  for (let outer = node.parent; outer && outer.kind !== 'FunctionDef'; outer = outer.parent)
    if (outer.kind === 'For' || outer.kind === 'While') loops.push(outer);
  return loops;
}

function meet(paths: readonly Known[]): Known {
  const [first, ...rest] = paths.filter((path) => path !== undefined);
  return first && new Set([...first].filter((name) => rest.every((path) => path.has(name))));
}

/** A `:=` may lie in a part that is skipped. */
function isSure(target: Node, whole: Node): boolean {
  for (let node = target; node !== whole && node.parent; node = node.parent)
    if (/^(?:Logical|Conditional|Comprehension|Assert)$/.test(node.parent.kind)) return false;
  return true;
}

function isDeferred(node: Node, top: Node): boolean {
  for (let inner = node; inner.parent && inner.parent !== top; inner = inner.parent) {
    const outer = inner.parent;
    if (
      outer.kind === 'Lambda' ? outer.body === inner : outer.kind === 'FunctionDef' && inner.start >= outer.body.start
    )
      return true;
    const isLazy =
      outer.kind === 'Comprehension' && outer.form === 'generator' && !isWithin(node, outer.clauses[0]!.iterable);
    if (isLazy && !isUsedUp(outer)) return true;
  }
  return false;
}

function isUsedUp({ parent }: Node): boolean {
  const call = parent?.parent;
  return (
    call?.kind === 'Call' &&
    /^(?:any|all|sum|min|max|list|tuple|set|frozenset|dict|sorted|next|join|extend|update)$/.test(
      lastNameOf(call.callee),
    )
  );
}

/** The statements that build a module's `__all__`. */
import type * as tree from '../syntax/tree.js';
import type { DunderAllStep } from './scope.js';

/** What a statement at module level does to `__all__`; undefined for nearly all. */
export function dunderAllStepsOf(statement: tree.Statement): DunderAllStep[] | undefined {
  switch (statement.kind) {
    case 'Assign':
      return statement.targets.some(isDunderAll) ? stepsToSet(statement.value) : undefined;
    case 'AnnotatedAssign':
      return isDunderAll(statement.target) && statement.value ? stepsToSet(statement.value) : undefined;
    case 'AugmentedAssign':
      return isDunderAll(statement.target) ? stepsToAdd(statement.value) : undefined;
    case 'ExpressionStatement':
      return statement.value.kind === 'Call' ? stepsOfCall(statement.value) : undefined;
    case 'ImportFrom': {
      const source = statement.aliases.find(({ parts, asName }) => (asName ?? parts[0])?.name === '__all__');
      return (
        source && [
          { kind: 'set', names: [] },
          { kind: 'addModule', source },
        ]
      );
    }
    default:
      return undefined;
  }
}

function stepsOfCall({ callee, args }: tree.Call): DunderAllStep[] | undefined {
  if (callee.kind !== 'Attribute' || !isDunderAll(callee.value)) return undefined;
  const method = callee.member.name;
  const value = args[0]?.value;
  if (!value) return undefined;
  if (method === 'extend') return stepsToAdd(value);
  if (value.kind !== 'String' || (method !== 'append' && method !== 'remove')) return [{ kind: 'dynamic' }];
  return [{ kind: method === 'append' ? 'add' : 'remove', names: [value] }];
}

function stepsToSet(value: tree.Expression): DunderAllStep[] {
  const terms = termsOf(value);
  // `__all__ = __all__ + ["more"]` keeps what is there.
  if (terms.some(isDunderAll)) return terms.filter((term) => !isDunderAll(term)).flatMap(stepsToAdd);
  const steps = stepsToAdd(value);
  if (steps[0]?.kind === 'add') return steps.with(0, { kind: 'set', names: steps[0].names });
  return [{ kind: 'set', names: [] }, ...steps];
}

function stepsToAdd(value: tree.Expression): DunderAllStep[] {
  return termsOf(value).flatMap((term): DunderAllStep[] => {
    if (term.kind === 'Attribute' && term.member.name === '__all__') return [{ kind: 'addModule', source: term.value }];
    if (term.kind !== 'List' && term.kind !== 'Tuple') return [{ kind: 'dynamic' }];
    const names = term.elements.filter((element) => element.kind === 'String');
    const others = term.elements.filter((element) => element.kind !== 'String');
    return [
      { kind: 'add', names },
      ...others.flatMap((other): DunderAllStep[] =>
        other.kind === 'Starred' ? stepsToAdd(other.value) : [{ kind: 'dynamic' }],
      ),
    ];
  });
}

function termsOf(sum: tree.Expression): tree.Expression[] {
  const terms: tree.Expression[] = [];
  let rest = sum;
  for (; rest.kind === 'Binary' && rest.operator === '+'; rest = rest.left) terms.push(rest.right);
  return [rest, ...terms.reverse()];
}

function isDunderAll(node: tree.Expression): boolean {
  return node.kind === 'Name' && node.name === '__all__';
}

/** The refactorings that are offered for a selection, or at a cursor. */
import { namesakesIn } from '../../inspect/references.js';
import { joinPath, parentOf } from '../../modules/files/paths.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { ancestorsAt, nodeAt } from '../../syntax/locate.js';
import type { FunctionDef, Node, Parameter, Span } from '../../syntax/tree.js';
import type { Action } from '../action.js';
import { type Change, orRefusal } from '../change.js';
import { moveDefinition } from '../move/definition.js';
import { snakeCase } from '../names.js';
import { type Codebase, type File, inFile } from '../plan.js';
import { listingsOf } from '../rename/exposure.js';
import { extractFunction, extractMethod, isInMethod } from './extract-function.js';
import { extractVariable } from './extract-variable.js';
import { abstractMemberActions, missingCaseActions, missingDefinitionActions } from './generate.js';
import { inlineVariable, variableAt } from './inline-variable.js';
import { reshapingOf, spelled } from './parameters.js';
import { selectedExpression, selectedNodes } from './selection.js';
import { changeSignature, receiverCountOf } from './signature.js';

export function refactoringsAt(file: File, span: Span): Action[] {
  const { path, isStub } = file.module;
  if (isStub) return [];
  const node = nodeAt(file.module.file, span.start);
  const variable = node.end >= span.end ? variableAt(file, span.start) : undefined;
  const inlining: Action | undefined = variable && {
    title: `Inline the variable "${variable.symbol.name}"`,
    kind: 'refactor.inline',
    plan: (codebase) => inlineVariable(codebase, path, span.start),
  };
  return [...extractions(file, span), ...(inlining ? [inlining] : []), ...moves(file, node), ...reshapings(file, node)];
}

/** On the header of a class or a `match`, or on a name that nothing declares. */
export function completionsAt(file: File, offset: number): Action[] {
  const { file: parsed } = file.module;
  const holder = ancestorsAt(parsed, offset).find(({ kind }) => kind === 'ClassDef' || kind === 'Match');
  return [
    ...missingDefinitionActions(file, offset),
    ...(holder?.kind === 'ClassDef' && offset < (holder.body.statements[0]?.start ?? 0)
      ? abstractMemberActions(file, holder)
      : []),
    ...(holder?.kind === 'Match' && offset <= holder.subject.end ? missingCaseActions(file, holder) : []),
  ];
}

function extractions(file: File, span: Span): Action[] {
  const { file: parsed } = file.module;
  const expression = selectedExpression(parsed, span);
  const nodes = selectedNodes(parsed, span);
  if (!nodes[0]) return [];
  const { path } = file.module;
  const offer = (title: string, work: (again: File, codebase: Codebase) => Change, addsGlobal: boolean): Action => ({
    title,
    kind: 'refactor.extract',
    *plan(codebase) {
      const change = yield* inFile(path, (again) => work(again, codebase));
      const listings = addsGlobal ? yield* listingsOf(codebase, path) : [];
      return { ...change, doubts: [...change.doubts, ...listings] };
    },
  });
  const nodesIn = ({ module }: File): Node[] => selectedNodes(module.file, span);
  const variable = (again: File): Change => extractVariable(again, selectedExpression(again.module.file, span)!);
  const home = enclosingBody(nodes[0]);
  return [
    ...(expression ? [offer('Extract a variable', variable, !home)] : []),
    ...(isInMethod(file, nodes[0])
      ? [offer('Extract a method', (again, codebase) => extractMethod(again, nodesIn(again), codebase), false)]
      : []),
    offer('Extract a function', (again) => extractFunction(again, nodesIn(again)), true),
  ];
}

/** An editor cannot ask where to, so it is a module of the definition's own name. */
function moves({ module: { path, isCell } }: File, { kind, parent }: Node): Action[] {
  const isDefinition = kind === 'Identifier' && (parent?.kind === 'FunctionDef' || parent?.kind === 'ClassDef');
  if (!isDefinition || parent.parent!.kind !== 'Module' || isCell) return [];
  const { name } = parent.name;
  const fileName = `${snakeCase(name)}.py`;
  const to = joinPath(parentOf(path), fileName);
  return to === path
    ? []
    : [
        {
          title: `Move "${name}" to ${fileName}`,
          kind: 'refactor.move',
          isCostly: true,
          plan: (codebase) => moveDefinition(codebase, path, name, to),
        },
      ];
}

function reshapings(file: File, { kind, parent }: Node): Action[] {
  if (kind !== 'Identifier' || parent?.kind !== 'Parameter' || parent.parent!.kind !== 'FunctionDef') return [];
  const fn = parent.parent as FunctionDef;
  const { path, bound } = file.module;
  const old = fn.parameters.slice(receiverCountOf(file, fn));
  const index = old.indexOf(parent);
  const slots = old.map(({ name, form }) => ({ name: name.name, form }));
  const { name } = parent.name;
  const swapped = (other: number): typeof slots | undefined =>
    old[other]?.form === parent.form ? slots.with(index, slots[other]!).with(other, slots[index]!) : undefined;
  const isUsed = namesakesIn(file, name).some(
    ({ node }) => node.kind === 'Name' && bound.lookUpFrom(node, name)?.scope.node === fn,
  );
  const asKeyword = (slot: (typeof slots)[number], at: number): typeof slot =>
    at >= index && slot.form === 'standard' ? { ...slot, form: 'keywordOnly' } : slot;
  const mayBeKeyword = parent.form === 'standard' && !old.some(({ form }: Parameter) => form === 'variadic');
  const lists = {
    [`Move the parameter "${name}" to the left`]: swapped(index - 1),
    [`Move the parameter "${name}" to the right`]: swapped(index + 1),
    [`Take only keywords from "${name}" on`]: mayBeKeyword ? slots.map(asKeyword) : undefined,
    [`Remove the unused parameter "${name}"`]:
      isUsed || parent.form === 'variadic' || parent.form === 'keywords' ? undefined : slots.toSpliced(index, 1),
  };
  const offset = fn.name.start;
  return Object.entries(index < 0 ? {} : lists).flatMap(([title, list]): Action | [] => {
    const wanted = list && spelled(list);
    if (!wanted || 'kind' in orRefusal(() => reshapingOf(old, wanted))) return [];
    return {
      title,
      kind: 'refactor.rewrite',
      isCostly: true,
      plan: (codebase) => changeSignature(codebase, path, offset, wanted),
    };
  });
}

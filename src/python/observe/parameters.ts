/** What a parameter is given: by the project's calls, by its default, and by those who call the function back. */

import { computedTypeOf } from '../infer/answers.js';
import { tupleElementsOf } from '../infer/classes/generics.js';
import { collected } from '../infer/declarations/function.js';
import { injectedInto } from '../infer/framework.js';
import { handleOfNode } from '../program/handles.js';
import type { Module } from '../program/module.js';
import { classOfMethod } from '../syntax/enclosing.js';
import type { Argument, Call, Expression, FunctionDef, Lambda, Parameter } from '../syntax/tree.js';
import { isVariadic } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { argumentFor, type Position, positionOf, shifted } from './arguments.js';
import { storesOf } from './attributes.js';
import { callersOf, isFitFor } from './callers.js';
import { fillsOf } from './containers.js';
import { type Clue, clueFrom, conclude, consult, type Finding, tells } from './evidence.js';
import { observe } from './expressions.js';
import { dispatchedTo } from './guesses/dispatch.js';
import { documentedTypeOf } from './guesses/docstrings.js';
import { guessFromOverrides } from './guesses/overrides.js';
import { guessFromUses, widenedByUses } from './guesses/uses.js';
import { alternativesOf, isOpen, isTelling, merge } from './merge.js';
import { readsOf } from './references.js';
import { observeElement } from './returns.js';
import { mayGuess, type View } from './rounds.js';

type Callable = FunctionDef | Lambda;

export function observeParameter(view: View, module: Module, node: Parameter): Type {
  const { engine, binding } = view;
  const holder = node.parent as Callable;
  const bound = binding?.node === holder ? binding.types.args[holder.parameters.indexOf(node)] : undefined;
  if (bound && isTelling(bound)) return bound;
  const plain = computedTypeOf(engine, module, node.name) ?? engine.types.unknown;
  // The project's calls say nothing of what others give a library.
  if (!isOpen(plain) || module.isLibrary || module.isStub || (node.annotation && !isTelling(plain))) return plain;
  return merge(engine, [
    consult(view, 'parameter', node, undefined, (inner) => findParameter(inner, module, node)),
    plain,
  ]);
}

function findParameter(view: View, module: Module, node: Parameter): Finding {
  const { engine } = view;
  const holder = node.parent as Callable;
  const site = { module, node: node.name };
  const subject = { kind: 'parameter', name: node.name.name, site } as const;
  if (node.form === 'variadic' || node.form === 'keywords')
    return conclude(engine, subject, collectedBy(view, module, node));

  const { defaultValue } = node;
  const clues = [
    ...dispatchedTo(engine, module, node),
    ...givenAt(view, module, holder, positionOf(node)),
    ...setBy(view, module, node),
  ];
  const injected = injectedInto(engine, module, node)?.guess;
  if (injected) clues.push(clueFrom(view, 'callback', site, () => injected));
  if (defaultValue)
    clues.push(clueFrom(view, 'default', { module, node: defaultValue }, () => observe(view, module, defaultValue)));
  const reads = (): ReturnType<typeof readsOf> => readsOf(engine, module, node);
  clues.push(
    ...fillsOf(
      view,
      merge(
        engine,
        clues.map(({ type }) => type),
      ),
      reads,
    ),
  );
  clues.push(...widenedByUses(view, clues, reads));
  if (!tells(clues) && mayGuess(view)) {
    clues.push(...documentedTypeOf(engine, module, node));
    if (!tells(clues)) clues.push(...guessFromOverrides(view, module, node));
    if (!tells(clues)) clues.push(...guessFromUses(view, site, node.name.name, reads()));
  }
  return conclude(engine, subject, clues);
}

function givenAt(view: View, home: Module, holder: Callable, position: Position): Clue[] {
  return callersOf(view, home, holder).flatMap((caller): Clue[] => {
    if (!isFitFor(holder, caller)) return [];
    const { module, node, skipped } = caller;
    const { index } = shifted(position, -skipped);
    if (caller.kind === 'implied') {
      const type = index === undefined ? undefined : caller.types[index];
      return type ? [clueFrom(view, 'callback', caller, () => type)] : [];
    }
    if (caller.kind === 'deferred') {
      const source = index === undefined ? undefined : caller.sources[index];
      return source
        ? [
            clueFrom(view, 'callback', { module, node: source.node }, () =>
              source.isEach
                ? observeElement(view, observe(view, module, source.node))
                : observe(view, module, source.node),
            ),
          ]
        : [];
    }
    const argument = argumentFor(node as Call, shifted(position, -skipped));
    if (!argument) return [];
    const kind = caller.kind === 'namesake' ? 'namesakeArgument' : 'argument';
    return [
      clueFrom(view, kind, { module, node: argument.value }, () =>
        observeArgument(view, module, argument, shifted(position, -skipped)),
      ),
    ];
  });
}

function observeArgument(view: View, module: Module, argument: Argument, position: Position): Type {
  const { engine } = view;
  const { star, value } = argument;
  if (!star) return observe(view, module, value);
  const { args } = argument.parent as Call;
  const offset = (position.index ?? 0) - args.indexOf(argument);
  const forwarded = collectorNamedBy(module, value);
  if (forwarded) {
    const { index } = positionOf(forwarded);
    const takesNames = args.some((each) => each.star === '**');
    const outer = { index: star === '*' ? index! + offset : undefined, name: takesNames ? position.name : undefined };
    return observeForwarded(view, module, forwarded, outer);
  }
  const values = alternativesOf(engine, observe(view, module, value)).map((each) => {
    if (star === '**') return engine.types.unknown;
    const elements = tupleElementsOf(engine, each);
    return elements && !elements.some(isVariadic)
      ? (elements[offset] ?? engine.types.unknown)
      : observeElement(view, each);
  });
  return merge(engine, values);
}

/** The `*args` or `**kwargs` that a name reads. */
function collectorNamedBy({ bound }: Module, value: Expression): Parameter | undefined {
  const node = value.kind === 'Name' ? bound.lookUpFrom(value, value.name)?.declarations[0]?.node : undefined;
  return node?.kind === 'Parameter' && (node.form === 'variadic' || node.form === 'keywords') ? node : undefined;
}

/** One of the values that `*args` or `**kwargs` collects. */
function observeForwarded(view: View, module: Module, collector: Parameter, position: Position): Type {
  return consult(view, 'forwarded', collector, `${position.index} ${position.name}`, (inner) => {
    const subject = { kind: 'parameter', name: collector.name.name, site: { module, node: collector.name } } as const;
    return conclude(inner.engine, subject, givenAt(inner, module, collector.parent as Callable, position));
  });
}

/** `kwargs["name"]`, `kwargs.get("name")` and `kwargs.pop("name")`. */
export function observeKeyword(
  view: View,
  module: Module,
  mapping: Expression,
  key: Expression | undefined,
): Type | undefined {
  const collector = key?.kind === 'String' ? collectorNamedBy(module, mapping) : undefined;
  if (collector?.form !== 'keywords' || collector.annotation || key?.kind !== 'String') return undefined;
  return observeForwarded(view, module, collector, { index: undefined, name: key.value });
}

/** The values of `**kwargs` have nothing in common, so only `*args` learns. */
function collectedBy(view: View, module: Module, node: Parameter): Clue[] {
  const { index } = positionOf(node);
  const clues =
    node.form === 'variadic'
      ? [0, 1, 2].flatMap((offset) =>
          givenAt(view, module, node.parent as Callable, { index: index! + offset, name: undefined }),
        )
      : [];
  return clues.map((clue) => ({ ...clue, type: collected(view.engine, 'variadic', clue.type) }));
}

/** A property's setter is given what is stored. */
function setBy(view: View, module: Module, node: Parameter): Clue[] {
  const holder = node.parent as Callable;
  const isSetter =
    holder.kind === 'FunctionDef' &&
    holder.decorators.some((each) => each.kind === 'Attribute' && each.member.name === 'setter');
  const cls = isSetter && classOfMethod(holder);
  return cls ? storesOf(view, module, handleOfNode(module, cls), holder.name.name) : [];
}

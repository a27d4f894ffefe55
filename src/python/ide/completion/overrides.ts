/** After `def` in a class: the methods of its bases, each written out with its signature and a call to `super()`. */
import { headerOf } from '../../infer/classes/header.js';
import { classScopeOf } from '../../infer/classes/members.js';
import { lookUpName } from '../../infer/names/lookup.js';
import { referentsInClass } from '../../inspect/referents/referent.js';
import { handleOfNode, moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Expression, FunctionDef, Parameter } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { scopeAt } from '../cursor.js';
import { type Edit, indentationAt, insertion, lineBreakOf } from '../file.js';
import { describe } from '../hover.js';
import { hasDecorator, writtenKindOf } from '../kinds.js';
import { type Candidate, type Prompt, Tier, tierOf } from './candidate.js';

export function overrideCandidates(prompt: Prompt): Candidate[] {
  const { engine, module, start, offset } = prompt;
  const { lines, text } = module.file;
  const line = lines.lineAt(start);
  const scope = scopeAt(module, lines.startOf(line) + indentationAt(module.file, start).length);
  if (scope.node.kind !== 'ClassDef') return [];
  const hasSignature = /^\w*\s*\(/.test(text.slice(offset, lines.endOf(line)));
  const isDefined = (name: string): boolean =>
    scope.symbols
      .get(name)
      ?.declarations.some(({ node }) => node.kind !== 'FunctionDef' || node.name.start !== start) ?? false;

  const found = new Map<string, Candidate>();
  for (const { of: base } of headerOf(engine, handleOfNode(module, scope.node)).mro.slice(1)) {
    for (const [name, { declarations }] of classScopeOf(engine, base)?.symbols ?? []) {
      const method =
        declarations[0] && writtenKindOf(declarations[0]) === 'property' ? declarations[0] : declarations.at(-1);
      if (
        method?.kind !== 'function' ||
        found.has(name) ||
        !prompt.wants(name) ||
        isDefined(name) ||
        hasDecorator(method.node, /^final$/)
      )
        continue;
      const tier = hasDecorator(method.node, /^abstract/)
        ? Tier.Expected
        : name === '__init__'
          ? Tier.Local
          : tierOf(name, Tier.Local);
      const describeMethod: Candidate['describe'] = () =>
        describe(prompt, { name, referents: referentsInClass(engine, base, name) });
      const written = hasSignature ? {} : writtenOut(prompt, moduleOf(base), method.node, scope.node.name.start);
      found.set(name, { label: name, kind: 'method', tier, describe: describeMethod, ...written });
    }
  }
  return [...found.values()];
}

function writtenOut(
  prompt: Prompt,
  home: Module,
  method: FunctionDef,
  classStart: number,
): Pick<Candidate, 'text' | 'placeholder' | 'sideEdit'> {
  const { file } = prompt.module;
  const margin = indentationAt(file, prompt.start);
  const step = margin.slice(indentationAt(file, classStart).length) || '    ';
  const returns = method.returns && copyOf(prompt, home, method.returns);
  const header = `${method.name.name}(${parameterList(prompt, home, method.parameters)})${returns ? ` -> ${returns}` : ''}:`;
  const head = header + lineBreakOf(file) + margin + step;
  const body = prompt.module.isStub ? '...' : bodyFor(method);
  const placeholder = { start: head.length, end: head.length + body.length };
  return { text: head + body, placeholder, sideEdit: preambleFor(prompt, method) };
}

/** The decorator and the `async` that an override needs before its `def`, unless they are typed already. */
function preambleFor({ module: { file }, start }: Prompt, method: FunctionDef): Edit | undefined {
  const margin = indentationAt(file, start);
  const line = file.lines.lineAt(start);
  const opening = file.lines.startOf(line) + margin.length;
  const decorator = ['classmethod', 'staticmethod', 'property'].find((name) =>
    hasDecorator(method, new RegExp(`${name}$`)),
  );
  const isDecorated = file.lines
    .textOf(line - 1)
    .trimStart()
    .startsWith('@');
  const text =
    (decorator && !isDecorated ? `@${decorator}${lineBreakOf(file)}${margin}` : '') +
    (method.isAsync && !file.text.startsWith('async', opening) ? 'async ' : '');
  return text ? insertion(opening, text) : undefined;
}

function parameterList(prompt: Prompt, home: Module, parameters: readonly Parameter[]): string {
  const parts = parameters.flatMap(({ form, name, annotation, defaultValue }, index) => {
    const [previous, next] = [parameters[index - 1]?.form, parameters[index + 1]?.form];
    const type = annotation && copyOf(prompt, home, annotation);
    const value = defaultValue && (copyOf(prompt, home, defaultValue) ?? '...');
    const own =
      starOf(form) + name.name + (type ? `: ${type}` : '') + (value ? (type ? ` = ${value}` : `=${value}`) : '');
    const opensKeywords = form === 'keywordOnly' && previous !== 'keywordOnly' && previous !== 'variadic';
    return [...(opensKeywords ? ['*'] : []), own, ...(form === 'positionalOnly' && next !== form ? ['/'] : [])];
  });
  return parts.join(', ');
}

function bodyFor(method: FunctionDef): string {
  if (hasDecorator(method, /^abstract/)) return 'raise NotImplementedError';
  const { name, parameters, returns, isAsync } = method;
  const passed = hasDecorator(method, /^staticmethod$/) || name.name === '__new__' ? parameters : parameters.slice(1);
  const args = passed.map(({ form, name: { name: own } }) =>
    form === 'keywordOnly' ? `${own}=${own}` : starOf(form) + own,
  );
  const call = `${isAsync ? 'await ' : ''}super().${name.name}${hasDecorator(method, /property$/) ? '' : `(${args.join(', ')})`}`;
  const givesNothing = name.name === '__init__' || (returns?.kind === 'Constant' && returns.value === 'None');
  return givesNothing ? call : `return ${call}`;
}

function starOf(form: Parameter['form']): string {
  return form === 'variadic' ? '*' : form === 'keywords' ? '**' : '';
}

/** Its text, unless it uses a name that this file lacks. */
function copyOf({ engine, module }: Prompt, home: Module, expression: Expression): string | undefined {
  let isKnown = true;
  walk(expression, (node) => {
    if (node.kind === 'Name' && !lookUpName(engine, module, module.bound.moduleScope, node.name)) isKnown = false;
  });
  const text = home.file.text.slice(expression.start, expression.end);
  return isKnown && !/[\r\n]/.test(text) ? text : undefined;
}

/** After `def` in a class: the methods of its bases, each written out with its signature and a call to `super()`. */

import { decoratorOf, headerOf } from '../../edit/refactor/method-header.js';
import { type Edit, indentationAt, insertion, lineBreakOf } from '../../edit/text.js';
import { ancestorsOf, type Method, overridableMethodsOf } from '../../inspect/inheritance.js';
import { isMarked } from '../../inspect/marks.js';
import { referentsInClass } from '../../inspect/referents/referent.js';
import type { Engine } from '../../program/engine.js';
import { handleOfNode } from '../../program/handles.js';
import { starsOf } from '../../syntax/idioms.js';
import { scopeAt } from '../cursor.js';
import { describe } from '../hover.js';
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
  for (const base of ancestorsOf(engine, handleOfNode(module, scope.node))) {
    for (const method of overridableMethodsOf(engine, base, prompt.wants)) {
      const { name } = method.declaration;
      if (found.has(name) || isDefined(name)) continue;
      const tier = isMarked(engine, method, 'abstract')
        ? Tier.Expected
        : name === '__init__'
          ? Tier.Local
          : tierOf(name, Tier.Local);
      const describeMethod: Candidate['describe'] = () =>
        describe(prompt, { name, referents: referentsInClass(engine, base, name) });
      const written = hasSignature ? {} : writtenOut(prompt, method, scope.node.name.start);
      found.set(name, { label: name, kind: 'method', tier, describe: describeMethod, ...written });
    }
  }
  return [...found.values()];
}

function writtenOut(
  prompt: Prompt,
  overridden: Method,
  classStart: number,
): Pick<Candidate, 'text' | 'placeholder' | 'sideEdit'> {
  const { file } = prompt.module;
  const margin = indentationAt(file, prompt.start);
  const step = margin.slice(indentationAt(file, classStart).length) || '    ';
  const head = headerOf(prompt, overridden, classStart) + lineBreakOf(file) + margin + step;
  const body = prompt.module.isStub ? '...' : bodyFor(prompt.engine, overridden);
  const placeholder = { start: head.length, end: head.length + body.length };
  return { text: head + body, placeholder, sideEdit: preambleFor(prompt, overridden) };
}

/** The decorator and the `async` that an override needs before its `def`, unless they are typed already. */
function preambleFor({ engine, module: { file }, start }: Prompt, method: Method): Edit | undefined {
  const margin = indentationAt(file, start);
  const line = file.lines.lineAt(start);
  const opening = file.lines.startOf(line) + margin.length;
  const decorator = decoratorOf(engine, method);
  const isDecorated = file.lines
    .textOf(line - 1)
    .trimStart()
    .startsWith('@');
  const text =
    (decorator && !isDecorated ? `@${decorator}${lineBreakOf(file)}${margin}` : '') +
    (method.declaration.node.isAsync && !file.text.startsWith('async', opening) ? 'async ' : '');
  return text ? insertion(opening, text) : undefined;
}

function bodyFor(engine: Engine, method: Method): string {
  if (isMarked(engine, method, 'abstract')) return 'raise NotImplementedError';
  const { name, parameters, returns, isAsync } = method.declaration.node;
  const passed = isMarked(engine, method, 'staticmethod') || name.name === '__new__' ? parameters : parameters.slice(1);
  const args = passed.map(({ form, name: { name: own } }) =>
    form === 'keywordOnly' ? `${own}=${own}` : starsOf(form) + own,
  );
  const call = `${isAsync ? 'await ' : ''}super().${name.name}${isMarked(engine, method, 'property') ? '' : `(${args.join(', ')})`}`;
  const givesNothing = name.name === '__init__' || (returns?.kind === 'Constant' && returns.value === 'None');
  return givesNothing ? call : `return ${call}`;
}

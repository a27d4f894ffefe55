/** Writing what is missing: abstract members, the cases of a `match`, and a definition for a name that is used. */
import { computedTypeOf, expectedTypeOf } from '../../infer/answers.js';
import { lookUpName } from '../../infer/names/lookup.js';
import { printType } from '../../infer/print.js';
import { classTraitsOf, enumChoicesOf } from '../../inspect/classes.js';
import { wouldCloseRing } from '../../inspect/loading.js';
import { holderOfMembers, mayHaveAnyMember, unionMembersOf } from '../../inspect/members.js';
import { unimplementedMethodsOf, unmatchedTypeOf } from '../../inspect/obligations.js';
import { callOf, expressionOf, referenceAt } from '../../inspect/reference-at.js';
import { referentsOf } from '../../inspect/referents/lookup.js';
import { annotationFor, type NeededImport } from '../../inspect/writing/annotation.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import { lastNameOf } from '../../syntax/idioms.js';
import { KEYWORDS } from '../../syntax/scanning/tokens.js';
import type { Call, ClassDef, Match, Node } from '../../syntax/tree.js';
import { instanceOf } from '../../types/construct.js';
import { isInstanceOf, isLiteral, isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { type Action, actionFor } from '../action.js';
import { importEdits } from '../imports/statements.js';
import { snakeCase } from '../names.js';
import type { File } from '../plan.js';
import { type Edit, indentationAt, insertion, lineBreakOf, lineEndAt, opensLine, replacement } from '../text.js';
import { SignatureWriter, typeOfAny } from './annotations.js';
import { definitionAfter, definitionBefore, stepOf, topLevelOf } from './layout.js';
import { decoratorOf, headerOf } from './method-header.js';

const PLACEHOLDER = 'raise NotImplementedError';

export function abstractMemberActions(file: File, cls: ClassDef): Action[] {
  const methods = unimplementedMethodsOf(file, cls).map((method) => {
    const decorator = decoratorOf(file.engine, method);
    const header = `${method.declaration.node.isAsync ? 'async ' : ''}def ${headerOf(file, method, cls.start)}`;
    return [...(decorator ? [`@${decorator}`] : []), header, stepOf(file.module.file) + PLACEHOLDER];
  });
  const edit = methods.length > 0 ? membersAdded(file, cls, methods) : undefined;
  return edit ? [actionFor(file, 'quickfix', 'Implement the abstract members', [edit])] : [];
}

/** The new cases do nothing, as the `match` did for those values before. */
export function missingCaseActions(file: File, node: Match): Action[] {
  const { engine, module } = file;
  const { file: parsed } = module;
  const imports: NeededImport[] = [];
  const patterns = unionMembersOf(engine, unmatchedTypeOf(file, node)).flatMap((type) =>
    patternsFor(file, type, node, imports),
  );
  const last = node.cases.at(-1);
  if (!last || patterns.length === 0 || patterns.includes(undefined)) return [];
  const margin = lineBreakOf(parsed) + indentationAt(parsed, last.start);
  const cases = [...new Set(patterns)].map((pattern) => `${margin}case ${pattern}:${margin}${stepOf(parsed)}pass`);
  const needed = imports.map((each) => ({ ...each, isForCheckers: false }));
  return [
    actionFor(file, 'quickfix', 'Add the missing cases', [
      ...importEdits(file, needed),
      insertion(lineEndAt(parsed, last.end), cases.join('')),
    ]),
  ];
}

/** For a name that nothing declares, or a member that one of the project's classes or modules lacks. */
export function missingDefinitionActions(file: File, offset: number): Action[] {
  const { engine, module } = file;
  const node = referenceAt(file, offset);
  if (!node || node.kind === 'String' || referentsOf(engine, module, node).length > 0) return [];
  const use = expressionOf(node);
  const { name } = node;
  const call = callOf(node);
  const isClass = /^_*[A-Z].*[a-z]|^[A-Z]$/.test(name);
  if (!call && !isClass) return [];
  const title = `Create the ${isClass ? 'class' : 'function'} "${name}"`;
  const step = stepOf(module.file);
  const written = (writer: SignatureWriter): string[] =>
    isClass ? classFor(file, name, call, writer) : [`${headerFor(file, name, call!, writer)}`, step + PLACEHOLDER];
  if (use.kind === 'Name') {
    if (name.startsWith('__') || lookUpName(engine, module, module.bound.scopeAround(use), name)) return [];
    const writer = new SignatureWriter(file, topLevelOf(use));
    const definition = definitionBefore(module.file, writer.at, written(writer));
    return [actionFor(file, 'quickfix', title, [...writer.importEdits, definition])];
  }

  const receiver = use.kind === 'Attribute' ? computedTypeOf(engine, module, use.value) : undefined;
  if (!receiver || mayHaveAnyMember(engine, receiver)) return [];
  const cls = receiver.kind === 'module' ? undefined : holderOfMembers(engine, receiver)?.of;
  const owner = receiver.kind === 'module' ? moduleOf(receiver.of) : cls && moduleOf(cls);
  if (!owner || owner.isLibrary || owner.location.form !== 'source') return [];
  const home = { ...file, module: owner };
  const classNode = cls && nodeOf(engine, cls);
  const last = (classNode?.kind === 'ClassDef' ? classNode.body : owner.file.module).statements.at(-1);
  const writer = new SignatureWriter(home, last ?? owner.file.module);
  if (!cls) {
    const lines = written(writer);
    const edit = last
      ? definitionAfter(owner.file, last, lines)
      : insertion(owner.text.length, `${lines.join('\n')}\n`);
    return [actionFor(home, 'quickfix', `${title} in ${owner.name}`, [...writer.importEdits, edit])];
  }
  if (classNode?.kind !== 'ClassDef' || !call) return [];
  const isOfClass = receiver.kind === 'class';
  const method = [
    ...(isOfClass ? ['@classmethod'] : []),
    headerFor(file, name, call, writer, isOfClass ? 'cls' : 'self'),
    stepOf(owner.file) + PLACEHOLDER,
  ];
  const edit = membersAdded(home, classNode, [method]);
  return edit
    ? [actionFor(home, 'quickfix', `Create the method "${name}" in ${cls.name}`, [...writer.importEdits, edit])]
    : [];
}

/** At the end of a class, or in place of its `pass`. */
function membersAdded(
  { module: { file } }: File,
  cls: ClassDef,
  members: readonly (readonly string[])[],
): Edit | undefined {
  const { statements } = cls.body;
  const last = statements.at(-1);
  if (!last) return undefined;
  const isInline = !opensLine(file, statements[0]!.start);
  const margin = isInline ? indentationAt(file, cls.start) + stepOf(file) : indentationAt(file, statements[0]!.start);
  const lineBreak = lineBreakOf(file);
  const text = members.map((lines) => lines.map((line) => margin + line).join(lineBreak)).join(lineBreak + lineBreak);
  const isEmpty =
    statements.length === 1 &&
    (last.kind === 'Pass' || (last.kind === 'ExpressionStatement' && last.value.kind === 'Constant'));
  if (!isEmpty) return isInline ? undefined : definitionAfter(file, last, [text]);
  return isInline
    ? replacement({ start: file.text.lastIndexOf(':', last.start) + 1, end: last.end }, lineBreak + text)
    : replacement(last, text.slice(margin.length));
}

function classFor(file: File, name: string, call: Call | undefined, writer: SignatureWriter): string[] {
  const step = stepOf(writer.file.module.file);
  const parent = call?.parent;
  const header = `class ${name}${parent?.kind === 'Raise' ? '(Exception)' : ''}:`;
  if (!call?.args.length || parent?.kind === 'Raise') return [header, `${step}pass`];
  const stored = parametersFor(call).map(({ name: own }) => `${step}${step}self.${own} = ${own}`);
  return [
    header,
    `${step}def __init__(${['self', ...parameterTexts(file, call, writer)].join(', ')}) -> None:`,
    ...stored,
  ];
}

function headerFor(file: File, name: string, call: Call, writer: SignatureWriter, receiver?: string): string {
  const isAwaited = call.parent?.kind === 'Await';
  const result = writer.annotated(' -> ', expectedTypeOf(file.engine, file.module, isAwaited ? call.parent! : call));
  return `${isAwaited ? 'async ' : ''}def ${name}(${[...(receiver ? [receiver] : []), ...parameterTexts(file, call, writer)].join(', ')})${result}:`;
}

function parameterTexts(file: File, call: Call, writer: SignatureWriter): string[] {
  return parametersFor(call).map(
    ({ name, star, value }) => star + name + (star ? '' : writer.annotated(': ', typeOfAny(file, [value]))),
  );
}

/** Named for their keywords, or for what is passed. */
function parametersFor({ args }: Call): { name: string; star: string; value: Node }[] {
  const taken = new Set(['self', 'cls', ...args.flatMap(({ name }) => name?.name ?? [])]);
  const firstSpread = args.findIndex(({ star }) => star === '*');
  const kept = args.filter(
    ({ star, name }, index) =>
      name ||
      (star === '**'
        ? args.findIndex((each) => each.star === '**') === index
        : firstSpread < 0 || index <= firstSpread),
  );
  const rankOf = ({ star, name }: (typeof args)[number]): number => (star === '**' ? 3 : name ? 2 : star ? 1 : 0);
  return kept
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .map(({ name: keyword, star, value }) => {
      const wanted = star
        ? star === '*'
          ? 'args'
          : 'kwargs'
        : snakeCase(lastNameOf(value)).replace(/^_+/, '') || 'value';
      let name = keyword?.name ?? wanted;
      for (let count = 2; !keyword && (taken.has(name) || KEYWORDS.has(name)); count++) name = `${wanted}_${count}`;
      taken.add(name);
      return { name, star, value };
    });
}

/** Undefined for what no pattern can name. */
function patternsFor(file: File, type: Type, at: Match, imports: NeededImport[]): (string | undefined)[] {
  const { engine, module } = file;
  if (type.kind !== 'instance' || isInstanceOf(type, 'builtins.object')) return [undefined];
  if (isNone(type)) return ['None'];
  const members = enumChoicesOf(engine, type);
  if (!members && isLiteral(type)) return [/\[(.*)\]/s.exec(printType(engine, type))?.[1]];
  if (isInstanceOf(type, 'builtins.bool')) return ['True', 'False'];
  const { isProtocol, isTypedDict } = classTraitsOf(engine, type.of);
  const cls = isProtocol || isTypedDict ? undefined : annotationFor(file, instanceOf(engine, type.of), at);
  const home = moduleOf(type.of);
  if (!cls || (cls.imports.length > 0 && !home.isLibrary && wouldCloseRing(engine, module, home))) return [undefined];
  imports.push(...cls.imports);
  const name = cls.text.replace(/"|\[.*/g, '');
  return members ? members.map(({ detail }) => `${name}.${detail}`) : [`${name}()`];
}

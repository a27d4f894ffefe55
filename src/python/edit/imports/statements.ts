/** Adding imports to a file, and taking them out. */
import { lookUpName } from '../../infer/names/lookup.js';
import { docstringNodeOf } from '../../syntax/docstring.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { ParsedFile } from '../../syntax/parse.js';
import type { Identifier, Import, ImportAlias, ImportFrom, Node, Statement } from '../../syntax/tree.js';
import type { File } from '../plan.js';
import {
  closesLine,
  type Edit,
  indentationAt,
  insertion,
  lineBreakOf,
  lineEndAt,
  lineStartAt,
  opensLine,
  replacement,
} from '../text.js';

/** `from module import name`, or without a name, `import module`. */
export interface NewImport {
  readonly module: string;
  readonly name?: string | undefined;
  readonly alias?: string | undefined;
  /** It belongs under `if TYPE_CHECKING:`. */
  readonly isForCheckers?: boolean | undefined;
}

export type ImportStatement = Import | ImportFrom;

export function isImport(node: Node): node is ImportStatement {
  return node.kind === 'Import' || node.kind === 'ImportFrom';
}

export function statementFor({ module, name, alias }: NewImport): string {
  return `${name ? `from ${module} import ${name}` : `import ${module}`}${alias ? ` as ${alias}` : ''}`;
}

/** The imports that head a file, each with its module and its place in the order. */
export interface ImportBlock {
  readonly imports: readonly ImportStatement[];
  readonly names: readonly string[];
  readonly orders: readonly string[];
}

export function importBlockOf(file: File): ImportBlock {
  const imports = leadingImportsOf(file.module.file);
  const names = imports.map((each) => absoluteNameOf(file, each));
  return {
    imports,
    names,
    orders: imports.map(({ kind }, index) => orderOf(file, names[index]!, kind === 'ImportFrom')),
  };
}

/** Where a statement goes among others. Relative imports are a last group, the farthest first. */
export function importOrderOf(file: File, statement: ImportStatement): string {
  if (statement.kind === 'Import' || statement.module.leadingDots === 0)
    return orderOf(file, absoluteNameOf(file, statement), statement.kind === 'ImportFrom');
  const { leadingDots, parts } = statement.module;
  return `4${1000 - leadingDots}${dottedName(parts).toLowerCase()}`;
}

/** Joins a statement that imports from the same module, or else goes among the imports of the same origin. */
export function importEdit(file: File, wanted: NewImport, { imports, names, orders } = importBlockOf(file)): Edit {
  const { file: parsed } = file.module;
  const same = imports.find(
    (each, index): each is ImportFrom =>
      each.kind === 'ImportFrom' && each.aliases.length > 0 && names[index] === wanted.module,
  );
  if (same && wanted.name && !wanted.alias) return joining(parsed, same, wanted.name);

  const lineBreak = lineBreakOf(parsed);
  const line = statementFor(wanted) + lineBreak;
  // Not even `__all__` may come before a future import.
  const mustLead =
    wanted.module === '__future__' && parsed.module.statements.find((each) => !isText(each)) !== imports[0];
  if (imports.length === 0 || mustLead) return firstImport(parsed, line);
  const order = orderOf(file, wanted.module, wanted.name !== undefined);
  const previous = orders.findLastIndex((other) => other <= order);
  const sharesGroup = (index: number): boolean => orders[index]?.[0] === order[0];
  if (!sharesGroup(previous) && (previous < 0 || sharesGroup(previous + 1))) {
    const start = parsed.lines.startOf(parsed.lines.lineAt(imports[previous + 1]!.start));
    return insertion(start, sharesGroup(previous + 1) ? line : line + lineBreak);
  }
  const end = parsed.lines.endOf(parsed.lines.lineAt(imports[previous]!.end));
  return insertion(end, lineBreak.repeat(sharesGroup(previous) ? 1 : 2) + statementFor(wanted));
}

/** Edits that do not overlap, for several imports at once. */
export function importEdits(file: File, wanted: readonly NewImport[]): Edit[] {
  const { engine, module } = file;
  const guarded = merged(wanted.filter((each) => each.isForCheckers)).map(statementFor);
  const guard = guarded.length > 0 ? guardOf(module.file) : undefined;
  const lacksFlag =
    guarded.length > 0 && !guard && !lookUpName(engine, module, module.bound.moduleScope, 'TYPE_CHECKING');
  const plain = [
    ...wanted.filter((each) => !each.isForCheckers),
    ...(lacksFlag ? [{ module: 'typing', name: 'TYPE_CHECKING' }] : []),
  ];
  const block = importBlockOf(file);
  const additions =
    block.imports.length === 0 && plain.length > 0
      ? [firstImport(module.file, importBlockFor(file, plain) + lineBreakOf(module.file))]
      : withoutGaps(file, merged(plain), block);
  if (guard) additions.push(statementsBefore(module.file, guard, guarded));
  else if (guarded.length > 0) additions.push(newGuard(module.file, block, guarded));
  const edits = new Map<number, Edit>();
  for (const edit of additions)
    edits.set(edit.start, insertion(edit.start, (edits.get(edit.start)?.text ?? '') + edit.text));
  return [...edits.values()];
}

/** Statements that open one new group each bring a blank line, and only one is wanted. */
function withoutGaps(file: File, wanted: readonly NewImport[], block: ImportBlock): Edit[] {
  const lineBreak = lineBreakOf(file.module.file);
  const all = wanted.map((each) => ({ ...importEdit(file, each, block), group: orderOf(file, each.module, true)[0] }));
  return all.map(({ start, text, group }, index) => {
    const isFellow = (other: (typeof all)[number]): boolean => other.start === start && other.group === group;
    if (text.endsWith(lineBreak + lineBreak) && all.slice(index + 1).some(isFellow))
      return insertion(start, text.slice(0, -lineBreak.length));
    const isLater = text.startsWith(lineBreak + lineBreak) && all.slice(0, index).some(isFellow);
    return insertion(start, isLater ? text.slice(lineBreak.length) : text);
  });
}

/** The head of a file that has no code yet. */
export function importBlockFor(file: File, wanted: readonly NewImport[]): string {
  const guarded = merged(wanted.filter((each) => each.isForCheckers)).map((each) => `    ${statementFor(each)}`);
  const flag = guarded.length > 0 ? [{ module: 'typing', name: 'TYPE_CHECKING' }] : [];
  const plain = merged([...wanted.filter((each) => !each.isForCheckers), ...flag])
    .map((each) => ({ text: statementFor(each), order: orderOf(file, each.module, each.name !== undefined) }))
    .sort((a, b) => (a.order < b.order ? -1 : 1));
  const lines = plain.flatMap(({ text, order }, index) =>
    index > 0 && plain[index - 1]!.order[0] !== order[0] ? ['', text] : text,
  );
  return [...lines, ...(guarded.length > 0 ? ['', 'if TYPE_CHECKING:', ...guarded] : [])].join(
    lineBreakOf(file.module.file),
  );
}

/** Simple statements, in the block of another and just before it. */
export function statementsBefore(file: ParsedFile, { start }: Node, statements: readonly string[]): Edit {
  const separator = opensLine(file, start) ? lineBreakOf(file) + indentationAt(file, start) : '; ';
  return insertion(start, statements.map((each) => each + separator).join(''));
}

/** Takes some of the names out of a statement, and the statement itself if they are all. Others' comments stay. */
export function removalEdits(file: ParsedFile, statement: ImportStatement, removed: readonly ImportAlias[]): Edit[] {
  const { text, lines } = file;
  const { aliases } = statement;
  const lastKept = aliases.findLastIndex((alias) => !removed.includes(alias));
  if (lastKept < 0) return [statementRemoval(file, statement)];
  return aliases.flatMap((alias, index) => {
    if (!removed.includes(alias)) return [];
    const rest = text.slice(alias.end, lineEndAt(file, alias.end));
    if (opensLine(file, alias.start) && /^\s*,?\s*(?:#|$)/.test(rest) && alias.end < statement.end)
      return replacement(
        { start: lineStartAt(file, alias.start), end: lines.startOf(lines.lineAt(alias.end) + 1) },
        '',
      );
    const previous = aliases[index - 1];
    const hasBrackets = aliases.at(-1)!.end < statement.end;
    if (index > lastKept && !hasBrackets) return replacement({ start: previous!.end, end: alias.end }, '');
    const comma = /^[ \t]*,[ \t]*(?!#)|^[ \t]*,/.exec(rest)?.[0];
    const isLast = !comma && index === lastKept + 1 && !opensLine(file, alias.start);
    return replacement({ start: isLast ? previous!.end : alias.start, end: alias.end + (comma?.length ?? 0) }, '');
  });
}

/** The names that come from one module go in one statement. */
function merged(wanted: readonly NewImport[]): NewImport[] {
  const groups = new Map<string, NewImport>();
  for (const each of wanted) {
    const key = each.name && !each.alias ? each.module : statementFor(each);
    const names = new Set([...(groups.get(key)?.name?.split(', ') ?? []), each.name ?? '']);
    groups.set(key, {
      ...each,
      name: each.name && [...names].sort((a, b) => (orderOfName(a) < orderOfName(b) ? -1 : 1)).join(', '),
    });
  }
  return [...groups.values()];
}

/** Constants, then classes, then the rest. */
export function orderOfName(name: string): string {
  const kind = name.length > 1 && name === name.toUpperCase() ? 0 : /^\p{Lu}/u.test(name) ? 1 : 2;
  return `${kind}${name.toLowerCase()}`;
}

/** The first statement under the module's `if TYPE_CHECKING:`. */
function guardOf({ module }: ParsedFile): Statement | undefined {
  const branches = module.statements.flatMap((each) => (each.kind === 'If' ? each.branches[0]! : []));
  return branches.find(({ test }) => lastNameOf(test) === 'TYPE_CHECKING')?.statements[0];
}

function newGuard(file: ParsedFile, { imports }: ImportBlock, statements: readonly string[]): Edit {
  const lineBreak = lineBreakOf(file);
  const block = ['if TYPE_CHECKING:', ...statements.map((each) => `    ${each}`)].join(lineBreak);
  const flag = file.module.statements.findLast(
    (each) => isImport(each) && each.aliases.some(({ parts }) => parts[0]?.name === 'TYPE_CHECKING'),
  );
  const last = [imports.at(-1), flag].filter((each) => each !== undefined).sort((a, b) => b.end - a.end)[0];
  return last
    ? insertion(lineEndAt(file, last.end), lineBreak + lineBreak + block)
    : firstImport(file, block + lineBreak);
}

export function dottedName(parts: readonly Identifier[]): string {
  return parts.map(({ name }) => name).join('.');
}

/** The module that a statement imports from, or the first that it imports. */
export function absoluteNameOf({ module }: File, statement: ImportStatement): string {
  if (statement.kind === 'Import') return dottedName(statement.aliases[0]?.parts ?? []);
  const { leadingDots, parts } = statement.module;
  const own = module.name.split('.');
  const base =
    leadingDots === 0 ? [] : own.slice(0, Math.max(own.length - leadingDots + (module.location.isPackage ? 1 : 0), 0));
  return [...base, ...parts.map(({ name }) => name)].join('.');
}

/** With dots, while the importer and the module share a package. */
export function relativeName(importer: readonly string[], isPackage: boolean, name: readonly string[]): string {
  const home = isPackage ? importer : importer.slice(0, -1);
  let shared = 0;
  while (shared < home.length && home[shared] === name[shared]) shared++;
  return shared === 0 ? name.join('.') : '.'.repeat(home.length - shared + 1) + name.slice(shared).join('.');
}

function leadingImportsOf(file: ParsedFile): ImportStatement[] {
  const { module } = file;
  const first = module.statements.findIndex((each) => each.kind !== 'Assign' && !isText(each));
  const end = module.statements.findIndex((each, index) => index >= first && !isImport(each));
  // After `import os; x = (`, the next line is not the place for a statement.
  const isAlone = (each: ImportStatement): boolean => opensLine(file, each.start) && closesLine(file, each.end);
  return module.statements
    .slice(Math.max(first, 0), end < 0 ? undefined : end)
    .filter(isImport)
    .filter(isAlone);
}

function isText(statement: Statement): boolean {
  return statement.kind === 'ExpressionStatement' && statement.value.kind === 'String';
}

/** Sorts as isort does: by origin, which is the first character, then `import` before `from`, then by name. */
function orderOf({ finder, module }: File, name: string, isFrom: boolean): string {
  const top = finder.resolveImport(module.location, { leadingDots: 0, nameParts: name.split('.', 1) });
  const origin = top?.origin ?? (name.split('.', 1)[0] === module.name.split('.', 1)[0] ? 'project' : 'installed');
  const group = name === '__future__' ? 0 : origin === 'stdlib' ? 1 : origin === 'project' ? 3 : 2;
  return `${group}${Number(isFrom)}${name.toLowerCase()}`;
}

function joining(file: ParsedFile, { aliases, start }: ImportFrom, name: string): Edit {
  const first = aliases[0]!;
  const isOneToALine =
    file.lines.lineAt(first.start) > file.lines.lineAt(start) &&
    /^\s*[^,]*,?\s*(#.*)?$/.test(file.lines.textOf(file.lines.lineAt(first.start)));
  const separator = isOneToALine ? `,${lineBreakOf(file)}${indentationAt(file, first.start)}` : ', ';
  const next = aliases.find(({ parts }) => orderOfName(dottedName(parts)) > orderOfName(name));
  return next ? insertion(next.start, name + separator) : insertion(aliases.at(-1)!.end, separator + name);
}

/** Below the docstring, or below the comments that head the file. */
function firstImport(file: ParsedFile, line: string): Edit {
  const { lines, module } = file;
  const lineBreak = lineBreakOf(file);
  const docstring = docstringNodeOf(module);
  const future = module.statements.findLast(
    (each) => each.kind === 'ImportFrom' && each.module.parts[0]?.name === '__future__',
  );
  const opening = future ?? docstring;
  if (opening && !closesLine(file, opening.end)) return insertion(opening.end, `; ${line.trimEnd()}`);
  if (docstring) return insertion(lines.endOf(lines.lineAt(docstring.end)), lineBreak + lineBreak + line.trimEnd());
  const head = /^\uFEFF?(?:#.*(?:\r\n?|\n))*/.exec(file.text)![0];
  // A comment that touches the first statement is about that statement, unless it is for the shell or the decoder.
  const isHeading = !lines.textOf(lines.lineAt(head.length)).trim();
  const start = isHeading ? head.length : /^\uFEFF?(?:#(?:!|.*coding[:=]).*(?:\r\n?|\n))*/.exec(head)![0].length;
  const isBlankBelow = !lines.textOf(lines.lineAt(start)).trim();
  return insertion(start, isBlankBelow ? line : line + lineBreak);
}

function statementRemoval({ lines, text }: ParsedFile, statement: ImportStatement): Edit {
  const { start, end, parent } = statement;
  const margin = start - lines.startOf(lines.lineAt(start));
  const [before, after] = [text.slice(start - margin, start), text.slice(end, lines.endOf(lines.lineAt(end)))];
  const isWholeLine = !before.trim() && /^\s*(#.*)?$/.test(after);
  if (isWholeLine && (parent!.kind === 'Module' || hasOtherCode(statement)))
    return { start: start - margin, end: lines.startOf(lines.lineAt(end) + 1), text: '' };
  const semicolon = /^\s*;\s*(?=[^\s#])/.exec(after)?.[0];
  return semicolon ? { start, end: end + semicolon.length, text: '' } : { start, end, text: 'pass' };
}

/** Whether it may go without a trace. Of a block of imports alone, the first becomes `pass`, since all may be removed. */
function hasOtherCode(statement: Statement): boolean {
  const parent = statement.parent!;
  const lists = [
    'otherwise' in parent ? parent.otherwise : [],
    parent.kind === 'Try' ? parent.finalizer : [],
    'statements' in parent ? parent.statements : [],
  ];
  const block =
    parent.kind === 'FunctionDef' || parent.kind === 'ClassDef'
      ? parent.body.statements
      : lists.find((list) => list.includes(statement));
  return (
    block?.some(
      (other) => other !== statement && (other.start < statement.start || !other.kind.startsWith('Import')),
    ) ?? false
  );
}

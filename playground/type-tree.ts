// A type as a tree that can be opened. Types refer to each other in cycles, so branches are made only when opened.
import type { SignatureData, TypeData, TypeKind } from '../src/python/inspect/data.js';
import type { MembersResult } from '../src/servers/extensions/protocol.js';
import type { Node } from '../src/tsp/protocol.js';
import { button, disclosure, element } from './dom.js';

type Type = TypeData<number, Node>;

type AskMembers = () => Promise<MembersResult | null>;

export interface TreeContext {
  readonly types: readonly Type[];
  reveal(declaration: Node): void;
}

const KIND_NAMES: Partial<Record<TypeKind, string>> = { typeVariable: 'type variable' };
/** What a type's `of` is to it. */
const INNER_ROLES: Partial<Record<TypeKind, string>> = { class: 'instance', typeVariable: 'bound', alias: 'value' };
const STARS: Readonly<Record<string, string>> = { variadic: '*', keywords: '**' };

const KINDS_WITH_MEMBERS: readonly TypeKind[] = ['instance', 'class', 'module', 'union', 'typeVariable'];

/** The root starts open if it is made of a few other types. */
export function typeTree(context: TreeContext, index: number, askMembers?: AskMembers): HTMLElement {
  const { kind, alternatives = [], arguments: args = [] } = context.types[index]!;
  const parts = alternatives.length + args.length;
  const members = askMembers && KINDS_WITH_MEMBERS.includes(kind) ? membersBranch(context, askMembers) : undefined;
  return branch(context, '', index, { open: parts > 0 && parts <= 4, members });
}

function branch(
  context: TreeContext,
  role: string,
  index: number,
  { open, members }: { open?: boolean; members?: HTMLElement } = {},
): HTMLElement {
  const type = context.types[index]!;
  const label = [
    role && element('span', 'role', role),
    typeText(type.text),
    element('span', 'kind', KIND_NAMES[type.kind] ?? type.kind),
  ];
  const hasParts =
    type.declaration || type.arguments || type.alternatives || type.signatures || type.of !== undefined || members;
  if (!hasParts) return element('div', 'row leaf', ...label);
  return disclosure(
    element('summary', 'row', ...label),
    () => element('div', 'parts', ...partsOf(context, type), members),
    { open },
  );
}

function membersBranch({ reveal }: TreeContext, ask: AskMembers): HTMLElement {
  const list = element('div', 'parts members');
  const fill = (result: MembersResult | null): void => {
    const { types = [], members = [] } = result ?? {};
    const shown = members.filter(({ name }) => !name.startsWith('_'));
    list.append(...shown.map(({ name, type }) => branch({ types, reveal }, name, type)));
    if (shown.length === 0) list.append(element('p', 'absent', 'No public members'));
  };
  return disclosure(element('summary', 'row', element('span', 'role', 'members')), () => {
    ask().then(fill, (error) => list.append(element('p', 'absent', error.message)));
    return list;
  });
}

function partsOf(context: TreeContext, type: Type): HTMLElement[] {
  const all = (role: string, indexes: readonly number[] = []): HTMLElement[] =>
    indexes.map((index) => branch(context, role, index));
  const { signatures = [] } = type;
  return [
    ...all(type.kind === 'union' ? '' : 'constraint', type.alternatives),
    ...all('argument', type.arguments),
    ...all(INNER_ROLES[type.kind] ?? 'each', type.of === undefined ? [] : [type.of]),
    ...signatures.flatMap((one) => (signatures.length > 1 ? overload(context, one) : signatureParts(context, one))),
    ...all('base', type.bases),
    ...(type.declaration ? [declarationRow(context, type.qualifiedName, type.declaration)] : []),
  ];
}

function overload(context: TreeContext, signature: SignatureData<number>): HTMLElement {
  const summary = element('summary', 'row', element('span', 'role', 'overload'), typeText(signature.text));
  return disclosure(summary, () => element('div', 'parts', ...signatureParts(context, signature)));
}

function signatureParts(context: TreeContext, { parameters, returns }: SignatureData<number>): HTMLElement[] {
  return [
    ...parameters.map(({ name, kind, type }) => branch(context, `${STARS[kind] ?? ''}${name || 'parameter'}`, type)),
    branch(context, 'returns', returns),
  ];
}

function declarationRow({ reveal }: TreeContext, name: string | undefined, declaration: Node): HTMLElement {
  const { uri, range } = declaration;
  const place = `${decodeURIComponent(uri.slice(uri.lastIndexOf('/') + 1))}:${range.start.line + 1}`;
  const link = Object.assign(
    button('link', () => reveal(declaration), place),
    { title: name ?? '' },
  );
  return element('div', 'row leaf', element('span', 'role', 'defined in'), link);
}

const TOKEN =
  /(?<string>b?'(?:\\.|[^'\\])*'|b?"(?:\\.|[^"\\])*")|(?<constant>\b(?:None|True|False|\d+)\b)|(?<plain>[\p{L}\w]+(?=:))|(?<name>[\p{L}\w]+)|[^\p{L}\w'"]+|./gsu;

function typeText(text: string): HTMLElement {
  const tokens = Array.from(text.matchAll(TOKEN), ({ 0: token, groups = {} }) => {
    if (groups.plain) return token;
    const style = groups.string ? 'string' : groups.constant ? 'constant' : groups.name ? 'type-name' : 'punctuation';
    return element('span', style, token);
  });
  return element('code', 'type', ...tokens);
}

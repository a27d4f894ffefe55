// A type as a tree that can be opened. Types refer to each other in cycles, so branches are made only when opened.
import type { SignatureData, TypeData, TypeKind } from '../../src/python/inspect/data.js';
import type { MembersResult } from '../../src/servers/extensions/protocol.js';
import type { Node } from '../../src/tsp/protocol.js';
import { button, disclosure, element } from '../dom.js';
import { nameOf } from '../projects/file-names.js';

type Type = TypeData<number, Node>;

export interface TreeContext {
  readonly types: readonly Type[];
  /** Whether the visitor last left a branch open, by its path. It outlasts the tree. */
  readonly choices: Map<string, boolean>;
  reveal(declaration: Node): void;
  /** Takes an index into `types`. */
  readonly askMembers: ((type: number) => Promise<MembersResult | null>) | undefined;
}

/** A place in a tree. Its path is made of the roles and the types above it. */
interface Site extends TreeContext {
  readonly path: string;
}

const KIND_NAMES: Partial<Record<TypeKind, string>> = { typeVariable: 'type variable' };
/** What a type's `of` is to it. */
const INNER_ROLES: Partial<Record<TypeKind, string>> = { class: 'instance', typeVariable: 'bound', alias: 'value' };
const STARS: Readonly<Record<string, string>> = { variadic: '*', keywords: '**' };

const KINDS_WITH_MEMBERS: readonly TypeKind[] = ['instance', 'class', 'module', 'union', 'typeVariable'];

/** The root starts open if it is made of a few other types. */
export function typeTree(context: TreeContext, name: string, index: number): HTMLElement {
  const { alternatives = [], arguments: args = [] } = context.types[index]!;
  const parts = alternatives.length + args.length;
  return branch({ ...context, path: name }, '', index, { open: parts > 0 && parts <= 4 });
}

function branch(site: Site, role: string, index: number, { open = false } = {}): HTMLElement {
  const type = site.types[index]!;
  const label = [
    role && element('span', 'role', role),
    typeText(type.text),
    element('span', 'kind', KIND_NAMES[type.kind] ?? type.kind),
  ];
  const hasMembers = site.askMembers !== undefined && KINDS_WITH_MEMBERS.includes(type.kind);
  const hasParts =
    type.declaration || type.arguments || type.alternatives || type.signatures || type.of !== undefined || hasMembers;
  if (!hasParts) return element('div', 'row leaf', ...label);
  const content = (below: Site): HTMLElement =>
    element('div', 'parts', ...partsOf(below, type), hasMembers && membersBranch(below, index));
  return fold(site, element('summary', 'row', ...label), content, open);
}

function fold(site: Site, summary: HTMLElement, content: (below: Site) => HTMLElement, open = false): HTMLElement {
  const path = `${site.path}\n${summary.textContent}`;
  const details = disclosure(summary, () => content({ ...site, path }), { open: site.choices.get(path) ?? open });
  // A click comes before the change, for the keyboard too. The event `toggle` might come after the tree has gone.
  summary.addEventListener('click', () => site.choices.set(path, !details.open));
  return details;
}

function membersBranch(site: Site, index: number): HTMLElement {
  const isUnion = site.types[index]!.kind === 'union';
  const none = isUnion ? 'They have no public member in common. Open one to see its own.' : 'No public members';
  const rowsOf = (below: Site, result: MembersResult | null): HTMLElement[] => {
    if (!result) return [element('p', 'absent', 'The code has changed')];
    const shown = result.members.filter(({ name }) => !name.startsWith('_'));
    const inner = { ...below, types: result.types, askMembers: undefined };
    return shown.length > 0 ? shown.map(({ name, type }) => branch(inner, name, type)) : [element('p', 'absent', none)];
  };
  const summary = element('summary', 'row', element('span', 'role', isUnion ? 'common members' : 'members'));
  return fold(site, summary, (below) => {
    const list = element('div', 'parts members');
    site.askMembers!(index).then(
      (result) => list.append(...rowsOf(below, result)),
      (error) => list.append(element('p', 'absent', error.message)),
    );
    return list;
  });
}

function partsOf(site: Site, type: Type): HTMLElement[] {
  const all = (role: string, indexes: readonly number[] = []): HTMLElement[] =>
    indexes.map((index) => branch(site, role, index));
  const { signatures = [] } = type;
  return [
    ...all(type.kind === 'union' ? '' : 'constraint', type.alternatives),
    ...all('argument', type.arguments),
    ...all(INNER_ROLES[type.kind] ?? 'each', type.of === undefined ? [] : [type.of]),
    ...signatures.flatMap((one) => (signatures.length > 1 ? overload(site, one) : signatureParts(site, one))),
    ...all('base', type.bases),
    ...(type.declaration ? [declarationRow(site, type.qualifiedName, type.declaration)] : []),
  ];
}

function overload(site: Site, signature: SignatureData<number>): HTMLElement {
  const summary = element('summary', 'row', element('span', 'role', 'overload'), typeText(signature.text));
  return fold(site, summary, (below) => element('div', 'parts', ...signatureParts(below, signature)));
}

function signatureParts(site: Site, { parameters, returns }: SignatureData<number>): HTMLElement[] {
  return [
    ...parameters.map(({ name, kind, type }) => branch(site, `${STARS[kind] ?? ''}${name || 'parameter'}`, type)),
    branch(site, 'returns', returns),
  ];
}

function declarationRow(site: Site, name: string | undefined, declaration: Node): HTMLElement {
  const link = Object.assign(linkTo(site, declaration), { title: name ?? '' });
  return element('div', 'row leaf', element('span', 'role', 'defined in'), link);
}

export function linkTo({ reveal }: TreeContext, place: Node): HTMLElement {
  return button('link', () => reveal(place), `${nameOf(place.uri)}:${place.range.start.line + 1}`);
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

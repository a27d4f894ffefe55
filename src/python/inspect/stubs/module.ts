/** The stub of a module: its public names, and the private ones and the imports that those need. */
import type { Declaration, ImportDeclaration } from '../../binding/scope.js';
import { dunderAllOf, moduleImportedBy } from '../../infer/names/lookup.js';
import { resolveImport, resolveReference } from '../../infer/names/resolve.js';
import { importFrom } from '../../program/imports.js';
import type { ImportFrom } from '../../syntax/tree.js';
import { walkOutsideBodies } from '../../syntax/walk.js';
import { isOnlyForCheckers } from '../loading.js';
import type { ProjectModule } from '../reference-at.js';
import { homeOfStandard } from '../writing/run-time.js';
import { definitionLines, deletedNamesOf, lastingDeclarationsOf } from './definitions.js';
import { isPrivate, type Line, Page } from './page.js';

/** The names that a module's stub may take from others, as `module.name`. Their stubs must pass those on. */
export function namesTakenBy({ engine, module }: ProjectModule): string[] {
  const names: string[] = [];
  walkOutsideBodies(module.file.module, (node) => {
    if (node.kind === 'ImportFrom') {
      const source = moduleImportedBy(engine, module, node);
      if (source) names.push(...node.aliases.map(({ parts }) => `${source.name}.${parts[0]?.name}`));
    } else if (node.kind === 'Attribute') {
      const source = resolveReference(engine, module, node.value);
      if (source.kind === 'module') names.push(`${source.module.name}.${node.member.name}`);
    }
  });
  return names;
}

export function stubLinesOf(file: ProjectModule, taken: ReadonlySet<string>, doubted: ReadonlySet<number>): Line[] {
  const { engine, module } = file;
  const page = new Page(engine, module, doubted);
  const scope = module.bound.moduleScope;
  const listed = dunderAllOf(engine, module);
  const deleted = deletedNamesOf(scope);
  const symbols = [...scope.symbols.values()].map((symbol) => {
    const declarations = lastingDeclarationsOf(module, symbol);
    const imports = importsAmong(file, declarations);
    const isAskedFor = listed?.has(symbol.name) || taken.has(`${module.name}.${symbol.name}`);
    const isOffered = imports[0]
      ? isPassedOn(file, imports[0], listed)
      : !isPrivate(symbol.name) || declarations.some(({ kind }) => kind === 'class');
    return {
      name: symbol.name,
      declarations,
      imports,
      isPublic: isAskedFor || (isOffered && !deleted.has(symbol.name)),
    };
  });

  const written = new Map<string, Line[]>();
  for (let before = -1; before < written.size; ) {
    before = written.size;
    for (const { name, declarations, imports, isPublic } of symbols)
      if (imports.length === 0 && !written.has(name) && (isPublic || page.used.has(name)))
        written.set(name, definitionLines(page, declarations));
  }
  // Only an assignment passes on what is imported under another name.
  for (const { name, imports, isPublic } of symbols) {
    const node = imports[0]?.node;
    if (!isPublic || listed?.has(name) || !node?.asName || node.parts.at(-1)?.name === name) continue;
    written.set(name, [{ text: `${name} = _${name}` }]);
  }
  const importLines = [
    ...symbols.flatMap(({ name, imports, isPublic }) =>
      isPublic || page.used.has(name) ? imports.map((each) => importOf(each, isPublic && !listed?.has(name))) : [],
    ),
    ...[...(listed ?? [])]
      .filter((name) => !scope.symbols.has(name) && module.location.isPackage && importFrom(engine, module, name))
      .map((names) => ({ from: '.', names })),
    ...scope.wildcardImports.map((each) => ({ from: sourceOf(each), names: '*' })),
    ...[...page.imports].map(([alias, { module: from, name }]) => ({
      from: homeOfStandard(from, name),
      names: alias === name ? name : `${name} as ${alias}`,
    })),
  ];
  const isKnown = listed && !module.bound.dunderAll?.some(({ kind }) => kind === 'dynamic');
  const listing = isKnown
    ? [{ text: `__all__ = [${[...listed].map((name) => JSON.stringify(name)).join(', ')}]` }]
    : [];
  return inParagraphs([
    sortedImports(importLines),
    listing,
    ...grouped(symbols.map(({ name }) => written.get(name) ?? [])),
  ]);
}

interface Imported {
  /** Empty for a plain `import`. */
  readonly from: string;
  readonly names: string;
}

/** The imports that bind a name, unless the module's own definition takes their place. Of alternatives, one that is found. */
function importsAmong({ engine, module }: ProjectModule, all: readonly Declaration[]): ImportDeclaration[] {
  const imports = all.filter((each) => each.kind === 'import');
  const found = imports.filter((each) => resolveImport(engine, module, each).kind !== 'unresolved');
  const isReplaced = all.some(
    ({ kind, node }) => (kind === 'class' || kind === 'function') && node.parent?.kind === 'Module',
  );
  if (isReplaced || (found.length === 0 && imports.length < all.length)) return [];
  // `import a.b` and `import a.c` both bind `a`.
  const dotted = imports.filter(({ node }) => node.parent?.kind === 'Import' && !node.asName);
  return dotted.length > 0 ? dotted : (found.length > 0 ? found : imports).slice(0, 1);
}

export function isPassedOn(
  { engine, module }: ProjectModule,
  declaration: ImportDeclaration,
  listed: ReadonlySet<string> | undefined,
): boolean {
  const { node, name } = declaration;
  if (node.asName?.name === node.parts[0]?.name) return true;
  const statement = node.parent;
  if (
    listed ||
    !module.location.isPackage ||
    statement?.kind !== 'ImportFrom' ||
    isPrivate(name) ||
    isOnlyForCheckers(node)
  )
    return false;
  return moduleImportedBy(engine, module, statement)?.name.split('.')[0] === module.name.split('.')[0];
}

/** A stub passes an import on only as `name as name`. */
function importOf({ node }: ImportDeclaration, isPassed: boolean): Imported {
  const name = node.parts.map((part) => part.name).join('.');
  const isRenamed = isPassed && node.asName && node.asName.name !== node.parts.at(-1)?.name;
  const alias = isRenamed
    ? `_${node.asName.name}`
    : (node.asName?.name ?? (isPassed && node.parts.length === 1 ? name : undefined));
  return {
    from: node.parent?.kind === 'ImportFrom' ? sourceOf(node.parent) : '',
    names: alias ? `${name} as ${alias}` : name,
  };
}

function sourceOf({ module }: ImportFrom): string {
  return '.'.repeat(module.leadingDots) + module.parts.map(({ name }) => name).join('.');
}

function sortedImports(all: readonly Imported[]): Line[] {
  const statements = new Map<string, Set<string>>();
  for (const { from, names } of all) {
    const head = !from ? `import ${names}` : names === '*' ? `from ${from} import *` : `from ${from} import `;
    statements.set(head, (statements.get(head) ?? new Set()).add(head.endsWith(' ') ? names : ''));
  }
  const rankOf = (text: string): string =>
    `${text.startsWith('import') ? 0 : text.startsWith('from .') ? 2 : 1}${text}`;
  return [...statements]
    .filter(([head]) => !head.startsWith('from __future__ '))
    .map(([head, names]) => head + [...names].sort().join(', '))
    .sort((a, b) => (rankOf(a) < rankOf(b) ? -1 : 1))
    .map((text) => ({ text }));
}

/** A class with a body stands apart, and the rest stay together. */
function grouped(definitions: readonly Line[][]): Line[][] {
  const groups: Line[][] = [[]];
  for (const lines of definitions) {
    if (lines.some(({ text }) => text.startsWith(' '))) groups.push(lines, []);
    else groups.at(-1)!.push(...lines);
  }
  return groups;
}

function inParagraphs(paragraphs: readonly Line[][]): Line[] {
  return paragraphs
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? [{ text: '' }, ...lines] : lines));
}

/** The names that a notebook has beyond those of the cells so far: IPython's, its magics', and those of later cells. */
import type { Diagnostic } from '../check/diagnostics.js';
import { moduleAt } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Span } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import type { Project } from './project.js';

/** What IPython puts in a notebook's namespace, and the magics that are run by name alone. */
const IPYTHON_NAME = /^(?:display|get_ipython|In|Out|_{1,3}|_i{1,3}|_[iod]h|_i?\d+|__IPYTHON__|ls|pwd|whos?)$/;
const MAGIC_LINE = /^[ \t]*%.*/gm;
/** They define names of which the notebook says nothing. */
const DEFINES_ANYTHING = /^[ \t]*%(?:run|pylab|store[ \t]+-r[ \t]*$)(?!\w)/m;

/** Leaves out the names of a notebook's cell that only seem to be undefined. */
export function withoutNotebookNames(
  project: Project,
  module: Module,
  all: readonly Diagnostic[],
): readonly Diagnostic[] {
  const isUndefined = ({ rule }: Diagnostic): boolean => rule === 'reportUndefinedVariable';
  const paths = all.some(isUndefined) ? project.cellsAround(module.path) : [];
  if (paths.length === 0) return all;
  const cells = paths.map((path) => moduleAt(project.engine, path));
  const position = paths.indexOf(module.path);
  const soFar = cells
    .slice(0, position + 1)
    .map(({ file }) => file.text)
    .join('\n');
  if (DEFINES_ANYTHING.test(soFar)) return all.filter((each) => !isUndefined(each));
  // As in `%%capture output`.
  const inMagics = new Set(soFar.match(MAGIC_LINE)?.flatMap((line) => line.split(/\P{ID_Continue}+/u).slice(2)));
  const isDefined = (at: Span): boolean => {
    const name = module.file.text.slice(at.start, at.end);
    const isLater = (): boolean =>
      cells.slice(position + 1).some(({ bound }) => bound.moduleScope.symbols.get(name)?.declarations.length);
    return (
      name === '!' ||
      name === '%' ||
      IPYTHON_NAME.test(name) ||
      inMagics.has(name) ||
      (isInFunction(module, at) && isLater())
    );
  };
  return all.filter((each) => !isUndefined(each) || !isDefined(each));
}

/** A function may be called after later cells have run. */
function isInFunction({ file }: Module, { start, end }: Span): boolean {
  let isInside = false;
  walk(file.module, (node) => {
    if (node.kind === 'FunctionDef' || node.kind === 'Lambda')
      isInside ||= node.body.start <= start && end <= node.body.end;
    return node.start <= start && end <= node.end;
  });
  return isInside;
}

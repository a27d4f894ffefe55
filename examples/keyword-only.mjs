// A typed codemod: makes the parameters of a function, a method or a class keyword-only, in its overrides too, and
// names the arguments of every call. It writes nothing if there is a call that it cannot decide.
//
//     node examples/keyword-only.mjs examples/shop shop.Store.save [--write]
import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { openProject } from 'typewell';

const [root, name, flag] = process.argv.slice(2);
const project = openProject(root);
const target = project.resolveName(name);
/** @type {{ at: import('typewell').Location, text: string }[]} Each text goes in before its place. */
const insertions = [];
/** @type {string[]} */
const doubts = [];

const own = project.resolveName(target.kind === 'class' ? `${name}.__init__` : name);
const overrides = target.kind === 'method' ? project.findOverrides(name) : [];
const family = [own, ...overrides.map(({ qualifiedName }) => project.resolveName(qualifiedName))];
if (target.kind === 'method' && project.findOverridden(name).length > 0) doubt(own.declaration, 'it is an override');
for (const { qualifiedName, declaration, type } of family) {
  const parameters = type.signatures[0].parameters.filter((each) => each.name !== 'self' && each.name !== 'cls');
  const first = parameters.find(({ kind }) => kind === 'standard');
  if (parameters.some(({ kind }) => kind !== 'standard' && kind !== 'keywords')) doubt(declaration, 'it has * or /');
  else if (first)
    insertions.push({ at: project.resolveName(`${qualifiedName}.${first.name}`).declaration, text: '*, ' });
}

for (const call of project.findCalls(own.qualifiedName)) {
  // A subclass with a constructor of its own keeps its signature.
  if (call.observed === 'other' || (target.kind === 'class' && call.match === 'override')) continue;
  for (const { keyword, star, parameter, location } of call.arguments) {
    if (keyword || star === '**' || parameter === 'self') continue;
    if (call.match === 'unknownReceiver' && !call.observed) doubt(location, 'the receiver is unknown');
    else if (location.path.includes('.ipynb#')) doubt(location, 'it is in a notebook');
    else if (star || !parameter) doubt(location, 'its parameter cannot be told');
    else insertions.push({ at: location, text: `${parameter}=` });
  }
}

const paths = new Set(insertions.map(({ at }) => at.path));
const texts = [...paths].map((path) => {
  let text = project.textOf(path);
  if (text !== readFileSync(path, 'utf8')) doubts.push(`${path} is not plain UTF-8`);
  const inFile = insertions.filter(({ at }) => at.path === path).sort((a, b) => b.at.start.offset - a.at.start.offset);
  for (const { at, text: added } of inFile) text = text.slice(0, at.start.offset) + added + text.slice(at.start.offset);
  project.setOverlay(path, text);
  // `f(x for x in y)` needs parentheses of its own once it has a keyword.
  for (const { rule, location, message } of project.diagnosticsOf(path)) if (!rule) doubt(location, message);
  return [path, text];
});
for (const line of doubts) console.error(line);
if (doubts.length > 0) process.exit(1);
if (flag === '--write') for (const [path, text] of texts) writeFileSync(path, text);
console.log(`${flag === '--write' ? 'Made' : 'Would make'} ${insertions.length} edits in ${paths.size} files`);

/** @param {import('typewell').Location} at @param {string} reason */
function doubt(at, reason) {
  doubts.push(`${relative(project.root, at.path)}:${at.start.line + 1}: ${reason}`);
}

// A typed codemod: renames one class's method with its overrides, leaves methods of the same name on other classes
// alone, and lists the calls that it cannot decide.
//
//     node examples/rename-method.mjs examples/shop shop.Store.save put [--write]
import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { openProject, TypewellError } from 'typewell';

const [root, name, newName, flag] = process.argv.slice(2);
if (!/^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(newName ?? '') || (flag && flag !== '--write'))
  fail('usage: node rename-method.mjs FOLDER DOTTED.NAME NEW_NAME [--write]');

try {
  rename(openProject(root));
} catch (error) {
  if (!(error instanceof TypewellError)) throw error;
  fail(error.message);
}

function rename(project) {
  const method = project.resolveName(name);
  checkRenamable(project, method);
  const calls = project.findCalls(name);
  // A notebook's cell is no file that it could write.
  const doubtful = calls.filter((call) => call.match === 'unknownReceiver' || call.location.path.includes('.ipynb#'));
  // In `save = store.save; save()`, the call has no receiver and keeps its own name.
  const sure = calls.filter((call) => call.match !== 'unknownReceiver' && call.receiver && call.name === method.name);
  const places = [...sure.map((call) => call.nameLocation), ...mentionsOf(project, method)];

  const edits = project.files().flatMap((path) => {
    const ends = new Set(places.filter((place) => place.path === path).map((place) => place.end.offset));
    return ends.size > 0 ? { path, count: ends.size, text: renamed(project, path, ends, method.name) } : [];
  });
  for (const { path, count, text } of edits) {
    if (flag) writeFileSync(path, text);
    console.log(`${flag ? 'renamed' : 'would rename'} ${count} in ${relative(project.root, path)}`);
  }
  for (const { nameLocation, receiver } of doubtful) {
    const { path, start } = nameLocation;
    console.log(`check by hand: ${relative(project.root, path)}:${start.line + 1}, on ${receiver ?? 'a variable'}`);
  }
}

function checkRenamable(project, { kind, name: oldName, declaredIn, declaration }) {
  if (kind !== 'method' || !project.files().includes(declaration?.path)) fail(`${name} is no method of this project`);
  const owner = project.resolveName(declaredIn).type;
  const memberOf = (type, wanted) => project.membersOf(type).find((member) => member.name === wanted);
  const overridden = owner.bases?.map((base) => memberOf(base, oldName)).find(Boolean);
  if (overridden) fail(`${name} overrides ${overridden.qualifiedName}: rename that`);
  if (memberOf(owner, newName)) fail(`${declaredIn} already has ${newName}`);
}

/** The definitions of the method and its overrides, and the attributes that read one, called or not. */
function mentionsOf(project, method) {
  const derives = (type) => type.qualifiedName === method.declaredIn || (type.bases ?? []).some(derives);
  const expressions = project.files().flatMap((path) => project.expressionsOf(path));
  const family = expressions.filter(({ type }) => type.kind === 'class' && derives(type));
  const methods = new Set(family.map(({ type }) => `${type.qualifiedName}.${method.name}`));
  return expressions
    .filter(({ kind, type }) => (kind === 'identifier' || kind === 'attribute') && methods.has(type.qualifiedName))
    .map(({ location }) => location)
    .filter(({ path, start, end }) => {
      const source = project.textOf(path).slice(start.offset, end.offset);
      return source.split('.').at(-1).trim() === method.name;
    });
}

/** The file's text with the name replaced wherever it ends at one of `ends`. */
function renamed(project, path, ends, oldName) {
  const saved = readFileSync(path, 'utf8');
  const mark = saved.startsWith('\ufeff') ? '\ufeff' : '';
  let text = project.textOf(path);
  if (saved !== mark + text) fail(`${path} is not UTF-8`);
  for (const end of [...ends].sort((a, b) => b - a))
    text = text.slice(0, end - oldName.length) + newName + text.slice(end);
  return mark + text;
}

function fail(message) {
  console.error(message);
  process.exit(2);
}

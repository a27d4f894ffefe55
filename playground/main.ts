// The page's entry: where the project comes from (a link, storage or an example), and where it goes.
import { jumpToDefinition } from '@codemirror/lsp-client';
import { byId, element } from './dom.js';
import { drafts, haveSameFiles, putAside } from './drafts.js';
import { EXAMPLES } from './examples/index.js';
import { fragmentFor, isShared, projectIn } from './link.js';
import { notify } from './notice.js';
import { Playground } from './playground.js';
import { type Project, parseProject } from './project.js';
import { recall, remember } from './storage.js';

const playground = new Playground(keep);
offerProjects();
byId('share').onclick = () => share().catch((error) => notify(error.message));
byId('definition').onclick = () => {
  const { view } = playground.files.active!;
  view.focus();
  jumpToDefinition(view);
};
addEventListener('hashchange', openLink);
if (!(await openLink())) playground.load(keptProject() ?? EXAMPLES[0]!.project);

/** After an edit, a link in the address bar no longer says what is here. */
function keep(): void {
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
  if (!remember('project', JSON.stringify(playground.project)))
    notify('This browser cannot keep your text. Share makes a link to it.');
}

function keptProject(): Project | undefined {
  try {
    return parseProject(recall('project') ?? '');
  } catch {
    return undefined;
  }
}

/** Shows another project, and keeps any work of the visitor's own. */
function replaceProject(project: Project): void {
  const previous = keptProject();
  playground.load(project);
  if (!previous || [{ project }, ...EXAMPLES].some((other) => haveSameFiles(other.project, previous))) return;
  if (putAside(previous)) notify('Your earlier code is kept in the Examples menu.');
  else notify('This browser cannot keep your earlier code.', { label: 'Go back to it', run: () => choose(previous) });
  offerProjects();
}

function choose(project: Project): void {
  replaceProject(project);
  keep();
}

async function openLink(): Promise<boolean> {
  if (!isShared(location.hash)) return false;
  const project = await projectIn(location.hash).catch(() => undefined);
  if (project) replaceProject(project);
  else notify('This link is damaged, or was cut short.');
  return project !== undefined;
}

async function share(): Promise<void> {
  history.replaceState(null, '', await fragmentFor(playground.project));
  try {
    await navigator.clipboard.writeText(location.href);
    notify('Copied a link to this code.');
  } catch {
    notify('The link is in the address bar.');
  }
}

function offerProjects(): void {
  const menu = byId<HTMLSelectElement>('examples');
  const offers = [...EXAMPLES, ...drafts()];
  const options = offers.map(({ title }, index) => new Option(title, String(index)));
  const earlier = element('optgroup', '', ...options.splice(EXAMPLES.length));
  Object.assign(earlier, { label: 'Your earlier code', hidden: !earlier.hasChildNodes() });
  const chosen = Number(menu.value) < EXAMPLES.length ? menu.value : '';
  menu.replaceChildren(Object.assign(new Option('Examples', ''), { hidden: true }), ...options, earlier);
  menu.value = chosen;
  menu.onchange = () => choose(offers[Number(menu.value)]!.project);
  // Arrow keys step through the examples, so the choice stays until the menu is left.
  menu.onblur = () => {
    menu.value = '';
  };
}

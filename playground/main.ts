// The page's entry: where the project comes from (a link, storage or an example), and where it goes.
import { jumpToDefinition } from '@codemirror/lsp-client';
import { byId } from './dom.js';
import { EXAMPLES } from './examples/index.js';
import { fragmentFor, isShared, projectIn } from './link.js';
import { notify } from './notice.js';
import { Playground } from './playground.js';
import { type Project, parseProject } from './project.js';
import { recall, remember } from './storage.js';

const playground = new Playground(keep);
offerExamples();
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

/** Shows another project, with a way back to any work of the visitor's own. */
function replaceProject(project: Project, news: string): void {
  const previous = keptProject();
  playground.load(project);
  const hasFilesOf = (other: Project): boolean => JSON.stringify(other.files) === JSON.stringify(previous?.files);
  if (!previous || [project, ...EXAMPLES.map((example) => example.project)].some(hasFilesOf)) return;
  const run = (): void => {
    playground.load(previous);
    keep();
  };
  notify(news, { label: 'Back to your code', run });
}

async function openLink(): Promise<boolean> {
  if (!isShared(location.hash)) return false;
  const project = await projectIn(location.hash).catch(() => undefined);
  if (project) replaceProject(project, 'Opened a shared link.');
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

function offerExamples(): void {
  const menu = byId<HTMLSelectElement>('examples');
  menu.append(
    Object.assign(new Option('Examples', ''), { hidden: true }),
    ...EXAMPLES.map(({ title }) => new Option(title)),
  );
  menu.value = '';
  menu.onchange = () => {
    const { title, project } = EXAMPLES.find((example) => example.title === menu.value)!;
    replaceProject(project, `Opened the example “${title}”.`);
    keep();
  };
  // Arrow keys step through the examples, so the choice stays until the menu is left.
  menu.onblur = () => {
    menu.value = '';
  };
}

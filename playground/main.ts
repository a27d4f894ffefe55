// The page's entry. It joins the playground, which edits one project, to the desk, which knows where projects are kept.
import { byId } from './dom.js';
import { EXAMPLES } from './examples/index.js';
import { notify } from './notice.js';
import { makeResizable } from './panels/splitters.js';
import { Playground } from './playground.js';
import { Desk } from './projects/desk.js';
import { ProjectsDialog } from './projects/dialog.js';
import { acceptFiles } from './projects/drops.js';
import { dropUnusedWheels } from './projects/wheel-store.js';

const playground: Playground = new Playground({
  onEdit: () => desk.keep(),
  onDelete(label, putBack) {
    const { id } = desk.shelf.current;
    const { loads } = playground;
    return desk.trash.add(label, () => {
      // It goes back to its own project, or if that is gone to the open one.
      const home = loads !== playground.loads && id !== desk.shelf.current.id && desk.shelf.find(id);
      if (home) desk.open(home);
      putBack();
    });
  },
});
const desk = new Desk(playground);
makeResizable();
await desk.start();

new ProjectsDialog(desk, (wheel) => playground.deleteWheel(wheel));
acceptFiles({
  addFile: (file) => playground.addFile(file),
  addProject: (project) => desk.create(project),
  addWheel: (bytes) => playground.addWheel(bytes),
});
offerExamples();
byId('share').onclick = () => desk.share().catch((error) => notify(error.message));
if (Object.keys(desk.shelf.unreadable()).length === 0)
  void dropUnusedWheels(desk.shelf.list().flatMap(({ project }) => project.wheels));

function offerExamples(): void {
  const menu = byId<HTMLSelectElement>('examples');
  const prompt = Object.assign(new Option('Examples', ''), { hidden: true });
  menu.replaceChildren(prompt, ...EXAMPLES.map(({ title }) => new Option(title)));
  menu.onchange = () => {
    desk.openExample(menu.value);
    if (document.activeElement !== menu) menu.value = '';
  };
  // Arrow keys step through the examples, so the choice stays until the menu is left.
  menu.onblur = () => {
    menu.value = '';
  };
}

// The types of all of rich, from the start of the process, by the quickest way that each tool has.
import { join } from 'node:path';
import { uriOf, withServer } from '../lib/client.mjs';
import { timeCommand } from '../lib/command.mjs';
import { timesBetter } from '../lib/goals.mjs';
import { pypiPeer } from '../lib/install.mjs';
import { PYRIGHT, peer, TYPEWELL } from '../lib/peers.mjs';
import { namesIn, workspaceWith } from '../lib/workspaces.mjs';
import { sweepWith } from './sweep.mjs';

export const fileTypes = {
  name: 'file-types',
  table: 'file-types',
  contenders: [
    { ...TYPEWELL, measure: requestEachFile },
    { ...PYRIGHT, measure: hoverEachName },
    peer('ty-types', () => [pypiPeer('ty-types')], { measure: printAll }),
  ],
  runs: 5,
  figures: {
    seconds: { label: 'The types of all of `rich`', unit: 's', must: timesBetter(10, 'Pyright') },
    peak: { label: 'Peak memory', unit: 'MiB' },
    typed: { label: 'Expressions with a type', unit: 'count', isDescriptive: true },
  },
  prepare() {
    const root = workspaceWith('rich');
    const names = namesIn(join(root, 'rich'));
    return async (contender) => {
      const figures = await contender.measure(contender, root, names);
      if (figures.typed < 0.9 * countOf(names)) throw new Error(`it gave only ${figures.typed} types`);
      return figures;
    };
  },
};

const countOf = (names) => [...names.values()].flat().length;

function requestEachFile(contender, root, names) {
  return withServer(contender, root, async (server) => {
    let typed = 0;
    for (const path of names.keys()) {
      const { expressions, types } = await server.query('typewell/getFileTypes', { uri: uriOf(path) });
      typed += expressions.filter(({ type }) => types[type].kind !== 'unknown').length;
    }
    return { seconds: server.elapsedMs() / 1000, peak: server.memoryMiB(), typed };
  });
}

async function hoverEachName(contender, root, names) {
  const { seconds, peak, answered } = await withServer(contender, root, (server) => sweepWith(server, names));
  return { seconds, peak, typed: (answered / 100) * countOf(names) };
}

function printAll(contender, root, names) {
  const { output, ms, peakMiB } = timeCommand([...contender.command(), ...names.keys(), '--project-root', root], root);
  const nodes = Object.values(JSON.parse(output).files).flat();
  const typed = nodes.filter(({ nodeKind, typeId }) => nodeKind.startsWith('Expr') && typeId !== undefined).length;
  return { seconds: ms / 1000, peak: peakMiB, typed };
}

// The chain of evidence behind an observed type, each link with its place.
import type { EvidenceData } from '../../src/python/inspect/data.js';
import type { Node } from '../../src/tsp/protocol.js';
import { element, labelled } from '../dom.js';
import { linkTo, type TreeContext } from './type-tree.js';

export function evidenceList(context: TreeContext, evidence: readonly EvidenceData<Node>[]): HTMLElement {
  const rows = evidence.map(({ depth, text, location }) => {
    const words = text.split('`').map((part, index) => (index % 2 ? element('code', '', part) : part));
    const row = element('li', '', ...words, ' ', linkTo(context, location));
    row.style.setProperty('--depth', String(depth));
    return row;
  });
  return labelled(element('ol', 'evidence', ...rows), 'Evidence');
}

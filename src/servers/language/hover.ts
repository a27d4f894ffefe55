import type { Hover, Position } from 'vscode-languageserver-protocol';
import { computedTypeOf } from '../../python/infer/answers.js';
import { printType } from '../../python/infer/print.js';
import { typedNodeAt } from '../../python/inspect/node-at.js';
import type { Analysis } from '../session.js';

export function hover({ engine, module }: Analysis, position: Position): Hover | null {
  const { lines } = module.file;
  const node = typedNodeAt(engine, module, lines.offsetAt(position));
  const type = node && computedTypeOf(engine, module, node);
  if (!type) return null;
  const label = node.kind === 'Name' || node.kind === 'Identifier' ? `${node.name}: ` : '';
  return {
    contents: { kind: 'plaintext', value: label + printType(engine, type) },
    range: { start: lines.positionAt(node.start), end: lines.positionAt(node.end) },
  };
}

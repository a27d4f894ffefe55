// The examples on offer. The first is what a new visitor sees.
import { type Project, toProject } from '../projects/project.js';
import { isServed } from '../server/served.js';
import decorators from './decorators.py';
import fixes from './fixes.py';
import generics from './generics.py';
import models from './models.py';
import narrowing from './narrowing/main.py';
import orders from './narrowing/orders.py';
import observed from './observed.py';
import packages from './packages.py';
import patterns from './patterns.py';
import protocols from './protocols.py';
import unannotated from './unannotated.py';

export const EXAMPLES: readonly Project[] = [
  example('Narrowing', { 'main.py': narrowing, 'orders.py': orders }, 'coupon)  #'),
  example('Unannotated code', { 'main.py': unannotated }, 'busiest ='),
  example('Observed types', { 'main.py': observed }, 'price.quantize'),
  ...(isServed('pydantic') ? [example('Pydantic', { 'main.py': models }, 'prices =')] : []),
  example('Third-party packages', { 'main.py': packages }, 'released ='),
  example('Fixes and strict mode', { 'main.py': fixes }, 'Counter('),
  example('Generics', { 'main.py': generics }, 'by_length ='),
  example('Pattern matching', { 'main.py': patterns }, 'shape.radius'),
  example('Decorators', { 'main.py': decorators }, 'fetch("'),
  example('Protocols and typed dicts', { 'main.py': protocols }, 'film)  #'),
];

/** The cursor starts in `main.py`, inside the first word of `landmark`. */
function example(title: string, texts: Readonly<Record<string, string>>, landmark: string): Project {
  const files = Object.entries(texts).map(([name, text]) => ({ name, text: text.replaceAll('\r\n', '\n') }));
  const cursor = files[0]!.text.indexOf(landmark) + 1;
  return toProject({ files, cursor }, title);
}

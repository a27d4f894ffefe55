// The examples on offer. The first is what a new visitor sees.
import { type Project, VERSIONS } from '../project.js';
import decorators from './decorators.py';
import generics from './generics.py';
import narrowing from './narrowing/main.py';
import orders from './narrowing/orders.py';
import patterns from './patterns.py';
import protocols from './protocols.py';

export interface Example {
  readonly title: string;
  readonly project: Project;
}

export const EXAMPLES: readonly Example[] = [
  example('Narrowing', { 'main.py': narrowing, 'orders.py': orders }, 'coupon)  #'),
  example('Generics', { 'main.py': generics }, 'by_length ='),
  example('Pattern matching', { 'main.py': patterns }, 'shape.radius'),
  example('Decorators', { 'main.py': decorators }, 'fetch("'),
  example('Protocols and typed dicts', { 'main.py': protocols }, 'film)  #'),
];

/** The cursor starts in `main.py`, inside the first word of `landmark`. */
function example(title: string, texts: Readonly<Record<string, string>>, landmark: string): Example {
  const files = Object.entries(texts).map(([name, text]) => ({ name, text: text.replaceAll('\r\n', '\n') }));
  const cursor = files[0]!.text.indexOf(landmark) + 1;
  return { title, project: { version: VERSIONS[0]!, files, active: 'main.py', cursor } };
}

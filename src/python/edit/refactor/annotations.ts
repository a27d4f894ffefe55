/** The annotations of a function that an edit writes. */
import { computedTypeOf, typeOfDeclaration } from '../../infer/answers.js';
import { annotationFor, type NeededImport } from '../../inspect/writing/annotation.js';
import type { Node } from '../../syntax/tree.js';
import { Contains, type Type } from '../../types/type.js';
import { unionOf, widenLiterals } from '../../types/union.js';
import { importEdits } from '../imports/statements.js';
import type { File } from '../plan.js';
import type { Edit } from '../text.js';

/** What any of some expressions or targets may be. */
export function typeOfAny({ engine, module }: File, nodes: readonly Node[]): Type {
  const types = nodes.map((node) => {
    const declaration = node.kind === 'Name' ? undefined : module.bound.declarationAt(node);
    return (
      (declaration ? typeOfDeclaration(engine, module, declaration) : computedTypeOf(engine, module, node)) ??
      engine.types.unknown
    );
  });
  return nodes.length > 0 ? widenLiterals(engine, unionOf(engine, types)) : engine.types.unknown;
}

export class SignatureWriter {
  readonly #imports: NeededImport[] = [];

  /** The function will stand beside `at`. */
  constructor(
    readonly file: File,
    readonly at: Node,
  ) {}

  /** Nothing, for a type of which a part is unknown. */
  annotated(prefix: ': ' | ' -> ', type: Type | undefined): string {
    const isKnown = type && type.kind !== 'never' && !(type.flags & Contains.Unknown);
    const annotation = isKnown ? annotationFor(this.file, type, this.at, { isSignature: true }) : undefined;
    const clashes = ({ name, module }: NeededImport): boolean =>
      this.#imports.some((each) => each.name === name && each.module !== module);
    if (!annotation || annotation.imports.some(clashes)) return '';
    this.#imports.push(...annotation.imports);
    return prefix + annotation.text;
  }

  /** They come before the function's own edit, which may be at the same place. */
  get importEdits(): Edit[] {
    return importEdits(this.file, this.#imports);
  }
}

// Typewell's own requests beside TSP's. Types travel as indexes into the `types` of the same result.
import type {
  CallData,
  DefinitionData,
  EvidenceData,
  ExpressionData,
  SymbolData,
  TypeData,
} from '../../python/inspect/data.js';
import type { Node, Range, SnapshotParams } from '../../tsp/protocol.js';

/** Rises when a field is removed or changes its meaning, and not when one is added. */
export const EXTENSIONS_VERSION = 1;

export const ExtensionMethod = {
  getFileTypes: 'typewell/getFileTypes',
  getTypesAt: 'typewell/getTypesAt',
  getMembers: 'typewell/getMembers',
  resolveName: 'typewell/resolveName',
  findCalls: 'typewell/findCalls',
} as const;

export interface FileTypesParams extends SnapshotParams {
  uri: string;
  /** Whether to add observed types, for which other files are read. */
  observed?: boolean;
  /** Whether to add the definitions behind each name and attribute. */
  definitions?: boolean;
}

export interface NameParams extends SnapshotParams {
  name: string;
  /** A file or folder of the project in which to look first. By default, the first workspace folder. */
  fromUri?: string;
}

export interface NodeParams extends SnapshotParams {
  arg: Node;
}

export interface MembersAtParams extends NodeParams {
  /** An index into the `types` that `getTypesAt` gives for the same `arg`. By default, the computed type. */
  type?: number;
}

interface WithTypes {
  types: TypeData<number, Node>[];
}

export interface FileTypesResult extends WithTypes {
  expressions: (ExpressionData<number> & { range: Range; definitions?: number[] })[];
  definitions?: DefinitionData<Node>[];
}

/** Each field is absent if there is no such thing. An argument that is not written yet has only `expected`. */
export interface TypesAtResult extends WithTypes {
  /** The expression that the range or the cursor was taken to mean. */
  range?: Range;
  computed?: number;
  declared?: number;
  expected?: number;
  /** What the project's own uses suggest, where `computed` has a gap. */
  observed?: number;
  /** The chain behind `observed`, or for an unknown type the way to where it was lost. */
  evidence?: EvidenceData<Node>[];
}

/** A name that is not found has a null `symbol`, and the nearest names as `suggestions`. */
export interface NameResult extends WithTypes {
  symbol: SymbolData<number, Node> | null;
  suggestions?: readonly string[];
}

/** Asked about a node, it has no `symbol`. */
export interface MembersResult extends WithTypes, Partial<Omit<NameResult, 'types'>> {
  members: SymbolData<number, Node>[];
}

export interface CallsResult extends NameResult {
  calls: CallData<number, Node>[];
}

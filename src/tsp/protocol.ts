// The Type Server Protocol 0.4.1 as it travels: method names, numbers and payloads.

export const PROTOCOL_VERSION = '0.4.1';

export const Method = {
  getSupportedProtocolVersion: 'typeServer/getSupportedProtocolVersion',
  getSnapshot: 'typeServer/getSnapshot',
  getPythonSearchPaths: 'typeServer/getPythonSearchPaths',
  resolveImport: 'typeServer/resolveImport',
  getComputedType: 'typeServer/getComputedType',
  getDeclaredType: 'typeServer/getDeclaredType',
  getExpectedType: 'typeServer/getExpectedType',
  connection: 'typeServer/connection',
  snapshotChanged: 'typeServer/snapshotChanged',
} as const;

export const ErrorCode = {
  InvalidRequest: -32600,
  MethodNotFound: -32601,
  InvalidParams: -32602,
  InternalError: -32603,
  RequestCancelled: -32800,
  ContentModified: -32801,
  /** The request named a snapshot that is not the current one. Take a new one and ask again. */
  ServerCancelled: -32802,
} as const;

export const TypeKind = {
  BuiltIn: 0,
  Declared: 1,
  Function: 2,
  Class: 3,
  Union: 4,
  Module: 5,
  TypeVar: 6,
  Overloaded: 7,
  Synthesized: 8,
  TypeReference: 9,
} as const;
export type TypeKind = ValueOf<typeof TypeKind>;

export const TypeFlags = {
  None: 0,
  /** A class object, as against an instance of the class. */
  Instantiable: 1,
  Instance: 2,
  Callable: 4,
  Literal: 8,
  /** A protocol class. */
  Interface: 16,
  Generic: 32,
  FromAlias: 64,
  Unpacked: 128,
  /** A tuple element that may be missing. Unrelated to `Optional[X]`. */
  Optional: 256,
  /** A tuple element that repeats, as in `tuple[int, ...]`. */
  Unbound: 512,
} as const;

export const DeclarationKind = { Regular: 0, Synthesized: 1 } as const;
export type DeclarationKind = ValueOf<typeof DeclarationKind>;

export const DeclarationCategory = {
  Intrinsic: 0,
  Variable: 1,
  Param: 2,
  TypeParam: 3,
  TypeAlias: 4,
  Function: 5,
  Class: 6,
  Import: 7,
} as const;
export type DeclarationCategory = ValueOf<typeof DeclarationCategory>;

export const Variance = { Auto: 0, Unknown: 1, Invariant: 2, Covariant: 3, Contravariant: 4 } as const;
export type Variance = ValueOf<typeof Variance>;

type ValueOf<Table> = Table[keyof Table];

/** Both count from 0; `character` is in UTF-16 code units. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** A piece of source code. */
export interface Node {
  uri: string;
  range: Range;
}

export interface RegularDeclaration {
  kind: typeof DeclarationKind.Regular;
  category: DeclarationCategory;
  node: Node;
  name?: string;
}

export interface SynthesizedDeclaration {
  kind: typeof DeclarationKind.Synthesized;
  uri: string;
}

export type Declaration = RegularDeclaration | SynthesizedDeclaration;

export type Type =
  | BuiltInType
  | DeclaredType
  | FunctionType
  | ClassType
  | UnionType
  | ModuleType
  | TypeVarType
  | OverloadedType
  | SynthesizedType
  | TypeReferenceType;

export interface TypeBase<Kind extends TypeKind> {
  /** Means something only within one response. */
  id: number;
  kind: Kind;
  /** A sum of `TypeFlags`. */
  flags: number;
  typeAliasInfo?: TypeAliasInfo;
}

export interface TypeAliasInfo {
  name: string;
  fullName: string;
  moduleName: string;
  fileUri: string;
  scopeId: string;
  /** Whether a `type` statement or `TypeAliasType` made the alias. */
  isTypeAliasType: boolean;
  typeParams?: Type[];
  typeArgs?: Type[];
  computedVariance?: Variance[];
}

export const BUILT_IN_NAMES = ['unknown', 'any', 'unbound', 'ellipsis', 'never', 'noreturn'] as const;

export interface BuiltInType extends TypeBase<typeof TypeKind.BuiltIn> {
  name: (typeof BUILT_IN_NAMES)[number];
  declaration?: Declaration;
  possibleType?: Type;
}

export interface DeclaredType extends TypeBase<typeof TypeKind.Declared> {
  declaration: Declaration;
}

/** Parameter names, kinds and defaults are not sent: a client reads them from the declaration. */
export interface FunctionType extends TypeBase<typeof TypeKind.Function> {
  declaration: Declaration;
  returnType?: Type;
  specializedTypes?: SpecializedFunctionTypes;
  boundToType?: Type;
}

export interface SpecializedFunctionTypes {
  /** By position in the declaration. `/` and a bare `*` each take a slot; a bound `self` takes none. */
  parameterTypes: Type[];
  parameterDefaultTypes?: (Type | null)[];
  returnType?: Type;
}

export interface ClassType extends TypeBase<typeof TypeKind.Class> {
  declaration: Declaration;
  literalValue?: LiteralValue;
  typeArgs?: Type[];
}

export type LiteralValue = number | boolean | string | EnumLiteral | SentinelLiteral;

export interface EnumLiteral {
  className: string;
  itemName: string;
  itemType: Type;
}

export interface SentinelLiteral {
  classNode: Node;
  moduleName: string;
  className: string;
}

export interface UnionType extends TypeBase<typeof TypeKind.Union> {
  subTypes: Type[];
}

export interface ModuleType extends TypeBase<typeof TypeKind.Module> {
  moduleName: string;
  uri: string;
}

export interface TypeVarType extends TypeBase<typeof TypeKind.TypeVar> {
  declaration: Declaration;
}

export interface OverloadedType extends TypeBase<typeof TypeKind.Overloaded> {
  overloads: Type[];
  implementation?: Type;
}

/** A type with no declaration in any source, spelled as a small stub file. */
export interface SynthesizedType extends TypeBase<typeof TypeKind.Synthesized> {
  stubContent: string;
  metadata: SynthesizedTypeMetadata;
}

export interface SynthesizedTypeMetadata {
  module: ModuleType;
  /** Where in the stub the `def`, the `class` or the assigned name is. */
  primaryDefinitionOffset: number;
}

/** Stands for the type with that id in the same response. */
export interface TypeReferenceType extends TypeBase<typeof TypeKind.TypeReference> {
  typeReferenceId: number;
}

export interface SnapshotParams {
  snapshot: number;
}

export interface TypeParams extends SnapshotParams {
  arg: Node | Declaration;
}

/** `from ..a.b import c` names the module `{leadingDots: 2, nameParts: ['a', 'b']}`. */
export interface ModuleName {
  leadingDots: number;
  nameParts: string[];
}

export interface ResolveImportParams extends SnapshotParams {
  sourceUri: string;
  moduleDescriptor: ModuleName;
}

export interface GetPythonSearchPathsParams extends SnapshotParams {
  fromUri: string;
}

export interface SnapshotChangedParams {
  old: number;
  new: number;
}

export type ConnectionTransportKind = 'ipc';

/** Client and server each put one under `capabilities.experimental.typeServerMultiConnection`. */
export interface TypeServerMultiConnectionCapability {
  supportedTransports: ConnectionTransportKind[];
}

export interface ConnectionRequestParams {
  type: 'open' | 'close';
  kind: ConnectionTransportKind;
  /** One duplex endpoint, or the server's input and then its output. */
  args?: string[];
}

export interface ConnectionRequestResult {
  success: boolean;
  message?: string;
}

/** Whether one side's LSP capabilities list `ipc`. Extra connections exist only if both do. */
export function offersExtraConnections(capabilities: { experimental?: unknown } | undefined): boolean {
  const experimental = capabilities?.experimental as
    | { typeServerMultiConnection?: { supportedTransports?: unknown } }
    | undefined;
  const transports = experimental?.typeServerMultiConnection?.supportedTransports;
  return Array.isArray(transports) && transports.includes('ipc');
}

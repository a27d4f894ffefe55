/**
 * Types, symbols and calls as plain data, in the one shape that the library, the wire and the shell share. They differ
 * only in `Ref`, by which one type refers to another, and in `Place`, by which they point into a file.
 * The library publishes these declarations, so this file imports nothing.
 */

export type TypeKind =
  /** An instance of a class. */
  | 'instance'
  | 'none'
  /** A class object: `type[C]`. */
  | 'class'
  /** A function, a method, a `Callable` or a set of overloads. */
  | 'function'
  | 'property'
  | 'module'
  | 'union'
  | 'typeVariable'
  /** A recursive alias, where it occurs inside itself. */
  | 'alias'
  /** Any number of one type, among a tuple's arguments: `tuple[int, ...]` has this as its only one. */
  | 'repeated'
  | 'never'
  /** The code says `Any`. */
  | 'any'
  /** Typewell could not tell. */
  | 'unknown';

/** A field that does not apply, or would be empty or false, is absent. */
export interface TypeData<Ref, Place> {
  readonly kind: TypeKind;
  /** As Python would spell it: `dict[str, int] | None`. */
  readonly text: string;
  /** Of the class, function, module, type variable or alias, where it is declared: `builtins.dict`. */
  readonly qualifiedName?: string;
  /** The name in the declaration. */
  readonly declaration?: Place;
  /** The type arguments. A tuple's are its elements, and a generic class named without any has its type parameters. */
  readonly arguments?: readonly Ref[];
  /** The members of a union, or the constraints of a type variable. */
  readonly alternatives?: readonly Ref[];
  /** The direct base classes, with their type arguments filled in. */
  readonly bases?: readonly Ref[];
  /** One for each overload. Those of a property are its getter's. */
  readonly signatures?: readonly SignatureData<Ref>[];
  /** The instances of a class object, the bound of a type variable, the value of an alias, or what is repeated. */
  readonly of?: Ref;
  /** An enum member is its name, bytes are a character each, and an integer beyond 2⁵³ is its digits. */
  readonly literal?: string | number | boolean;
  /** The qualified name of the alias by which the type was written. */
  readonly alias?: string;
  /** It has `Unknown` inside it, as `list[Unknown]` has. */
  readonly isPartlyUnknown?: true;
  /** It nests so deeply that its bases, signatures and value are left out: such types can grow without end. */
  readonly isTruncated?: true;
}

export interface SignatureData<Ref> {
  /** `(name: str, *, loud: bool = False) -> None`. A bound method has no `self`. */
  readonly text: string;
  readonly parameters: readonly ParameterData<Ref>[];
  /** Declared or inferred. That of an `async def` is the coroutine. */
  readonly returns: Ref;
}

export interface ParameterData<Ref> {
  /** Empty in `Callable[[int], str]`. */
  readonly name: string;
  /** `variadic` is `*args`, and `keywords` is `**kwargs`. */
  readonly kind: 'positionalOnly' | 'standard' | 'variadic' | 'keywordOnly' | 'keywords';
  /** For `*args` and `**kwargs`, of each value, unless the annotation unpacks a tuple or a TypedDict. */
  readonly type: Ref;
  readonly hasDefault?: true;
}

export type SymbolKind = 'module' | 'class' | 'function' | 'method' | 'property' | 'variable' | 'typeAlias';

/** Something with a name: a module, or a member of a module or of a class. */
export interface SymbolData<Ref, Place> {
  readonly name: string;
  /** Where it is declared, however it was reached: `shop.store.Store.save` for `shop.Store.save`. */
  readonly qualifiedName: string;
  readonly kind: SymbolKind;
  /** For a property, that of its value; for an alias, the type that it stands for. */
  readonly type: Ref;
  /** The qualified name of the class that declares it. */
  readonly declaredIn?: string;
  /** The name in the declaration. What Typewell works out, such as a dataclass's `__init__`, has none. */
  readonly declaration?: Place;
  readonly docstring?: string;
}

export type CallMatch =
  /** It calls the function, or the method on the very class that declares it. */
  | 'exact'
  /** It calls the method on a subclass that inherits it. */
  | 'inherited'
  /** It calls a method that overrides this one, or one that this one overrides. */
  | 'override'
  /** It may or may not: the receiver is `Any` or `Unknown`, a protocol, or a union with an unrelated class. */
  | 'unknownReceiver';

/** What the observed type of an unknown receiver suggests: that the use is of the symbol asked about, or of another. */
export type Sighting = 'target' | 'other';

export interface CallData<Ref, Place> {
  readonly match: CallMatch;
  /** Only with `unknownReceiver`, where the project's own uses tell. It is a guess. */
  readonly observed?: Sighting;
  /** The whole call. */
  readonly location: Place;
  /** What is called: `save` in `store.save(item)`. */
  readonly name: string;
  readonly nameLocation: Place;
  /** The qualified name of the function that the types say is called, if they do. */
  readonly callee?: string;
  /** The qualified name of the function, class or module that holds the call. */
  readonly caller: string;
  /** The type of `store` in `store.save(item)`. */
  readonly receiver?: Ref;
  /** The type that `observed` goes by. */
  readonly observedReceiver?: Ref;
  readonly arguments: readonly ArgumentData<Ref, Place>[];
}

export interface ArgumentData<Ref, Place> {
  /** The source of the argument, with its keyword or its stars. */
  readonly text: string;
  readonly location: Place;
  /** The `b` of `b=2`. */
  readonly keyword?: string;
  readonly star?: '*' | '**';
  /** The source of the `2`, without any parentheses around it. */
  readonly value: string;
  readonly valueLocation: Place;
  readonly type: Ref;
  /** Absent if it fits no parameter, or if unpacking leaves open which. */
  readonly parameter?: string;
}

export type ExpressionKind =
  | 'name'
  /** The name in a `def`, a `class`, a `type` statement, a parameter, a keyword argument or an import. */
  | 'identifier'
  /** A number, a string, an f-string, `True`, `False`, `None` or `...`. */
  | 'literal'
  | 'attribute'
  | 'subscript'
  | 'call'
  /** Unary, binary, logical, comparing or conditional. */
  | 'operation'
  /** A list, set, tuple or dict display, or a comprehension. */
  | 'collection'
  | 'lambda'
  /** `await`, `yield`, `:=`, `*value` or a slice. */
  | 'other';

export interface ExpressionData<Ref> {
  readonly kind: ExpressionKind;
  readonly type: Ref;
  /** What the project's own uses suggest, where `type` has a gap. It is a guess. */
  readonly observed?: Ref;
  /** It is part of an annotation, and `type` is the one that it denotes: `int`, not `type[int]`. */
  readonly isAnnotation?: true;
}

/** One link in the chain behind an observed type. It explains the nearest link before it that has a lesser `depth`. */
export interface EvidenceData<Place> {
  /** Such as `argument`, `store` or `docstring`; `lost` where the trail of an unknown type ends. More may be added. */
  readonly kind: string;
  readonly depth: number;
  /** A sentence, with code between backticks. */
  readonly text: string;
  readonly location: Place;
}

export type DefinitionKind =
  | 'module'
  | 'class'
  | 'enum'
  | 'enumMember'
  | 'function'
  | 'method'
  | 'property'
  | 'attribute'
  | 'variable'
  | 'constant'
  | 'parameter'
  | 'typeAlias'
  | 'typeParameter';

/** Where a symbol is defined. Unlike `SymbolData` it has no type, so it costs no inference. */
export interface DefinitionData<Place> {
  readonly name: string;
  /** `shop.store.Store.save.item` for a parameter of that method. */
  readonly qualifiedName: string;
  readonly kind: DefinitionKind;
  /** The name. That of a module is empty, at its start. */
  readonly location: Place;
  /** The whole `def`, `class` or assignment, with any decorators. */
  readonly extent: Place;
  /** No other file can refer to it, and its qualified name may be shared with other locals. */
  readonly isLocal?: true;
  /** It was reached through an observed type, and so is a guess. */
  readonly isObserved?: true;
}

export interface OutlineData<Place> extends DefinitionData<Place> {
  readonly children: readonly OutlineData<Place>[];
}

/** The first `x = 1` declares `x`, and a later one only writes it. */
export type ReferenceRole = 'declaration' | 'import' | 'write' | 'read';

export interface ReferenceData<Place> {
  /** The name alone, even where it lies within a string or a longer name. */
  readonly location: Place;
  readonly role: ReferenceRole;
  /** The qualified name of the function, class or module that holds it. */
  readonly holder: string;
  /** It has the symbol's name, but the type of its receiver does not tell whether it is the symbol. */
  readonly isDoubtful?: true;
  /** Only with `isDoubtful`, where the project's own uses tell. It is a guess. */
  readonly observed?: Sighting;
}

/** The calls between two definitions. */
export interface CallGroupData<Place> {
  /** The one that was not asked about. */
  readonly definition: DefinitionData<Place>;
  /** Of the called name in each call. */
  readonly locations: readonly Place[];
}

/** The relations that are being decided. */
export class RelationState {}

// Notices that the client shows to the user, and the user's response to them.
import type { MessageType } from 'vscode-languageserver-protocol';

export interface NotificationParams extends Partial<EventIdentifier> {
  readonly type: MessageType;
  readonly content: NotificationContent;
  readonly actions?: (NotificationAction | UrlAction)[];
}

export interface NotificationFollowupParams extends FollowupIdentifier {
  readonly action: FollowupNotificationActionType;
}

export interface EventIdentifier {
  readonly id: string;
}

export interface FollowupIdentifier {
  readonly source: EventIdentifier;
}

export interface NotificationContent {
  readonly text: string;
  readonly title?: string;
}

export const NotificationActionType = { Url: 'Url', Marketplace: 'Marketplace' } as const;
export type NotificationActionType = keyof typeof NotificationActionType | FollowupNotificationActionType;

export const FollowupNotificationActionType = { Acknowledge: 'Acknowledge' } as const;
export type FollowupNotificationActionType = keyof typeof FollowupNotificationActionType;

export interface NotificationAction {
  readonly text: string;
  readonly type: NotificationActionType;
}

export interface UrlAction extends NotificationAction {
  readonly type: 'Url';
  readonly url: string;
}

export interface MarketplaceAction extends NotificationAction {
  readonly type: 'Marketplace';
}

export interface AcknowledgeRequestAction extends NotificationAction {
  readonly type: 'Acknowledge';
}

// The chat methods. Their shapes come from the types package.
import type * as aws from '@aws/language-server-runtimes-types';

export interface ChatRequests {
  'aws/chat/sendChatPrompt': [aws.ChatParams, aws.ChatResult | null];
  'aws/chat/sendInlineChatPrompt': [aws.InlineChatParams, aws.InlineChatResult | null];
  'aws/chat/sendChatQuickAction': [aws.QuickActionParams, aws.QuickActionResult];
  'aws/chat/endChat': [aws.EndChatParams, aws.EndChatResult];
  'aws/chat/buttonClick': [aws.ButtonClickParams, aws.ButtonClickResult];
  'aws/chat/tabBarAction': [aws.TabBarActionParams, aws.TabBarActionResult];
  'aws/chat/openFileDialog': [aws.OpenFileDialogParams, aws.OpenFileDialogResult];
  'aws/chat/listConversations': [aws.ListConversationsParams, aws.ListConversationsResult];
  'aws/chat/conversationClick': [aws.ConversationClickParams, aws.ConversationClickResult];
  'aws/chat/listRules': [aws.ListRulesParams, aws.ListRulesResult];
  'aws/chat/ruleClick': [aws.RuleClickParams, aws.RuleClickResult];
  'aws/chat/listMcpServers': [aws.ListMcpServersParams, aws.ListMcpServersResult];
  'aws/chat/mcpServerClick': [aws.McpServerClickParams, aws.McpServerClickResult];
  'aws/chat/listAvailableModels': [aws.ListAvailableModelsParams, aws.ListAvailableModelsResult];
  'aws/chat/filterContextCommands': [aws.FilterContextCommandsParams, aws.FilterContextCommandsResult];
  'aws/chat/openTab': [aws.OpenTabParams, aws.OpenTabResult];
  'aws/chat/getSerializedChat': [aws.GetSerializedChatParams, aws.GetSerializedChatResult];
}

export interface ChatNotifications {
  'aws/chat/ready': undefined;
  'aws/chat/feedback': aws.FeedbackParams;
  'aws/chat/tabAdd': aws.TabAddParams;
  'aws/chat/tabChange': aws.TabChangeParams;
  'aws/chat/tabRemove': aws.TabRemoveParams;
  'aws/chat/linkClick': aws.LinkClickParams;
  'aws/chat/infoLinkClick': aws.InfoLinkClickParams;
  'aws/chat/sourceLinkClick': aws.SourceLinkClickParams;
  'aws/chat/followUpClick': aws.FollowUpClickParams;
  'aws/chat/fileClick': aws.FileClickParams;
  'aws/chat/insertToCursorPosition': aws.InsertToCursorPositionParams;
  'aws/chat/createPrompt': aws.CreatePromptParams;
  'aws/chat/inlineChatResult': aws.InlineChatResultParams;
  'aws/chat/promptInputOptionChange': aws.PromptInputOptionChangeParams;
  'aws/chat/pinnedContextAdd': aws.PinnedContextParams;
  'aws/chat/pinnedContextRemove': aws.PinnedContextParams;
  'aws/chat/activeEditorChanged': aws.ActiveEditorChangedParams;
  'aws/chat/subscription/upgrade': aws.SubscriptionUpgradeParams;
  'aws/chat/sendChatUpdate': aws.ChatUpdateParams;
  'aws/chat/chatOptionsUpdate': aws.ChatOptionsUpdateParams;
  'aws/chat/sendContextCommands': aws.ContextCommandParams;
  'aws/chat/sendPinnedContext': aws.PinnedContextParams;
  'aws/chat/subscription/details': aws.SubscriptionDetailsParams;
}

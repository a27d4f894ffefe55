// The `chat` feature. A server streams its answer with `lsp.sendProgress`, under the prompt's `partialResultToken`.
import { bindMembers, type Members, type MemberTable, type Port } from './members.js';

const CHAT = {
  onRequest: {
    onChatPrompt: 'aws/chat/sendChatPrompt',
    onInlineChatPrompt: 'aws/chat/sendInlineChatPrompt',
    onQuickAction: 'aws/chat/sendChatQuickAction',
    onEndChat: 'aws/chat/endChat',
    onButtonClick: 'aws/chat/buttonClick',
    onTabBarAction: 'aws/chat/tabBarAction',
    onOpenFileDialog: 'aws/chat/openFileDialog',
    onListConversations: 'aws/chat/listConversations',
    onConversationClick: 'aws/chat/conversationClick',
    onListRules: 'aws/chat/listRules',
    onRuleClick: 'aws/chat/ruleClick',
    onListMcpServers: 'aws/chat/listMcpServers',
    onMcpServerClick: 'aws/chat/mcpServerClick',
    onListAvailableModels: 'aws/chat/listAvailableModels',
    onFilterContextCommands: 'aws/chat/filterContextCommands',
  },
  onNotification: {
    onReady: 'aws/chat/ready',
    onSendFeedback: 'aws/chat/feedback',
    onTabAdd: 'aws/chat/tabAdd',
    onTabChange: 'aws/chat/tabChange',
    onTabRemove: 'aws/chat/tabRemove',
    onLinkClick: 'aws/chat/linkClick',
    onInfoLinkClick: 'aws/chat/infoLinkClick',
    onSourceLinkClick: 'aws/chat/sourceLinkClick',
    onFollowUpClicked: 'aws/chat/followUpClick',
    onFileClicked: 'aws/chat/fileClick',
    onCodeInsertToCursorPosition: 'aws/chat/insertToCursorPosition',
    onCreatePrompt: 'aws/chat/createPrompt',
    onInlineChatResult: 'aws/chat/inlineChatResult',
    onPromptInputOptionChange: 'aws/chat/promptInputOptionChange',
    onPinnedContextAdd: 'aws/chat/pinnedContextAdd',
    onPinnedContextRemove: 'aws/chat/pinnedContextRemove',
    onActiveEditorChanged: 'aws/chat/activeEditorChanged',
    onSubscriptionUpgrade: 'aws/chat/subscription/upgrade',
  },
  sendRequest: {
    openTab: 'aws/chat/openTab',
    getSerializedChat: 'aws/chat/getSerializedChat',
  },
  sendNotification: {
    sendChatUpdate: 'aws/chat/sendChatUpdate',
    chatOptionsUpdate: 'aws/chat/chatOptionsUpdate',
    sendContextCommands: 'aws/chat/sendContextCommands',
    sendPinnedContext: 'aws/chat/sendPinnedContext',
    sendSubscriptionDetails: 'aws/chat/subscription/details',
  },
} as const satisfies MemberTable;

export interface Chat extends Members<typeof CHAT> {}

export function createChat(port: Port): Chat {
  return bindMembers(port, CHAT);
}

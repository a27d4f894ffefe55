// The `identityManagement` feature. The host only routes these methods and encrypts their secrets.
import { bindMembers, type Members, type MemberTable, type Port } from './members.js';

const IDENTITY = {
  onRequest: {
    onListProfiles: 'aws/identity/listProfiles',
    onUpdateProfile: 'aws/identity/updateProfile',
    onGetSsoToken: 'aws/identity/getSsoToken',
    onInvalidateSsoToken: 'aws/identity/invalidateSsoToken',
    onGetIamCredential: 'aws/identity/getIamCredential',
    onInvalidateStsCredential: 'aws/identity/invalidateStsCredential',
  },
  sendRequest: {
    sendGetMfaCode: 'aws/identity/getMfaCode',
  },
  sendNotification: {
    sendSsoTokenChanged: 'aws/identity/ssoTokenChanged',
    sendStsCredentialChanged: 'aws/identity/stsCredentialChanged',
  },
} as const satisfies MemberTable;

export interface IdentityManagement extends Members<typeof IDENTITY> {}

export function createIdentityManagement(port: Port): IdentityManagement {
  return bindMembers(port, IDENTITY);
}

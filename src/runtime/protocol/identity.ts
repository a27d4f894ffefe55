// The identity methods: profiles, SSO tokens and IAM credentials. The host routes them; a server answers them.
import type { IamCredentials, UpdateCredentialsParams } from '@aws/language-server-runtimes-types';
import type { ProgressType } from 'vscode-languageserver-protocol';
import { ErrorCode, ResponseError } from '../transport/errors.js';

export interface IdentityRequests {
  'aws/identity/listProfiles': [ListProfilesParams, ListProfilesResult | null];
  'aws/identity/updateProfile': [UpdateProfileParams, UpdateProfileResult | null];
  'aws/identity/getSsoToken': [GetSsoTokenParams, GetSsoTokenResult | null];
  'aws/identity/invalidateSsoToken': [InvalidateSsoTokenParams, InvalidateSsoTokenResult | null];
  'aws/identity/getIamCredential': [GetIamCredentialParams, GetIamCredentialResult | null];
  'aws/identity/invalidateStsCredential': [InvalidateStsCredentialParams, InvalidateStsCredentialResult | null];
  'aws/identity/getMfaCode': [GetMfaCodeParams, GetMfaCodeResult];
}

export interface IdentityNotifications {
  'aws/identity/ssoTokenChanged': SsoTokenChangedParams;
  'aws/identity/stsCredentialChanged': StsCredentialChangedParams;
}

/** An enumeration whose values are its own keys. */
function names<const Name extends string>(...all: Name[]): { readonly [Each in Name]: Each } {
  return Object.fromEntries(all.map((name) => [name, name])) as { [Each in Name]: Each };
}

type Empty = Record<never, never>;

// Errors

export const AwsErrorCodes = names(
  'E_CALLER_IDENTITY_NOT_FOUND',
  'E_CANCELLED',
  'E_CANNOT_CREATE_PROFILE',
  'E_CANNOT_CREATE_SSO_SESSION',
  'E_CANNOT_CREATE_SSO_TOKEN',
  'E_CANNOT_CREATE_STS_CREDENTIAL',
  'E_CANNOT_OVERWRITE_PROFILE',
  'E_CANNOT_OVERWRITE_SSO_SESSION',
  'E_CANNOT_READ_SHARED_CONFIG',
  'E_CANNOT_READ_SSO_CACHE',
  'E_CANNOT_READ_STS_CACHE',
  'E_CANNOT_REFRESH_SSO_TOKEN',
  'E_CANNOT_REFRESH_STS_CREDENTIAL',
  'E_CANNOT_REGISTER_CLIENT',
  'E_CANNOT_WRITE_SHARED_CONFIG',
  'E_CANNOT_WRITE_SSO_CACHE',
  'E_CANNOT_WRITE_STS_CACHE',
  'E_ENCRYPTION_REQUIRED',
  'E_INVALID_PROFILE',
  'E_INVALID_SSO_CLIENT',
  'E_INVALID_SSO_SESSION',
  'E_INVALID_SSO_TOKEN',
  'E_INVALID_STS_CREDENTIAL',
  'E_MFA_REQUIRED',
  'E_PERMISSION_DENIED',
  'E_PROFILE_NOT_FOUND',
  'E_RUNTIME_NOT_SUPPORTED',
  'E_SSO_SESSION_NOT_FOUND',
  'E_SSO_TOKEN_EXPIRED',
  'E_SSO_TOKEN_SOURCE_NOT_SUPPORTED',
  'E_STS_CREDENTIAL_EXPIRED',
  'E_TIMEOUT',
  'E_UNKNOWN',
);

export interface AwsResponseErrorData {
  awsErrorCode: string;
}

export class AwsResponseError extends ResponseError<AwsResponseErrorData> {
  constructor(message: string, data: AwsResponseErrorData, code: number = ErrorCode.RequestFailed) {
    super(code, message, data);
  }
}

// Profiles

export const ProfileKind = names(
  'SsoTokenProfile',
  'IamCredentialsProfile',
  'IamSourceProfileProfile',
  'IamCredentialSourceProfile',
  'IamCredentialProcessProfile',
  'Unknown',
);
export type ProfileKind = keyof typeof ProfileKind;

export interface Profile {
  kinds: ProfileKind[];
  name: string;
  settings?: {
    region?: string;
    sso_session?: string;
    sso_account_id?: string;
    sso_role_name?: string;
    aws_access_key_id?: string;
    aws_secret_access_key?: string;
    aws_session_token?: string;
    role_arn?: string;
    role_session_name?: string;
    credential_process?: string;
    credential_source?: string;
    source_profile?: string;
    mfa_serial?: string;
    external_id?: string;
    credential_cache?: string;
    credential_cache_location?: string;
  };
}

export interface SsoSession {
  name: string;
  settings?: { sso_start_url?: string; sso_region?: string; sso_registration_scopes?: string[] };
}

export type ListProfilesParams = Empty;

export interface ListProfilesResult {
  profiles: Profile[];
  ssoSessions: SsoSession[];
}

export interface UpdateProfileParams {
  profile: Profile;
  ssoSession?: SsoSession;
  options?: UpdateProfileOptions;
}

export interface UpdateProfileOptions {
  createNonexistentProfile?: boolean;
  createNonexistentSsoSession?: boolean;
  updateSharedSsoSession?: boolean;
}

export const updateProfileOptionsDefaults = {
  createNonexistentProfile: true,
  createNonexistentSsoSession: true,
  updateSharedSsoSession: false,
} as const;

export type UpdateProfileResult = Empty;

// SSO tokens

export type SsoTokenId = string;

export const SsoTokenSourceKind = names('IamIdentityCenter', 'AwsBuilderId');
export type SsoTokenSourceKind = IamIdentityCenterSsoTokenSourceKind | AwsBuilderIdSsoTokenSourceKind;
export type IamIdentityCenterSsoTokenSourceKind = 'IamIdentityCenter';
export type AwsBuilderIdSsoTokenSourceKind = 'AwsBuilderId';

export interface IamIdentityCenterSsoTokenSource {
  kind: 'IamIdentityCenter';
  profileName: string;
}

export interface AwsBuilderIdSsoTokenSource {
  kind: 'AwsBuilderId';
  ssoRegistrationScopes: string[];
}

export const AuthorizationFlowKind = names('DeviceCode', 'Pkce');
export type AuthorizationFlowKind = DeviceCodeAuthorizationFlowKind | PkceAuthorizationFlowKind;
export type DeviceCodeAuthorizationFlowKind = 'DeviceCode';
export type PkceAuthorizationFlowKind = 'Pkce';

export interface GetSsoTokenParams {
  source: IamIdentityCenterSsoTokenSource | AwsBuilderIdSsoTokenSource;
  clientName: string;
  options?: GetSsoTokenOptions;
}

export interface GetSsoTokenOptions {
  loginOnInvalidToken?: boolean;
  authorizationFlow?: AuthorizationFlowKind;
}

export const getSsoTokenOptionsDefaults = { loginOnInvalidToken: true, authorizationFlow: 'Pkce' } as const;

export interface SsoToken {
  id: SsoTokenId;
  accessToken: string;
}

export interface GetSsoTokenResult {
  ssoToken: SsoToken;
  updateCredentialsParams: UpdateCredentialsParams;
}

export const GetSsoTokenProgressState = names('InProgress', 'Complete');
export type GetSsoTokenProgressState = InProgress | Complete;
export type InProgress = 'InProgress';
export type Complete = 'Complete';

export interface GetSsoTokenProgress {
  message?: string;
  state: GetSsoTokenProgressState;
}

/** A progress type only marks the type of the value; it has no content. */
export const GetSsoTokenProgressType = {} as ProgressType<GetSsoTokenProgress>;
export const GetSsoTokenProgressToken = 'aws/identity/getSsoToken/progressToken';

export interface InvalidateSsoTokenParams {
  ssoTokenId: SsoTokenId;
}

export type InvalidateSsoTokenResult = Empty;

export const SsoTokenChangedKind = names('Expired', 'Refreshed');
export type SsoTokenChangedKind = Expired | Refreshed;
export type Expired = 'Expired';
export type Refreshed = 'Refreshed';

export interface SsoTokenChangedParams {
  kind: SsoTokenChangedKind;
  ssoTokenId: SsoTokenId;
}

// IAM credentials

export type IamCredentialId = string;

export const PermissionSets = {
  Q: [
    'q:StartConversation',
    'q:SendMessage',
    'q:GetConversation',
    'q:ListConversations',
    'q:UpdateConversation',
    'q:DeleteConversation',
    'q:PassRequest',
    'q:StartTroubleshootingAnalysis',
    'q:StartTroubleshootingResolutionExplanation',
    'q:GetTroubleshootingResults',
    'q:UpdateTroubleshootingCommandResult',
    'q:GetIdentityMetaData',
    'q:GenerateCodeFromCommands',
    'q:UsePlugin',
    'codewhisperer:GenerateRecommendations',
  ],
};

export interface GetIamCredentialParams {
  profileName: string;
  options?: GetIamCredentialOptions;
}

export interface GetIamCredentialOptions {
  callStsOnInvalidIamCredential?: boolean;
  permissionSet?: string[];
  credentialOverride?: IamCredentials;
}

export const getIamCredentialOptionsDefaults = {
  callStsOnInvalidIamCredential: true,
  permissionSet: PermissionSets.Q,
  credentialOverride: undefined,
} as const;

export interface IamCredential {
  id: IamCredentialId;
  kinds: ProfileKind[];
  credentials: IamCredentials;
}

export interface GetIamCredentialResult {
  credential: IamCredential;
  updateCredentialsParams: UpdateCredentialsParams;
}

export interface InvalidateStsCredentialParams {
  iamCredentialId: IamCredentialId;
}

export type InvalidateStsCredentialResult = Empty;

export const StsCredentialChangedKind = names('Expired', 'Refreshed');
export type StsCredentialChangedKind = keyof typeof StsCredentialChangedKind;

export interface StsCredentialChangedParams {
  kind: StsCredentialChangedKind;
  stsCredentialId: IamCredentialId;
}

export interface GetMfaCodeParams {
  profileName: string;
  mfaSerial?: string;
}

export interface GetMfaCodeResult {
  code: string;
  mfaSerial: string;
}

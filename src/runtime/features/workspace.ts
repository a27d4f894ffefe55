// The `workspace` feature: open documents, folders, and a file system whose changes the client is told of.
import type { WorkspaceFolder } from 'vscode-languageserver-protocol';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Dirent, FileSystem } from '../environment.js';
import type { InitializeParams } from '../protocol/initialize.js';
import type { Session } from '../session.js';
import type { Port } from './members.js';

export interface Workspace {
  /** An open document, under any spelling of its URI. The one object follows later edits. */
  getTextDocument(uri: string): Promise<TextDocument | undefined>;
  getTextDocumentSync(uri: string): TextDocument | undefined;
  getAllTextDocuments(): Promise<TextDocument[]>;
  /** The innermost folder that holds the URI. */
  getWorkspaceFolder(uri: string): WorkspaceFolder | null | undefined;
  getAllWorkspaceFolders(): WorkspaceFolder[];
  /** Columns in a file that is not open are converted by the text that `read` gives, or else by the file read as UTF-8. */
  setFileReader(read: (path: string) => string | undefined): void;
  fs: WorkspaceFileSystem;
}

/** Takes paths, not URIs. Text is UTF-8 unless an encoding is named. */
export interface WorkspaceFileSystem {
  exists(path: string): Promise<boolean>;
  isFile(path: string): Promise<boolean>;
  getFileSize(path: string): Promise<{ size: number }>;
  readdir(path: string): Promise<Dirent[]>;
  readFile(path: string, options?: { encoding?: string }): Promise<string>;
  readFileSync(path: string, options?: { encoding?: string }): string;
  writeFile(path: string, data: string, options?: { mode?: number | string }): Promise<void>;
  appendFile(path: string, data: string): Promise<void>;
  copyFile(from: string, to: string, options?: { ensureDir?: boolean }): Promise<void>;
  mkdir(path: string, options?: { recursive?: boolean }): Promise<string | undefined>;
  rm(path: string, options?: { recursive?: boolean; force?: boolean }): Promise<void>;
  getUserHomeDir(): string;
  getTempDirPath(): string;
  /** Where a server may keep its data. The folder is not created. */
  getServerDataDirPath(serverName: string): string;
}

export function createWorkspace(port: Port, session: Session): Workspace {
  const { documents, folders, environment } = session;
  return {
    getTextDocument: async (uri) => documents.get(uri),
    getTextDocumentSync: (uri) => documents.get(uri),
    getAllTextDocuments: async () => documents.all(),
    getWorkspaceFolder: (uri) => folders.containing(uri),
    getAllWorkspaceFolders: () => folders.all(),
    setFileReader(read) {
      session.readUnopened = read;
    },
    fs: {
      ...readingMembers(environment.files),
      ...writingMembers(environment.files, port),
      getUserHomeDir: () => environment.files.homeFolder(),
      getTempDirPath: () => environment.files.join(environment.files.tempFolder(), 'aws-language-servers'),
      getServerDataDirPath: (serverName) => dataFolderOf(serverName, environment.files, session.clientParams),
    },
  };
}

type Reading = Pick<WorkspaceFileSystem, 'exists' | 'isFile' | 'getFileSize' | 'readdir' | 'readFile' | 'readFileSync'>;
type Writing = Pick<WorkspaceFileSystem, 'writeFile' | 'appendFile' | 'copyFile' | 'mkdir' | 'rm'>;

function readingMembers(files: FileSystem): Reading {
  return {
    exists: (path) =>
      files.stat(path).then(
        () => true,
        () => false,
      ),
    isFile: (path) =>
      files.stat(path).then(
        (status) => status.isFile(),
        () => false,
      ),
    getFileSize: async (path) => ({ size: (await files.stat(path)).size }),
    readdir: (path) => files.readdir(path),
    readFile: (path, options) => files.readFile(path, options?.encoding ?? 'utf8'),
    readFileSync: (path, options) => files.readFileSync(path, options?.encoding ?? 'utf8'),
  };
}

function writingMembers(files: FileSystem, port: Port): Writing {
  const announced = async <T>(change: Promise<T>, method: string, params: object): Promise<T> => {
    const outcome = await change;
    port.sendNotification(method, params);
    return outcome;
  };
  return {
    writeFile: (path, data, options) => announced(files.writeFile(path, data, options), 'aws/didWriteFile', { path }),
    appendFile: (path, data) => announced(files.appendFile(path, data), 'aws/didAppendFile', { path }),
    mkdir: (path, options) => announced(files.mkdir(path, options), 'aws/didCreateDirectory', { path }),
    rm: (path, options) => announced(files.rm(path, options), 'aws/didRemoveFileOrDirectory', { path }),
    async copyFile(oldPath, newPath, options) {
      if (options?.ensureDir) await files.mkdir(files.join(newPath, '..'), { recursive: true });
      await announced(files.copyFile(oldPath, newPath), 'aws/didCopyFile', { oldPath, newPath });
    },
  };
}

const MAX_CLIENT_FOLDER_LENGTH = 100;

function dataFolderOf(serverName: string, files: FileSystem, params: InitializeParams | undefined): string {
  const aws = params?.initializationOptions?.aws;
  if (aws?.clientDataFolder) return files.join(aws.clientDataFolder, serverName);
  const client = [params?.clientInfo?.name ?? aws?.clientInfo?.name, aws?.clientInfo?.extension?.name]
    .join('_')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(/^_|_$/g, '');
  return files.join(files.dataFolder(), client.slice(0, MAX_CLIENT_FOLDER_LENGTH), serverName);
}

// The `agent` feature: one registry of tools, shared by all the servers of a host.
import type { CancellationToken } from 'vscode-languageserver-protocol';
import type { Untyped } from '../protocol/methods.js';
import { isRecord } from '../transport/channel.js';
import { ErrorCode, ResponseError } from '../transport/errors.js';
import { compileSchema, type InferSchema, type InputCheck, type ObjectSchema } from './tool-schema.js';

export interface Agent {
  /** The handler's input is typed from the schema. A tool of the same name is replaced. */
  addTool<const Spec extends ToolSpec, Input = InferSchema<Spec['inputSchema']>>(
    spec: Spec,
    handler: ToolHandler<Input>,
    classification?: ToolClassification,
  ): void;
  /** Rejects if the tool is unknown, the input is invalid, or the token is cancelled before the tool starts. */
  runTool(name: string, input: unknown, token?: CancellationToken, updates?: WritableStream): Promise<Untyped>;
  getTools<Options extends GetToolsOptions>(
    options?: Options,
  ): Options extends { format: 'bedrock' } ? BedrockTools : Tools;
  removeTool(name: string): void;
  /** The built-in tools, whether or not they write. */
  getBuiltInToolNames(): string[];
  getBuiltInWriteToolNames(): string[];
}

export interface ToolSpec {
  name: string;
  description: string;
  inputSchema: ObjectSchema;
  /** For MCP, that of the structured content. The registry does not check it. */
  outputSchema?: ObjectSchema;
}

export type ToolHandler<Input> = (input: Input, token?: CancellationToken, updates?: WritableStream) => unknown;

export enum ToolClassification {
  BuiltIn = 'builtIn',
  BuiltInCanWrite = 'builtInCanWrite',
  MCP = 'mcp',
}

export interface GetToolsOptions {
  format: 'bedrock' | 'mcp';
}

export type Tools = ToolSpec[];
export type BedrockTools = {
  toolSpecification: { name: string; description: string; inputSchema: { json: ObjectSchema } };
}[];

interface Tool {
  spec: ToolSpec;
  check: InputCheck;
  handler: ToolHandler<Untyped>;
  classification: ToolClassification | undefined;
}

export function createAgent(): Agent {
  const tools = new Map<string, Tool>();
  const namesOf = (...wanted: unknown[]): string[] =>
    [...tools].filter(([, tool]) => wanted.includes(tool.classification)).map(([name]) => name);
  return {
    addTool(spec, handler, classification) {
      if (!isRecord(spec.inputSchema)) throw new Error(`The input schema of tool ${spec.name} must be an object`);
      tools.set(spec.name, { spec, check: compileSchema(spec.inputSchema), handler, classification });
    },
    async runTool(name, input, token, updates) {
      const tool = tools.get(name);
      if (!tool) throw new Error(`Tool ${name} not found`);
      const violation = await tool.check(input);
      if (violation) throw new Error(`${name} tool input validation failed: ${violation}`);
      if (token?.isCancellationRequested) throw new ResponseError(ErrorCode.RequestCancelled, `${name} was cancelled`);
      return tool.handler(input, token, updates);
    },
    getTools(options) {
      const specs = [...tools.values()].map(({ spec }) => spec);
      return (options?.format === 'bedrock' ? specs.map(inBedrockFormat) : specs) as Untyped;
    },
    removeTool: (name) => void tools.delete(name),
    getBuiltInToolNames: () => namesOf(ToolClassification.BuiltIn, ToolClassification.BuiltInCanWrite),
    getBuiltInWriteToolNames: () => namesOf(ToolClassification.BuiltInCanWrite),
  };
}

function inBedrockFormat({ name, description, inputSchema }: ToolSpec): BedrockTools[number] {
  return { toolSpecification: { name, description, inputSchema: { json: inputSchema } } };
}

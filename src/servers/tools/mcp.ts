// The tools of a registry as an MCP server.
import {
  type CallToolResult,
  fromJsonSchema,
  type jsonSchemaValidator,
  McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Agent } from '../../runtime/features/agent.js';
import type { ServerInfo } from '../../runtime/features/features.js';
import { Cancellation } from '../../runtime/transport/cancellation.js';
import { messageOf } from '../../runtime/transport/errors.js';
import type { Progress } from './inquiry.js';
import { pageOf, Refusal, type Reply } from './reply.js';

const INSTRUCTIONS =
  'Typewell answers questions about the types of Python code. Every answer is for the files as they are on disk, so ' +
  'there is no need to tell it of edits. Lines count from 1, and paths are relative to the project root.';
const PROGRESS_EVERY_MS = 500;

/** The registry validates input, in the same words for MCP as for the chat. */
const UNCHECKED: jsonSchemaValidator = {
  getValidator: () => (input) => ({ valid: true, data: input as never, errorMessage: undefined }),
};

/** With an `obstacle`, that is the answer to every call: few clients show why a server has ended. */
export function mcpServerOf(agent: Agent, info: Required<ServerInfo>, obstacle?: string): McpServer {
  const server = new McpServer(info, { instructions: obstacle ?? INSTRUCTIONS });
  for (const { name, description, inputSchema, outputSchema } of agent.getTools()) {
    const annotations = { readOnlyHint: true, openWorldHint: false };
    server.registerTool(
      name,
      {
        description,
        inputSchema: fromJsonSchema(inputSchema as object, UNCHECKED),
        outputSchema: outputSchema && fromJsonSchema(outputSchema as object, UNCHECKED),
        annotations,
      },
      (input, context) =>
        obstacle ? resultOf(pageOf(new Refusal(obstacle).listing)) : call(agent, name, input, context),
    );
  }
  return server;
}

async function call(agent: Agent, name: string, input: unknown, context: ServerContext): Promise<CallToolResult> {
  const { signal } = context.mcpReq;
  const token = new Cancellation();
  if (signal.aborted) token.cancel();
  signal.addEventListener('abort', () => token.cancel());
  const reply: Reply = await agent
    .runTool(name, input ?? {}, token, progressOf(context))
    .catch((error) => pageOf(new Refusal(messageOf(error)).listing));
  return resultOf(reply);
}

/** The text is what a model reads, so it is the compact form, and not the data as JSON. */
function resultOf({ text, data, isError }: Reply): CallToolResult {
  return { content: [{ type: 'text', text }], structuredContent: data, isError };
}

/** Progress keeps a client from timing out while a large project is checked. */
function progressOf({ mcpReq }: ServerContext): WritableStream<Progress> | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let [lastTime, lastDone] = [performance.now(), 0];
  return new WritableStream({
    async write({ done, total }) {
      // MCP requires it to rise, and a call may go through the files twice.
      if (done <= lastDone || performance.now() - lastTime < PROGRESS_EVERY_MS) return;
      [lastTime, lastDone] = [performance.now(), done];
      await mcpReq.notify({ method: 'notifications/progress', params: { progressToken, progress: done, total } });
    },
  });
}

// The tools for coding agents, in the runtime's registry. MCP and the chat both reach them there.

import { UnfitSubject } from '../../python/ide/searches.js';
import { ToolClassification } from '../../runtime/features/agent.js';
import type { Features } from '../../runtime/server-interface.js';
import type { Session } from '../session.js';
import { check } from './check.js';
import { describe } from './describe.js';
import { Drafts } from './drafts.js';
import { environment } from './environment.js';
import { type Desk, fewOf, Inquiry, type Tool } from './inquiry.js';
import { Past } from './past.js';
import { previewEdit } from './preview-edit.js';
import { type Listing, pageOf, Refusal, type Reply } from './reply.js';
import { type GraphStore, Sweeps } from './sweeps.js';
import { typeAt } from './type-at.js';
import { findCalls, findReferences } from './uses.js';

const TOOLS: readonly Tool[] = [typeAt, describe, findCalls, findReferences, previewEdit, check, environment];

export function toolsServer(session: Session, graphs?: GraphStore): (features: Pick<Features, 'agent'>) => () => void {
  return ({ agent }) => {
    // An editor names its folders later, and its chat's past begins with the first check.
    const past = session.workspace.folders.length > 0 ? new Past(session) : undefined;
    const desk: Desk = { session, sweeps: new Sweeps(session.workspace, graphs), drafts: new Drafts(session), past };
    for (const tool of TOOLS) {
      agent.addTool(
        tool.spec,
        async (input: Record<string, unknown>, token, updates) => {
          const writer = updates?.getWriter();
          const inquiry = new Inquiry(desk, token, (progress) => void writer?.write(progress).catch(() => {}));
          return ask(tool, input, inquiry).finally(() => writer?.releaseLock());
        },
        ToolClassification.BuiltIn,
      );
    }
    return () => desk.drafts.dispose();
  };
}

async function ask(tool: Tool, input: Record<string, unknown>, inquiry: Inquiry): Promise<Reply> {
  const { session } = inquiry.desk;
  const offset = input.offset as number | undefined;
  // Agents edit files and tell nobody.
  await session.whenSettled(() => session.apply({ kind: 'disk', uris: undefined }));
  try {
    return pageOf(withLimits(await tool.answer(input, inquiry), inquiry), offset);
  } catch (error) {
    // The session wraps what is thrown during analysis.
    const causes = [error, (error as Error | undefined)?.cause];
    const unfit = causes.find((each) => each instanceof UnfitSubject);
    const refusal = unfit ? new Refusal(`${unfit.message}.`) : causes.find((each) => each instanceof Refusal);
    if (!refusal) throw error;
    return pageOf(refusal.listing, offset);
  }
}

function withLimits(listing: Listing, inquiry: Inquiry): Listing {
  const limits = fewOf([...inquiry.limits]);
  return limits.length === 0
    ? listing
    : { ...listing, head: [...listing.head, ...limits], data: { ...listing.data, limits } };
}

// Points 9 and 10 of the checklist: extra connections.
import type { ExtraConnection } from '../client.js';
import { type ConnectionRequestResult, Method } from '../protocol.js';
import { brief, demand, instanceOf, NotApplicable, refusalOf, requestsAbout, type Trial } from './trial.js';

export async function advertisedConnectionsWork(trial: Trial): Promise<void> {
  if (!trial.server.supportsExtraConnections) throw new NotApplicable('the server does not advertise them');
  const value = trial.open('advertised.py', instanceOf('Served'));
  for (const endpoints of [1, 2] as const) {
    const extra = await trial.server.openConnection({ endpoints });
    await trial.expectClass(value, 'Served', `on an extra connection with ${endpoints} endpoint(s)`, extra);
    await extra.close();
  }
  await trial.expectClass(value, 'Served', 'after an extra connection was closed');
}

export async function extraConnectionsAreReadOnly(trial: Trial): Promise<void> {
  const { server } = trial;
  const value = trial.open('read_only.py', instanceOf('Kept'));
  await withConnection(trial, async (extra) => {
    await extra.request(Method.getSupportedProtocolVersion);
    await extra.getSnapshot();
    for (const [method, params] of requestsAbout(value)) await extra.query(method, params);
  });

  // Hanging up is a refusal too, so each message gets a connection of its own.
  await withConnection(trial, async (extra) => {
    const hover = extra.request('textDocument/hover', {
      textDocument: { uri: value.uri },
      position: value.range.start,
    });
    demand(await refusalOf(hover), 'textDocument/hover was served on an extra connection');
  });
  await withConnection(trial, async (extra) => {
    const params = { type: 'close', kind: 'ipc', args: [`${trial.root}/never-opened`] };
    const reply = extra.request<ConnectionRequestResult | null>(Method.connection, params);
    const isRefused = (await refusalOf(reply)) ?? (await reply)?.success === false;
    demand(isRefused, `${Method.connection} was served on an extra connection`);
  });
  await withConnection(trial, async (extra) => {
    const change = { textDocument: { uri: value.uri, version: 2 }, contentChanges: [{ text: instanceOf('Changed') }] };
    extra.notify('textDocument/didChange', change);
    // Any reply shows that the notification before it has been read.
    await refusalOf(extra.getSnapshot());
    const type = await server.getComputedType(value);
    demand(
      !JSON.stringify(type).includes('"Changed"'),
      `an edit sent on an extra connection was applied: ${brief(type)}`,
    );
  });
}

async function withConnection(trial: Trial, use: (extra: ExtraConnection) => Promise<void>): Promise<void> {
  if (!trial.server.supportsExtraConnections) throw new NotApplicable('the server does not advertise them');
  const extra = await trial.server.openConnection().catch((error: Error) => {
    throw new NotApplicable(error.message);
  });
  try {
    await use(extra);
  } finally {
    await refusalOf(extra.close());
  }
}

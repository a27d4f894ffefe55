// Points 3 to 5 of the checklist: snapshots.
import { join } from 'node:path';
import { ErrorCode } from '../protocol.js';
import { brief, demand, instanceOf, refusalOf, requestsAbout, type Trial } from './trial.js';

export async function snapshotsNeverFall(trial: Trial): Promise<void> {
  let latest = 0;
  const observe = async (when: string): Promise<void> => {
    const snapshot = await trial.server.getSnapshot();
    demand(Number.isInteger(snapshot) && snapshot >= 0, `${when}, the snapshot is ${brief(snapshot)}`);
    demand(snapshot >= latest, `${when}, the snapshot fell from ${latest} to ${snapshot}`);
    latest = snapshot;
  };
  await observe('at the start');
  for (let round = 0; round < 3; round++) {
    const { uri } = trial.open('rising.py', instanceOf('First'));
    await observe('after a document was opened');
    trial.server.setDocument(uri, instanceOf('Second'));
    await observe('after an edit');
    trial.server.closeDocument(uri);
    await observe('after a document was closed');
    trial.server.configure({});
    await observe('after a change of settings');
  }
  for (const change of trial.snapshotChanges) {
    demand(!(change?.new < change?.old), `snapshotChanged announced a fall: ${brief(change)}`);
  }
}

export async function changesMoveSnapshot(trial: Trial): Promise<void> {
  const { server } = trial;
  const library = trial.create('library.py', instanceOf('OnDisk'));
  const value = trial.open('importer.py', 'from library import value\nvalue\n');
  await trial.expectClass(value, 'OnDisk', 'in a file that imports it');

  const step = async (change: string, className: string, act: () => void): Promise<void> => {
    const before = await server.getSnapshot();
    act();
    await trial.expectClass(value, className, `after ${change}`);
    await expectMoved(trial, before, change);
  };
  await step('a change to a watched file', 'Rewritten', () => {
    server.reportFile(trial.write('library.py', instanceOf('Rewritten')), 'changed');
  });
  await step('opening a document', 'Opened', () => server.setDocument(library, instanceOf('Opened')));
  await step('an edit', 'Edited', () => server.setDocument(library, instanceOf('Edited')));
  await step('closing a document', 'Rewritten', () => server.closeDocument(library));

  // TSP names no setting, so this one counts only if the server acts on it.
  trial.create('vendor/vendored.py', '');
  const answer = await server.resolveImport(value.uri, 'vendored');
  const before = await server.getSnapshot();
  server.configure({ python: { analysis: { extraPaths: [join(trial.root, 'vendor')] } } });
  const hasEffect = await trial.eventually(async () => (await server.resolveImport(value.uri, 'vendored')) !== answer);
  if (hasEffect) await expectMoved(trial, before, 'a change of settings');
}

async function expectMoved(trial: Trial, before: number, change: string): Promise<void> {
  const after = await trial.server.getSnapshot();
  demand(after !== before, `${change} altered an answer but left the snapshot at ${before}`);
  const isAnnounced = await trial.eventually(() => trial.snapshotChanges.some((params) => params?.new >= after));
  demand(isAnnounced, `${change} moved the snapshot, but no typeServer/snapshotChanged came`);
}

export async function staleSnapshotsAreRefused(trial: Trial): Promise<void> {
  const value = trial.open('stale.py', instanceOf('Before'));
  await trial.expectClass(value, 'Before', 'in an open document');
  const snapshot = await trial.server.getSnapshot();
  trial.server.setDocument(value.uri, instanceOf('After'));
  await trial.expectClass(value, 'After', 'after an edit');

  for (const [method, params] of requestsAbout(value)) {
    const refusal = await refusalOf(trial.server.request(method, { ...params, snapshot }));
    demand(refusal, `${method} was answered for a snapshot from before an edit`);
    demand(
      refusal.code === ErrorCode.ServerCancelled,
      `a stale snapshot must give error ${ErrorCode.ServerCancelled}, not ${refusal.code}: ${refusal.message}`,
    );
  }
}

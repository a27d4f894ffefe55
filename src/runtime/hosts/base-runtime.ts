// The web worker's host on a reader and a writer of `vscode-jsonrpc`, for any other transport.
import type { MessageReader, MessageWriter } from 'vscode-languageserver-protocol';
import { type Channel, UNPARSABLE } from '../transport/channel.js';
import { Inbox } from '../transport/inbox.js';
import { type MemoryHostProps, startMemoryHost } from './browser/memory-host.js';

export interface Connections {
  reader: MessageReader;
  writer: MessageWriter;
}

export function baseRuntime(connections: Connections): (props: MemoryHostProps) => void {
  const exit = (): void => {
    connections.reader.dispose();
    connections.writer.end();
  };
  return (props) => void startMemoryHost(props, { channel: readerWriterChannel(connections), exit });
}

function readerWriterChannel({ reader, writer }: Connections): Channel {
  let inbox: Inbox | undefined;
  let lastWritten: Promise<void> = Promise.resolve();
  return {
    listen(receiver) {
      inbox = new Inbox(receiver);
      reader.onClose(() => inbox?.end());
      reader.onError((error) => error instanceof SyntaxError && inbox?.add(UNPARSABLE));
      reader.listen((message) => inbox?.add(message));
    },
    send(message) {
      lastWritten = writer.write(JSON.parse(JSON.stringify(message))).catch(() => inbox?.end());
    },
    close: () => lastWritten,
  };
}

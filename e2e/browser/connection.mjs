// JSON-RPC with a worker. It runs in the page, so it may use nothing from outside itself.

/** `answer` gives the result of each request that the server makes. */
export function connect(worker, answer = () => null) {
  const waiting = new Map();
  let lastId = 0;
  const post = (message) => worker.postMessage({ jsonrpc: '2.0', ...message });
  worker.addEventListener('message', ({ data }) => {
    if (data.id === undefined) return;
    if (data.method) post({ id: data.id, result: answer(data) });
    else waiting.get(data.id)(data);
  });
  const failure = new Promise((_, reject) => {
    worker.addEventListener('error', ({ message }) => reject(new Error(`The worker failed: ${message}`)));
  });
  return {
    notify: (method, params) => post({ method, params }),
    async request(method, params) {
      const reply = new Promise((resolve) => waiting.set(++lastId, resolve));
      post({ id: lastId, method, params });
      const { result, error } = await Promise.race([reply, failure]);
      if (error) throw new Error(`${method}: ${error.message}`);
      return result;
    },
  };
}

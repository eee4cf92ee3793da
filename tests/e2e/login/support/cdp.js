import { once } from 'node:events';
import WebSocket from 'ws';
import { patiently } from '../../support/index.js';

/** The least of a CDP client. Playwright's does not show an extension's popup. */
export async function connect(wsUrl) {
  const socket = new WebSocket(wsUrl);
  const pending = new Map();
  let lastId = 0;
  socket.on('message', (data) => {
    const reply = JSON.parse(data);
    pending.get(reply.id)?.(reply);
  });
  await once(socket, 'open');
  // The browser is killed when its test ends.
  socket.on('error', () => socket.terminate());

  async function send(method, params = {}, sessionId = undefined) {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params, sessionId }));
    const { result, error } = await patiently(method, new Promise((got) => pending.set(id, got)));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async function attach(targetId) {
    const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
    const call = (method, params) => send(method, params, sessionId);
    async function evaluate(expression) {
      const options = { expression, awaitPromise: true, returnByValue: true };
      const { result, exceptionDetails } = await call('Runtime.evaluate', options);
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    }
    return { targetId, call, evaluate };
  }

  return { send, attach };
}

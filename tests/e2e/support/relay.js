import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { WebSocket, WebSocketServer } from 'ws';
import { certificate } from './certificate.js';

/**
 * Stands before a real browser's `wsUrl`, to be an endpoint that differs from Chrome in one way.
 * Like Chrome it refuses an Origin header. Resolves with its own WebSocket URL. The options:
 * - `secure`: speak TLS, as localhost, with the tests' certificate
 * - `discoverable`: answer /json/version
 * - `admit(request)`: delay or refuse the handshake
 * - `refuses`: methods to answer with an error
 * - `deliver(client, bytes)`: send a message of the browser's on
 */
export async function startRelay(t, wsUrl, options = {}) {
  const { secure, discoverable, admit = () => true, refuses = [] } = options;
  const { deliver = (client, bytes) => client.send(bytes, { binary: false }) } = options;

  const server = secure ? https.createServer(certificate) : http.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const url = `${secure ? 'wss://localhost' : 'ws://127.0.0.1'}:${server.address().port}/relay`;
  server.on('request', (_, response) => {
    response.statusCode = discoverable ? 200 : 404;
    response.end(discoverable ? JSON.stringify({ webSocketDebuggerUrl: url }) : '');
  });

  const verifyClient = async ({ req }, answer) => answer(!req.headers.origin && await admit(req));
  new WebSocketServer({ server, verifyClient }).on('connection', (client) => {
    const browser = new WebSocket(wsUrl);
    const opened = once(browser, 'open');
    browser.on('message', (bytes) => deliver(client, bytes));
    client.on('error', () => client.terminate());
    client.on('close', () => opened.then(() => browser.close()));
    client.on('message', async (bytes) => {
      await opened;
      const { id, method } = JSON.parse(bytes);
      if (!refuses.includes(method)) browser.send(bytes, { binary: false });
      else client.send(JSON.stringify({ id, error: { code: -32000, message: 'Not supported' } }));
    });
  });
  return url;
}

import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { certificate } from './certificate.js';
import { whenever } from './wait.js';

const TLS_HANDSHAKE = 0x16;

/** Replies for `server.route`. A plain string stands for `html(string)`. */
export const html = (body, { status = 200, headers = {} } = {}) => ({
  status,
  headers: { 'content-type': 'text/html; charset=utf-8', ...headers },
  body,
});
export const json = (value, { status = 200, headers = {} } = {}) => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify(value),
});
export const redirect = (location, status = 302) => ({ status, headers: { location } });
/** A route that never answers. */
export const hang = () => undefined;

async function describe(incoming) {
  const chunks = [];
  for await (const chunk of incoming) chunks.push(chunk);
  const scheme = incoming.socket.encrypted ? 'https' : 'http';
  const url = new URL(`${scheme}://${incoming.headers.host}${incoming.url}`);
  return {
    method: incoming.method,
    url: url.href,
    host: url.hostname,
    path: url.pathname,
    target: incoming.url,
    query: url.searchParams,
    headers: incoming.headers,
    body: Buffer.concat(chunks).toString(),
  };
}

/** The places that name a request, the most exact first. */
const placesOf = ({ host, path, target }) => [host + target, host + path, `${host}/*`];

/** Answers HTTP and HTTPS for every host name on one loopback port. */
export class Server {
  /** Every request so far, in order, the browser's own (icons, update checks) included. */
  requests = [];
  #routes = new Map();
  #sockets = new Set();
  #events = new EventEmitter().setMaxListeners(0);
  #listener = net.createServer((socket) => this.#accept(socket));
  #plain = http.createServer((...exchange) => this.#answer(...exchange));
  #secure = https.createServer(certificate, (...exchange) => this.#answer(...exchange));

  static async start() {
    const server = new Server();
    await once(server.#listener.listen(0, '127.0.0.1'), 'listening');
    return server;
  }

  get port() {
    return this.#listener.address().port;
  }

  /** Chromium flags that send every host here. Without `trusted`, the certificate is a bad one. */
  browserFlags({ trusted = true } = {}) {
    return [
      `--host-resolver-rules=MAP * 127.0.0.1:${this.port}`,
      '--no-proxy-server',
      ...(trusted ? [`--ignore-certificate-errors-spki-list=${certificate.spki}`] : []),
    ];
  }

  /**
   * Serves `place` ('a.test/path?query', 'a.test/path' or 'a.test/*') and returns its https URL.
   * `reply` is a string or Buffer of HTML, `{status, headers, body}`, or a function of
   * `(request, response)` that returns one, or returns nothing and writes the response itself.
   */
  route(place, reply) {
    this.#routes.set(place, reply);
    return `https://${place}`;
  }

  /** Forgets every route and request, for the next test that shares this server. */
  reset() {
    this.#routes.clear();
    this.requests.length = 0;
  }

  /** The logged requests for a place, written as for `route`. */
  requestsTo(place) {
    return this.requests.filter((request) => placesOf(request).includes(place));
  }

  /** Resolves with the `nth` request for a place, whether it has come already or comes later. */
  requested(place, nth = 1) {
    const find = () => this.requestsTo(place)[nth - 1];
    return whenever(`a request for ${place}`, this.#events, 'request', find);
  }

  async close() {
    for (const socket of this.#sockets) socket.destroy();
    await once(this.#listener.close(), 'close');
  }

  #accept(socket) {
    this.#sockets.add(socket);
    socket.setNoDelay(true);
    socket.on('close', () => this.#sockets.delete(socket));
    socket.on('error', () => socket.destroy());
    socket.once('data', (head) => {
      const isTls = head[0] === TLS_HANDSHAKE;
      socket.pause().unshift(head);
      (isTls ? this.#secure : this.#plain).emit('connection', socket);
      if (!isTls) socket.resume();
    });
  }

  async #answer(incoming, response) {
    // A browser that is killed in the middle of a request is no fault of the test.
    const request = await describe(incoming).catch(() => null);
    if (!request) return;
    this.requests.push(request);
    this.#events.emit('request');

    const place = placesOf(request).find((candidate) => this.#routes.has(candidate));
    const route = place ? this.#routes.get(place) : html('No such route', { status: 404 });
    const reply = typeof route === 'function' ? await route(request, response) : route;
    if (reply === undefined || response.headersSent) return;
    const isBody = typeof reply === 'string' || Buffer.isBuffer(reply);
    const { status = 200, headers, body } = isBody ? html(reply) : reply;
    response.writeHead(status, headers).end(body);
  }
}

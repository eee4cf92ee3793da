import { once } from 'node:events';
import net from 'node:net';

/** A loopback port that keeps its connections in `sockets` and says nothing, until `t` ends. */
export async function startSilentListener(t, port = 0, host = '127.0.0.1') {
  const sockets = [];
  const listener = net.createServer((socket) => sockets.push(socket.on('error', () => {})));
  await once(listener.listen(port, host), 'listening');
  const close = () => {
    for (const socket of sockets) socket.destroy();
    listener.close();
  };
  t.after(close);
  return { sockets, close, port: listener.address().port };
}

/** A port that nothing listens on. */
export async function freePort() {
  const listener = net.createServer();
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

import { once } from 'node:events';
import net from 'node:net';
import { until } from './wait.js';

/** Below the ports that the system hands out by itself. */
const FIRST_OWN_PORT = 25000;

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

/** Resolves with a listener that keeps no test running, or with null if the address is taken. */
async function tryListen(...address) {
  const listener = net.createServer().unref().listen(...address);
  return once(listener, 'listening').then(() => listener, (error) =>
    (error.code === 'EADDRINUSE' ? null : Promise.reject(error)));
}

/** An abstract socket is a lock for the whole machine, which ends with its process. */
const tryClaim = (name) => tryListen(`\0monosurf-test-${name}`);

/** Waits until no other test on this machine uses a fixed port, and keeps it until `t` ends. */
export async function takeTurnAt(t, name) {
  const claim = await until(`a turn at ${name}`, () => tryClaim(name));
  t.after(() => claim.close());
}

/** A port that nothing listens on, and that no other test is given while this file runs. */
export async function freePort() {
  for (let port = FIRST_OWN_PORT; ; port++) {
    const probe = (await tryClaim(port)) && (await tryListen(port, '127.0.0.1'));
    if (!probe) continue;
    await once(probe.close(), 'close');
    return port;
  }
}

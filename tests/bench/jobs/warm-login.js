// The warm command again, now with a login whose key is in a real keyring.
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { startKeyring } from '../../e2e/login/support/keyring.js';
import { DOMAIN, warmReaders } from '../list-site.js';

const COOKIES = 30;

export async function measure(bench) {
  const { sandbox } = bench;
  const readers = await warmReaders(bench);
  (await bench.monosurf(['start'])).exits(0);
  const { env } = await startKeyring(sandbox);
  const input = JSON.stringify(Array.from({ length: COOKIES }, (_, index) => ({
    name: `cookie${index}`, value: 'x'.repeat(100), domain: DOMAIN,
  })));
  (await bench.monosurf(['cookies', 'import', DOMAIN, '-'], { env, input })).exits(0);
  (await bench.monosurf([DOMAIN, 'top'], { env })).exits(0);

  // From here on, the session bus of our commands is a socket that counts who comes.
  let visits = 0;
  const socket = path.join(sandbox.dir, 'counted-bus');
  const counter = net.createServer((visitor) => {
    visits++;
    visitor.destroy();
  });
  await once(counter.listen(socket), 'listening');
  sandbox.defer(() => counter.close());
  const counted = { env: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${socket}` } };
  const monosurf = async () => (await bench.monosurf([DOMAIN, 'top', '--json'], counted)).json();

  const race = await bench.race({ ...readers, monosurf, brief: true });
  return [
    { title: 'Warm site command, signed in', timesFaster: 1.5, ...race },
    { title: 'Its use of the keyring', unit: 'calls', atMost: 0, monosurf: { samples: [visits] } },
  ];
}

import { startBus } from './bus.js';

const SERVICE = 'org.freedesktop.secrets';
const LOGIN_KEYRING = '/org/freedesktop/secrets/collection/login';

/** Starts an unlocked gnome-keyring on a private bus. `env` leads a program to it. */
export async function startKeyring(box) {
  const env = { DBUS_SESSION_BUS_ADDRESS: await startBus(box) };
  const gdbus = async (verb, ...args) =>
    (await box.run('gdbus', [verb, '--session', ...args], { env })).text();
  const call = (object, method, ...args) =>
    gdbus('call', '-d', SERVICE, '-o', object, '-m', `org.freedesktop.${method}`, ...args);

  let daemon;
  const stop = async () => {
    await daemon.stop('SIGTERM');
  };
  async function start() {
    const flags = ['--foreground', '--unlock', '--components=secrets'];
    daemon = box.spawn('gnome-keyring-daemon', flags, { env, input: 'password' });
    await gdbus('wait', SERVICE);
  }
  async function items() {
    const collection = 'org.freedesktop.Secret.Collection';
    const listing = await call(LOGIN_KEYRING, 'DBus.Properties.Get', collection, 'Items');
    return listing.match(/\/org\/[\w/]+/g) ?? [];
  }

  await start();
  return {
    env,
    items,
    stop,
    lock: () => call('/org/freedesktop/secrets', 'Secret.Service.Lock', `['${LOGIN_KEYRING}']`),
    unlock: () => stop().then(start),
    remove: (item) => call(item, 'Secret.Item.Delete'),
  };
}

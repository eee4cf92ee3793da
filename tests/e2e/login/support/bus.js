import path from 'node:path';

/** A bus that starts no service by itself, so that a test decides what runs on it. */
const busConfig = (socket) => `<busconfig>
  <type>session</type>
  <listen>unix:path=${socket}</listen>
  <limit name="max_replies_per_connection">50000</limit>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>`;

/** Starts a private session bus, and resolves with its address. */
export async function startBus(box) {
  const config = box.writeFile('bus.conf', busConfig(path.join(box.dir, 'bus')));
  const bus = box.spawn('dbus-daemon', [`--config-file=${config}`, '--nofork', '--print-address']);
  const [, address] = await bus.printed('stdout', /(.+)\n/);
  return address;
}

import path from 'node:path';
import { binDir } from '../../support/index.js';

export const EXTENSION_ORIGIN = 'chrome-extension://kkmafjogkniapklabbalejfoiinmkgeo/';
export const hostPath = path.join(binDir, 'monolex-native-host');

export function header(length) {
  return Buffer.from(Uint32Array.of(length).buffer);
}

/** Frames text as it is, and anything else as JSON. */
export function frame(message) {
  const body = Buffer.from(typeof message === 'string' ? message : JSON.stringify(message));
  return Buffer.concat([header(body.length), body]);
}

/** Resolves with the exit code and the replies of a host. It may write nothing but frames. */
export async function repliesOf(host) {
  host.child.stdout.setEncoding('latin1');
  const { code, signal, stdout } = await host.finished();
  const replies = [];
  for (let rest = Buffer.from(stdout, 'latin1'); rest.length > 0; ) {
    const end = 4 + rest.readUInt32LE();
    replies.push(JSON.parse(rest.subarray(4, end)));
    rest = rest.subarray(end);
  }
  return { code, signal, replies };
}

export const talk = (box, input, caller = EXTENSION_ORIGIN) =>
  repliesOf(box.spawn(hostPath, [caller], { input }));

export const ask = async (box, request) =>
  (await talk(box, frame({ version: 1, host: 'a.test', ...request }))).replies[0];

/** Asks for the target and hands it cookies, as the extension does. */
export async function sync(box, cookies, host = 'a.test') {
  const { target } = await ask(box, { type: 'status', host });
  return ask(box, { type: 'import', host, target, cookies });
}

/** Starts `monosurf bridge`, and resolves with it once it is armed. */
export async function arm(box, ...args) {
  const bridge = box.start(['bridge', ...args]);
  await bridge.printed('stderr', /armed/);
  return bridge;
}

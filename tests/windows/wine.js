import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { chromiumPath, repoRoot } from '../e2e/support/index.js';

export const buildDir = path.join(repoRoot, 'build/windows');

/** A path of this machine, as programs under wine name it. */
export const onZ = (file) => `Z:${file.replaceAll('/', '\\')}`;

/** A LOGFONTW, in hexadecimal. Wine's default font is an alias, which Pango cannot draw with. */
function logicalFont(family) {
  const font = Buffer.alloc(92);
  font.writeInt32LE(-12);
  font.write(family, 28, 'utf16le');
  return font.toString('hex');
}

/** Makes a new Windows in the sandbox, with a screen. It ends when the sandbox closes. */
export async function startWine(box) {
  const prefix = path.join(box.dir, 'wine');
  mkdirSync(prefix);
  delete box.env.MONOSURF_HOME;
  delete box.env.MONOSURF_BROWSER;
  Object.assign(box.env, {
    DISPLAY: await box.startDisplay(),
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    // Or wine would offer to download .NET and a browser engine.
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  });
  // These take longer than the sandbox waits, and leave services that would hold its pipes.
  const shell = (command) => execSync(command, { env: box.env, stdio: 'ignore' });
  box.defer(() => shell('wineserver --kill; wineserver --wait'));
  shell('wineserver --persistent && wine wineboot --init && wine winecfg -v win10');
  shell(`wine reg add 'HKCU\\Control Panel\\Desktop\\WindowMetrics' /f /v MessageFont \\
    /t REG_BINARY /d ${logicalFont('DejaVu Sans')}`);

  let count = 0;
  /** Wine's stderr stays open in every descendant, such as a keeper, so it goes to a file. */
  function start(program, args = [], options = {}) {
    const log = box.writeFile(`stderr/${count++}`, '');
    const script = 'exec wine "$@" 2>>"$0"';
    const started = box.spawn('sh', ['-c', script, log, program, ...args], options);
    const errors = () => readFileSync(log, 'utf8');
    const finished = async () => Object.assign(await started.finished(), { stderr: errors() });
    return { child: started.child, errors, finished };
  }
  const run = (...command) => start(...command).finished();

  return {
    start,
    run,
    /** A path on drive C, as this machine names it. */
    local: (file) => path.join(prefix, 'drive_c', file.slice('C:'.length).replaceAll('\\', '/')),
    /** The text of a value under HKEY_CURRENT_USER, or undefined. */
    async registry(key, name) {
      const value = name ? ['/v', name] : ['/ve'];
      const { stdout } = await run('reg', ['query', `HKCU\\${key}`, ...value]);
      return stdout.match(/REG_\w+ +(.*)\r/)?.[1];
    },
  };
}

/** The far end of relay.exe: a Chromium for each caller. Resolves with the set of live ones. */
export async function serveRelays(box) {
  const browsers = new Set();

  function launch(socket, flags) {
    // The name of a Windows folder does for a folder here.
    const local = flags.map((flag) => flag.replace(/^(--user-data-dir=)(.*)/,
      (_, name, folder) => name + path.join(box.dir, 'browsers', folder.replace(/\W/g, '_'))));
    const sandbox = process.getuid() === 0 ? ['--no-sandbox'] : [];
    const { child } = box.spawn(chromiumPath, [...local, ...sandbox], {
      stdio: Array(5).fill('pipe'),
    });
    const [commands, replies] = child.stdio.slice(3);
    browsers.add(child);
    child.on('exit', () => {
      browsers.delete(child);
      socket.end();
    });
    for (const stream of [socket, commands, replies]) stream.on('error', () => commands.destroy());
    replies.pipe(socket, { end: false });
    return commands;
  }

  const listener = net.createServer({ allowHalfOpen: true }, (socket) => {
    let head = Buffer.alloc(0);
    socket.on('data', function readFlags(chunk) {
      head = Buffer.concat([head, chunk]);
      const end = head.indexOf('\n');
      if (end < 0) return;
      socket.off('data', readFlags);
      const commands = launch(socket, head.subarray(0, end).toString().split('\t'));
      commands.write(head.subarray(end + 1));
      socket.pipe(commands);
    });
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  box.defer(() => listener.close());
  box.env.RELAY_PORT = listener.address().port;
  return browsers;
}

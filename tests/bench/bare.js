// The least that a CDP client can do for each job: no checks, no waits for a target, no process
// start. It is the limit that MonoSurf is held against.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const FLAGS = [
  '--remote-debugging-pipe', '--headless', '--no-startup-window', '--no-first-run', '--disable-gpu',
  '--window-size=1280,720', '--screen-info={1280x720}', '--hide-scrollbars', '--disable-extensions',
  '--disable-component-extensions-with-background-pages', '--disable-breakpad', '--disable-sync',
  '--disable-background-networking', '--disable-component-update', '--disable-default-apps',
  '--disable-background-timer-throttling', '--disable-renderer-backgrounding',
  '--password-store=basic', '--enable-features=CDPScreenshotNewSurface',
  `--disable-features=${[
    'RenderDocument', 'BackForwardCache', 'ProactivelySwapBrowsingInstance', 'Translate',
    'SpareRendererForSitePerProcess', 'OptimizationHints', 'MediaRouter', 'WebUIOmniboxPopup',
    'WebUIOmniboxAimPopup', 'InitialWebUI', 'WebUIReloadButton', 'PreloadTopChromeWebUI',
    'DeferRendererTasksAfterInput',
  ]}`,
  ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
];

class Tab {
  constructor(browser, session) {
    this.send = (method, params) => browser.send(method, params, session);
    this.next = (event) => once(browser.events, `${session} ${event}`);
  }

  async evaluate(expression) {
    const options = { expression, returnByValue: true, awaitPromise: true };
    return (await this.send('Runtime.evaluate', options)).result.value;
  }

  /** Returns once the page is parsed. */
  async open(url) {
    const parsed = this.next('Page.domContentEventFired');
    await Promise.all([parsed, this.send('Page.navigate', { url })]);
    return this;
  }

  async click(selector) {
    const { x, y } = await this.evaluate(`{
      const box = document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect();
      ({ x: box.x + box.width / 2, y: box.y + box.height / 2 }) }`);
    await Promise.all(['mousePressed', 'mouseReleased'].map((type) =>
      this.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 })));
  }

  async fill(selector, text) {
    await this.evaluate(`{
      const box = document.querySelector(${JSON.stringify(selector)});
      box.focus();
      box.select() }`);
    await this.send('Input.insertText', { text });
  }
}

export class BareBrowser {
  events = new EventEmitter().setMaxListeners(0);
  #lastId = 0;
  #pieces = [];

  constructor({ env, server }) {
    this.folder = mkdtempSync(path.join(existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'bare-'));
    const flags = [`--user-data-dir=${this.folder}`, ...FLAGS, ...server.browserFlags()];
    this.child = spawn(env.MONOSURF_BROWSER, flags, {
      env: { ...env, TMPDIR: this.folder },
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
      detached: true,
    });
    this.child.stdio[4].setEncoding('utf8').on('data', (text) => this.#receive(text));
    for (const pipe of this.child.stdio.slice(3)) pipe.on('error', () => pipe.destroy());
  }

  async send(method, params, sessionId) {
    const id = ++this.#lastId;
    this.child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const [{ result, error }] = await once(this.events, `${id}`);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async newTab() {
    const options = { url: 'about:blank', newWindow: true, windowState: 'fullscreen' };
    const { targetId } = await this.send('Target.createTarget', options);
    const { sessionId } = await this.send('Target.attachToTarget', { targetId, flatten: true });
    const tab = new Tab(this, sessionId);
    await tab.send('Page.enable');
    return tab;
  }

  close = async () => {
    process.kill(-this.child.pid, 'SIGKILL');
    await once(this.child, 'exit');
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  };

  #receive(text) {
    const parts = text.split('\0');
    for (const part of parts.slice(0, -1)) {
      const message = JSON.parse([...this.#pieces.splice(0), part].join(''));
      this.events.emit(`${message.id ?? `${message.sessionId} ${message.method}`}`, message);
    }
    this.#pieces.push(parts.at(-1));
  }
}

import path from 'node:path';
import { repoRoot, until } from '../../support/index.js';
import { connect } from './cdp.js';

/** The extension's popup, as a person sees and presses it. */
class Popup {
  constructor(page) {
    this.page = page;
  }

  /** Resolves with `{state, text}` once the popup has stopped working. */
  settled() {
    return until('the popup to settle', async () => {
      const seen = await this.page.evaluate(
        '({ state: document.body?.dataset.state, text: document.body?.innerText })',
      );
      return seen.state && seen.state !== 'busy' && seen;
    });
  }

  /** Presses the focused button by keyboard. */
  async press() {
    const enter = { key: 'Enter', windowsVirtualKeyCode: 13, text: '\r' };
    await this.page.call('Input.dispatchKeyEvent', { type: 'keyDown', ...enter });
  }

  async sync() {
    await this.press();
    return this.settled();
  }
}

/** A person's own Chromium with the extension loaded. MonoSurf does not control it. */
export class EverydayBrowser {
  /** `options` are those of `startChromium`, and `extension`, the folder to load. */
  static async start(box, { extension = path.join(repoRoot, 'extension'), ...options } = {}) {
    const flags = ['--enable-unsafe-extension-debugging'];
    const { wsUrl, userDataDir } = await box.startChromium({ flags, ...options });
    const cdp = await connect(wsUrl);
    const { id } = await cdp.send('Extensions.loadUnpacked', { path: extension });
    const browser = Object.assign(new EverydayBrowser(), { cdp, extensionId: id, userDataDir });
    browser.page = await cdp.attach((await browser.#target('page', 'about:blank')).targetId);
    return browser;
  }

  /** Loads `url` in the browser's one tab, and resolves with the page's text. */
  async visit(url) {
    await this.page.call('Page.navigate', { url });
    await until(url, () => this.page.evaluate('document.readyState === "complete"'));
    return this.page.evaluate('document.body.innerText');
  }

  /** Answers the permission prompt in advance, since a headless browser cannot show it. */
  async allow(...patterns) {
    await this.visit('chrome://extensions');
    for (const pattern of patterns) {
      await this.page.evaluate(
        `chrome.developerPrivate.addHostPermission('${this.extensionId}', '${pattern}')`,
      );
    }
  }

  /** Clicks the extension's toolbar button. */
  async openPopup() {
    const { targetId } = await this.#target('tab', await this.page.evaluate('location.href'));
    await this.cdp.send('Extensions.triggerAction', { id: this.extensionId, targetId });
    return this.popup();
  }

  /** The popup that is open, or about to be. */
  async popup() {
    const url = `chrome-extension://${this.extensionId}/popup.html`;
    const popup = new Popup(await this.cdp.attach((await this.#target('page', url)).targetId));
    await popup.settled();
    return popup;
  }

  async closePopup({ page: { targetId } }) {
    await this.cdp.send('Target.closeTarget', { targetId });
    await this.popupClosed({ page: { targetId } });
  }

  popupClosed({ page }) {
    return until('the popup to close', async () =>
      (await this.#targets('page')).every(({ targetId }) => targetId !== page.targetId));
  }

  /** Opens the popup, presses Sync and closes it. Resolves with the `{state, text}` it showed. */
  async sync() {
    const popup = await this.openPopup();
    const shown = await popup.sync();
    await this.closePopup(popup);
    return shown;
  }

  async #targets(type) {
    return (await this.cdp.send('Target.getTargets', { filter: [{ type }] })).targetInfos;
  }

  #target(type, url) {
    return until(url, async () => (await this.#targets(type)).find((info) => info.url === url));
  }
}

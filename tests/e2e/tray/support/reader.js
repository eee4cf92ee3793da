import assert from 'node:assert/strict';
import { findProgram, until } from '../../support/index.js';
import { Client, matches } from './client.js';

const ATSPI = 'org.a11y.atspi';
const DESKTOP = { destination: `${ATSPI}.Registry`, path: '/org/a11y/atspi/accessible/root' };
const STATES = { defunct: 6, focused: 12, sensitive: 24, visible: 30 };
const MOST_CELLS = 60;
const CONTROLS = /button$|box$|^text$|^table$|header$/;
const BUTTONS = /button$|^check box$|^table column header$/;

const TITLE_BUTTONS = /^(Minimize|Maximize|Close)$/;

const isGone = (error) => /UnknownObject|UnknownMethod/.test(error.name);
const hasQuit = (error) => /ServiceUnknown|NoReply/.test(error.name);

/** A handler of rejections, which gives null for those that `isExpected` and passes others on. */
const nullIf = (isExpected) => (error) => (isExpected(error) ? null : Promise.reject(error));

/** The tray's windows as a screen reader finds them. A node is `{name, role, …STATES}`. */
export class Reader {
  static async start(box, env) {
    const registry = findProgram('at-spi2-registryd') ?? '/usr/libexec/at-spi2-registryd';
    box.spawn(registry, [], { env });
    (await box.run('gdbus', ['wait', '--session', DESKTOP.destination], { env })).exits(0);
    return Object.assign(new Reader(), { client: new Client(box, env.AT_SPI_BUS_ADDRESS) });
  }

  /** All that is visible, in reading order. An open dialog hides the window below it. */
  async nodes() {
    for (const application of await this.#children(DESKTOP)) {
      // A browser with a window is listed too, and may be closing.
      if ((await this.#name(application).catch(nullIf(hasQuit))) !== 'monosurf-tray') continue;
      const windows = await this.#below(application);
      return windows.find(([top]) => /dialog|alert|chooser/.test(top?.role)) ?? windows.flat();
    }
    return [];
  }

  texts = async () => (await this.nodes()).map(({ name }) => name).filter(Boolean);

  /** Waits for a node whose name is this string, or matches this pattern. */
  find(wanted, suits = () => true) {
    return until(`${wanted} in the window`, async () =>
      (await this.nodes()).find((node) => matches(wanted, node.name) && suits(node)),
    ).catch(async (error) => {
      throw new Error(`${error.message}, which shows: ${(await this.texts()).join(' | ')}`);
    });
  }

  lacks = (wanted) => until(`the window to lose ${wanted}`, async () =>
    !(await this.texts()).some((text) => matches(wanted, text)));

  async assertControlsAreNamed() {
    const controls = (await this.nodes()).filter(({ role }) => CONTROLS.test(role));
    assert.ok(controls.length > 0);
    assert.deepEqual(controls.filter(({ name }) => !name).map(({ role }) => role), []);
  }

  /** The controls of the page that can be used now. A table stands for its headings. */
  async controls() {
    return (await this.nodes()).filter(({ name, role, sensitive }) => sensitive &&
      CONTROLS.test(role) && !/radio|header|list box/.test(role) && !TITLE_BUTTONS.test(name));
  }

  /** Returns a set, which from now on gains the name of each control that gets the focus. */
  async followFocus() {
    const names = new Set();
    this.client.bus.connection.on('message', ({ member, body, path, sender }) => {
      if (member !== 'StateChanged' || body[0] !== 'focused' || !body[1]) return;
      // What has gone by then, with its page or the program, is of no interest.
      this.#name({ destination: sender, path }).then((name) => names.add(name), () => {});
    });
    await this.client.listen(`${ATSPI}.Event.Object`);
    await this.client.call({ ...DESKTOP, path: '/org/a11y/atspi/registry' },
      `${ATSPI}.Registry.RegisterEvent`, 'sass', 'object:state-changed:focused', [], '');
    return names;
  }

  focus = (name) => this.#use(name, CONTROLS, (object) =>
    this.client.call(object, `${ATSPI}.Component.GrabFocus`));

  /** Presses a button. The page switcher's have the role 'radio button'. */
  press = (name, role = BUTTONS) => this.#use(name, role, (object) =>
    this.client.call(object, `${ATSPI}.Action.DoAction`, 'i', 0));

  open = (page) => this.press(page, 'radio button');

  run = () => this.press('Run', 'push button');

  type = (name, text) => this.#use(name, 'text', (object) =>
    this.client.call(object, `${ATSPI}.EditableText.SetTextContents`, 's', text));

  /** Picks from a drop-down. */
  choose = (name, label) => this.#use(name, 'combo box', async (object) => {
    const [menu] = await this.#children(object);
    const labels = await Promise.all((menu ? await this.#children(menu) : []).map(this.#name));
    const place = labels.findIndex((text) => matches(label, text));
    return place >= 0 &&
      (await this.client.call(object, `${ATSPI}.Selection.SelectChild`, 'i', place))[0];
  });

  /** The text of a text view. */
  async read(name) {
    const { object } = await this.find(name, ({ role }) => role === 'text');
    return (await this.client.call(object, `${ATSPI}.Text.GetText`, 'ii', 0, -1))[0];
  }

  /**
   * A page replaces its controls when the state changes, so one may go while it is looked up. GTK
   * then acknowledges an action that does nothing, so the state is asked for in the same breath.
   */
  #use(name, role, action) {
    return until(`${name} to be usable`, async () => {
      const { object } =
        await this.find(name, (node) => node.sensitive && matches(role, node.role));
      const [state, done] = await Promise.all(
        [this.#states(object), action(object)].map((asked) => asked.catch(nullIf(isGone))));
      return done && state?.sensitive && !state.defunct;
    });
  }

  #name = (object) => this.client.property(object, `${ATSPI}.Accessible`, 'Name');

  #ask = async (object, member, ...args) =>
    (await this.client.call(object, `${ATSPI}.Accessible.${member}`, ...args))[0];

  async #states(object) {
    const [bits] = await this.#ask(object, 'GetState');
    return Object.fromEntries(
      Object.entries(STATES).map(([state, bit]) => [state, (bits >> bit) % 2 !== 0]));
  }

  async #children(object, role) {
    const children =
      await (role === 'table' ? this.#cells(object) : this.#ask(object, 'GetChildren'));
    return children.map(([destination, path]) => ({ destination, path }));
  }

  async #cells(table) {
    const count = await this.client.property(table, `${ATSPI}.Accessible`, 'ChildCount');
    return Promise.all(Array.from({ length: Math.min(count, MOST_CELLS) },
      (_, index) => this.#ask(table, 'GetChildAtIndex', 'i', index)));
  }

  async #below(object, role) {
    return Promise.all((await this.#children(object, role)).map((child) => this.#walk(child)));
  }

  async #walk(object) {
    try {
      const [states, name, role] = await Promise.all(
        [this.#states(object), this.#name(object), this.#ask(object, 'GetRoleName')]);
      const node = { object, name, role, ...states };
      if (!node.visible) return [];
      const isLeaf = /label|button|text|combo box|header|scroll bar|icon/.test(role);
      return [node, ...(isLeaf ? [] : (await this.#below(object, role)).flat())];
    } catch (error) {
      if (isGone(error)) return [];
      throw error;
    }
  }
}

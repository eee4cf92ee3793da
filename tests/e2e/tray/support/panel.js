import { EventEmitter } from 'node:events';
import { until, whenever } from '../../support/index.js';
import { Client, matches, unwrap } from './client.js';

const ITEM = 'org.kde.StatusNotifierItem';
const MENU = 'com.canonical.dbusmenu';
const NOTIFIER = 'org.freedesktop.Notifications';
const NOTIFIER_PATH = '/org/freedesktop/Notifications';

function readItem([id, properties, children]) {
  const { label = '' } = Object.fromEntries(properties.map(([key, value]) => [key, unwrap(value)]));
  // One underscore marks a mnemonic, and two stand for one.
  const items = children.map((child) => readItem(unwrap(child)));
  return { id, label: label.replace(/_(.)/g, '$1'), items };
}

/** The desktop's side of a tray icon, as panels speak it: it takes the icon and clicks its menu. */
export class Panel {
  #events = new EventEmitter();
  #item;

  static async start(box, address) {
    const panel = Object.assign(new Panel(), { client: new Client(box, address) });
    await panel.client.serve('org.kde.StatusNotifierWatcher', '/StatusNotifierWatcher', {
      RegisterStatusNotifierItem: ['s', '', (path, { sender }) => {
        panel.#item = { destination: sender, path };
        panel.#events.emit('item');
      }],
    });
    return panel;
  }

  stop = () => this.client.close();

  registered = () => whenever('the icon', this.#events, 'item', () => this.#item);

  property = async (name) => this.client.property(await this.registered(), ITEM, name);

  /** Waits for the icon to be 'idle', 'running', 'armed' or 'attention'. */
  showsIcon = (look) => until(`the ${look} icon`, async () =>
    (await this.property('IconName')) === `monosurf-${look}`);

  /** The menu as it is now: `{id, label, items}` for each item but the separators. */
  async menu() {
    const [, root] =
      await this.client.call(await this.#menu(), `${MENU}.GetLayout`, 'iias', 0, -1, []);
    return readItem(root).items.filter(({ label }) => label);
  }

  labels = async () => (await this.menu()).map(({ label }) => label);

  /** Waits for an item. Each of `labels`, a string or a pattern, leads one level down. */
  item = (...labels) => until(`the menu item ${labels.join(' > ')}`, async () => labels.reduce(
    (parent, wanted) => parent?.items.find(({ label }) => matches(wanted, label)),
    { items: await this.menu() },
  ));

  lacks = (wanted) => until(`the menu to lose ${wanted}`, async () =>
    !(await this.labels()).some((label) => matches(wanted, label)));

  /** The menu is rebuilt when the state changes, so an item may go while it is looked up. */
  click = (...labels) => until(`${labels.join(' > ')} to take a click`, async () =>
    this.activate((await this.item(...labels)).id).then(() => true, (error) => {
      if (!/does not refer to a menu item/.test(error.message)) throw error;
    }));

  async activate(id) {
    await this.client.call(await this.#menu(), `${MENU}.Event`, 'isvu', id, 'clicked', ['i', 0], 0);
  }

  /** An icon may register a moment before its menu is on the bus. */
  async #menu() {
    const menu = { ...(await this.registered()), path: await this.property('Menu') };
    return until('the menu', () => this.client.property(menu, MENU, 'Version').then(
      () => menu,
      (error) => (/UnknownMethod/.test(error.name) ? null : Promise.reject(error)),
    ));
  }
}

/** The desktop's notification service. `shown` holds each `{title, body, actions}` so far. */
export class Notifications {
  shown = [];
  #events = new EventEmitter();

  static async start(box, address) {
    const service = Object.assign(new Notifications(), { client: new Client(box, address) });
    await service.client.serve(NOTIFIER, NOTIFIER_PATH, {
      Notify: ['susssasa{sv}i', 'u', (_app, _replaces, _icon, title, body, actions) => {
        const id = service.shown.length + 1;
        service.shown.push({ id, title, body, actions });
        service.#events.emit('shown');
        return id;
      }],
      CloseNotification: ['u', '', () => null],
    });
    return service;
  }

  received = (wanted) => whenever(`the notification ${wanted}`, this.#events, 'shown', () =>
    this.shown.find(({ title }) => matches(wanted, title)));

  press({ id, actions }, label) {
    const action = actions[actions.indexOf(label) - 1];
    this.client.bus.sendSignal(NOTIFIER_PATH, NOTIFIER, 'ActionInvoked', 'us', [id, action]);
  }
}

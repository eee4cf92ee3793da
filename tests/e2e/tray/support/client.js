import dbus from '@homebridge/dbus-native';

const BUS = { destination: 'org.freedesktop.DBus', path: '/org/freedesktop/DBus' };

/** The value of a variant, as the library hands one over. */
export const unwrap = ([, [value]]) => value;

/** `wanted` is the whole text, or a pattern. */
export const matches = (wanted, text) =>
  (wanted instanceof RegExp ? wanted.test(text) : wanted === text);

/** A connection to a test's bus. An object on it is `{destination, path}`. */
export class Client {
  constructor(box, busAddress) {
    this.bus = dbus.createClient({ busAddress });
    box.defer(this.close);
  }

  close = () => this.bus.connection.stream.destroy();

  /** Calls 'interface.Member', and resolves with the values of the reply. */
  call(object, method, signature, ...body) {
    const [, name, member] = method.match(/(.+)\.(.+)/);
    const message = { ...object, interface: name, member, ...(signature && { signature, body }) };
    return new Promise((resolve, reject) => {
      this.bus.invoke(message, (error, ...values) =>
        error ? reject(Object.assign(new Error(method), error)) : resolve(values));
    });
  }

  async property(object, name, property) {
    const [value] =
      await this.call(object, 'org.freedesktop.DBus.Properties.Get', 'ss', name, property);
    return unwrap(value);
  }

  /** Has the bus send this connection the signals of an interface. */
  listen = (name) => this.call(BUS, 'org.freedesktop.DBus.AddMatch', 's', `interface='${name}'`);

  /** Owns `name`, and answers at `path` by `methods`: `{Member: [in, out, function]}`. */
  async serve(name, path, methods) {
    const functions = Object.entries(methods).map(([member, [, , answer]]) => [member, answer]);
    this.bus.exportInterface(Object.fromEntries(functions), path, { name, methods });
    await this.call(BUS, 'org.freedesktop.DBus.RequestName', 'su', name, 0);
  }
}

// Runs in the page's own world, before its scripts.

/**
 * Tells of what each password input holds, before the page can send it anywhere.
 * @param {string} binding The name of the global function to tell, which the page never sees.
 */
export default function watchPasswords(binding) {
  const tell = Reflect.get(globalThis, binding);
  Reflect.deleteProperty(globalThis, binding);
  const { prototype } = HTMLInputElement;
  const { get, set } = Object.getOwnPropertyDescriptor(prototype, 'value') ?? {};
  if (!tell || !get || !set) return;

  /** An input stays here when a "show password" button changes its type. */
  const told = new WeakMap();
  /** @param {unknown} input */
  function note(input) {
    if (!(input instanceof HTMLInputElement)) return;
    if (input.type !== 'password' && !told.has(input)) return;
    const value = get?.call(input);
    if (value && value !== told.get(input)) tell(value);
    told.set(input, value);
  }

  /** @type {ProxyHandler<(value?: string) => unknown>} */
  const noting = {
    apply(access, input, values) {
      const result = Reflect.apply(access, input, values);
      note(input);
      return result;
    },
  };
  Object.defineProperty(prototype, 'value', {
    get: new Proxy(get, noting),
    set: new Proxy(set, noting),
  });
  addEventListener('input', (event) => note(event.composedPath()[0]), true);
  /** @param {Event} event */
  const noteForm = ({ target }) =>
    /** @type {Element} */ (target).ownerDocument.querySelectorAll('input').forEach(note);
  addEventListener('formdata', noteForm, true);
}

/**
 * What `find` gives once it gives anything, or null when the time is up.
 * @template T
 * @param {() => T} find Called now, and after each change to the page.
 * @param {number} milliseconds
 * @returns {Promise<T | null>}
 */
export function until(find, milliseconds) {
  return new Promise((resolve) => {
    const finish = (/** @type {T | null} */ value) => {
      observer.disconnect();
      clearTimeout(timer);
      resolve(value);
    };
    const look = () => {
      const found = find();
      if (found) finish(found);
    };
    const observer = new MutationObserver(look);
    const timer = setTimeout(finish, milliseconds, null);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    look();
  });
}

import { remembered } from './memory.js';

/** The element that aim.js chose, for the helper that acts on it. */
export const aimed = () =>
  remembered('aim', () => ({ element: /** @type {HTMLElement | null} */ (null) }));

import { readdirSync } from 'node:fs';
import path from 'node:path';

/** Returns `fallback` if what `read` looks at has gone. */
export function unlessGone(read, fallback) {
  try {
    return read();
  } catch (error) {
    if (error.code === 'ENOENT') return fallback;
    throw error;
  }
}

/** The paths of the plain files below `folder`, in which a running browser may be at work. */
export const filesUnder = (folder) =>
  unlessGone(() => readdirSync(folder, { withFileTypes: true }), []).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return filesUnder(file);
    return entry.isFile() ? [file] : [];
  });

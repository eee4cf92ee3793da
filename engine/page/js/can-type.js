import { innerRoot } from './query.js';

export default function canType() {
  let focused = document.activeElement;
  for (let inner; focused && (inner = innerRoot(focused)?.activeElement); ) focused = inner;
  return focused?.matches(':read-write') ?? false;
}

import { json } from '../e2e/support/index.js';

export const FIELDS = ['--field', 'id=@data-id', '--field', 'title=a', '--key', 'id'];

const page = (visit) => `<!doctype html><title>Feed</title>
<main></main><footer style="height: 1px"></footer>
<script>
  let from = 0;
  new IntersectionObserver(async (changes, observer) => {
    if (!changes.at(-1).isIntersecting) return;
    const rows = await (await fetch('/rows?visit=${visit}&from=' + from)).json();
    from += rows.length;
    document.querySelector('main').insertAdjacentHTML('beforeend', '<section>' + rows.map(
      ({ id, title }) => \`<p class="row" data-id="\${id}"><a href="/\${id}">\${title}</a>\`
    ).join('') + '</section>');
    // So that it reports again even if the end never left the view.
    observer.disconnect();
    if (rows.length) observer.observe(document.querySelector('footer'));
  }).observe(document.querySelector('footer'));
</script>`;

/** Serves a feed that fetches `step` more rows when its end shows. They change with each visit. */
export function serveFeed(server, { total, step }) {
  let visit = 0;
  const rows = (from, to) => Array.from({ length: Math.min(to, total) - from }, (_, index) => ({
    id: `${from + index}`,
    title: `Story ${from + index} of visit ${visit}`,
  }));
  server.route('feed.test/rows', ({ query }) => {
    const from = Number(query.get('from'));
    return json(rows(from, from + step));
  });
  const url = server.route('feed.test/', () => page(++visit));
  return { url, items: () => rows(0, total) };
}

export const parseLines = (text) => text.trimEnd().split('\n').map((line) => JSON.parse(line));

/**
 * The longest chain of pairs whose places rise on both sides.
 * @param {[number, number][]} pairs In the order of their second places.
 */
function longestChain(pairs) {
  /** @typedef {{ pair: [number, number], before: Link | undefined }} Link */
  /** @type {Link[]} */
  const ends = [];
  for (const pair of pairs) {
    let low = 0;
    for (let high = ends.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (ends[middle].pair[0] < pair[0]) low = middle + 1;
      else high = middle;
    }
    ends[low] = { pair, before: ends[low - 1] };
  }
  const chain = [];
  for (let link = ends.at(-1); link; link = link.before) chain.push(link.pair);
  return chain.reverse();
}

/**
 * Every line of both texts, in order, each marked '-', '+' or ' '.
 * @param {string[]} before
 * @param {string[]} after
 */
export function diffLines(before, after) {
  /** @type {Map<string, number[]>} */
  const places = new Map(before.map((line) => [line, []]));
  for (let i = before.length; i-- > 0; ) places.get(before[i])?.push(i);
  /** @type {[number, number][]} */
  const pairs = [];
  after.forEach((line, j) => {
    const i = places.get(line)?.pop();
    if (i !== undefined) pairs.push([i, j]);
  });

  /** @type {{ sign: string, line: string }[]} */
  const marked = [];
  let [i, j] = [0, 0];
  for (const [keptI, keptJ] of [...longestChain(pairs), [before.length, after.length]]) {
    for (; i < keptI && j < keptJ && before[i] === after[j]; i++) {
      marked.push({ sign: ' ', line: after[j++] });
    }
    while (i < keptI) marked.push({ sign: '-', line: before[i++] });
    while (j < keptJ) marked.push({ sign: '+', line: after[j++] });
    if (j < after.length) marked.push({ sign: ' ', line: after[j] });
    [i, j] = [i + 1, j + 1];
  }
  return marked;
}

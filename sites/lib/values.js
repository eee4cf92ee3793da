/** @type {Record<string, number>} */
const SCALES = {
  ...{ k: 1e3, mil: 1e3, rb: 1e3, tys: 1e3, тыс: 1e3, 천: 1e3, 千: 1e3, 万: 1e4, 萬: 1e4, 만: 1e4 },
  ...{ m: 1e6, mi: 1e6, mio: 1e6, mln: 1e6, jt: 1e6, млн: 1e6, 億: 1e8, 억: 1e8, b: 1e9 },
};

/**
 * The first count in a text: "1,204 points" is 1204 and "2.7K" is 2700. A fraction in a unit that
 * is not known here gives null, not a wrong number.
 * @param {string | null | undefined} text
 */
export function count(text) {
  const [, digits, unit] = text?.match(/(-?\d+(?:[.,]\d+)*)\s?(\p{L}*)/u) ?? [];
  if (!digits) return null;
  const scale = SCALES[unit.toLowerCase()];
  if (typeof scale === 'number') return Math.round(Number(digits.replace(',', '.')) * scale);
  return /[.,]\d\d?$/.test(digits) ? null : Number(digits.replace(/[.,]/g, ''));
}

/**
 * An ISO time in UTC, to the second.
 * @param {string | number | null | undefined} value A date with its zone, or Unix milliseconds.
 */
export function isoTime(value) {
  return new Date(value ?? NaN).toJSON()?.replace(/\.\d+Z$/, 'Z') ?? null;
}

// Reads a number as people type it, and compares it with a question's key. All sums are exact.

/** @typedef {{top: bigint, bottom: bigint}} Fraction its bottom is positive */
/** @typedef {{value: Fraction, slack: Fraction, digits: number}} Typed a decimal may be a rounding, off by slack */

const ZERO = {top: 0n, bottom: 1n}, LONGEST = 200, ENOUGH_DIGITS = 3;
/** A computer's floating point is wrong in later digits than these. */
const TRUSTED_DIGITS = 12;

/** @param {bigint} top @param {number} exponent of ten */
const scaled = (top, exponent) =>
  ({top: top * 10n ** BigInt(Math.max(exponent, 0)), bottom: 10n ** BigInt(Math.max(-exponent, 0))});

/** Has the sign of |a − b| − slack. @param {Fraction} a @param {Fraction} b @param {Fraction} slack */
function excess(a, b, slack) {
  const gap = a.top * b.bottom - b.top * a.bottom;
  return (gap < 0n ? -gap : gap) * slack.bottom - slack.top * a.bottom * b.bottom;
}

const DECIMAL = /^([-+]?)(\d*|[1-9]\d{0,2}(?: \d{3})+)(?:\.(\d*))?(?:(?:e| ?[*×x·] ?10\^)([-+]?\d{1,3}))?( ?%)?$/;

/** @param {string} text @param {boolean} commaIsPoint @returns {Typed | 'unreadable' | 'comma'} */
function readDecimal(text, commaIsPoint) {
  if (/^[-+]?[1-9]\d{0,2},\d{3}(?![\d,.])/.test(text) && !commaIsPoint) return 'comma';
  const hasGroups = /^[-+]?[1-9]\d{0,2}(,\d{3})+(,\d{3}|\.\d+)$/.test(text);
  const parts = (hasGroups ? text.replaceAll(',', '') : text.replace(',', '.')).match(DECIMAL);
  const [, sign, whole = '', decimals = '', power, percent] = parts ?? [];
  if (!whole && !decimals) return 'unreadable';
  const written = whole.replaceAll(' ', '') + decimals, digits = written.replace(/^0+/, '').length;
  const exponent = Number(power ?? 0) - decimals.length - (percent ? 2 : 0);
  // A short whole number, or a zero, is meant as it stands.
  const isExact = !digits || !decimals && !power && !percent && digits < ENOUGH_DIGITS;
  const noise = decimals ? Math.max(0, digits - TRUSTED_DIGITS) : 0;
  const slack = isExact ? ZERO : scaled(5n, exponent - 1 + noise);
  return {value: scaled(BigInt(sign + written), exponent), slack, digits};
}

/** @param {string} typed @param {boolean} commaIsPoint @returns {Typed | 'unreadable' | 'comma'} */
function read(typed, commaIsPoint) {
  const text = typed.toLowerCase().replace(/[−–]/g, '-').replace(/\s+/g, ' ').replace(/^ ?[=≈~]/, '');
  const parts = text.split(/[/⁄]/).map(part => part.trim());
  if (typed.length > LONGEST || parts.length > 2) return 'unreadable';
  const [above, below] = parts.map(part => readDecimal(part, commaIsPoint));
  if (!below || typeof above === 'string') return above;
  if (typeof below === 'string') return below;
  if (!below.value.top || text.includes('%')) return 'unreadable';
  const sign = below.value.top < 0n ? -1n : 1n;
  const value = {top: sign * above.value.top * below.value.bottom, bottom: sign * above.value.bottom * below.value.top};
  return {value, slack: ZERO, digits: Infinity};
}

/** @param {string} text such as -1/425 */
function fractionOf(text) {
  const [top, bottom] = text.split('/').map(BigInt);
  return {top, bottom};
}

/**
 * Says how surely the typed number is one of the key's: 3 if it is that very number, 2 if one is the other
 * rounded, 1 if it may have been meant, and 0 if it is another.
 * @param {Typed} typed @param {string} answer as readNumber in kernel/internal/site/chapter/key.go writes it
 * @returns {number}
 */
function likeness(typed, answer) {
  const [kind, ...fractions] = answer.split(' '), [value, slack] = fractions.map(fractionOf);
  if (!excess(typed.value, value, ZERO)) return 3;
  if (excess(typed.value, value, slack) <= 0) return 2;
  if (kind === 'estimate') return 0;
  const isRounding = excess(typed.value, value, typed.slack) <= 0;
  if (kind === 'exact' && value.bottom === 1n) return isRounding ? 1 : 0;
  // 225 for 224.96 may be a rounding, or a wrong count.
  if (isRounding) return typed.digits >= ENOUGH_DIGITS && typed.value.bottom > 1n ? 2 : 1;
  const lastPlace = {...typed.slack, top: 2n * typed.slack.top}; // 0.666 for 2/3 is cut off, not rounded
  return typed.digits >= ENOUGH_DIGITS && excess(typed.value, value, lastPlace) < 0 ? 1 : 0;
}

/**
 * Finds the typed number among a key's answers. Where it cannot be sure, it says why, and judges nothing.
 * @param {string} text @param {string[]} answers @param {number} right the index of that one
 * @param {boolean} commaIsPoint in the page's language, where 1,024 is then no thousand
 * @returns {number | 'unreadable' | 'comma' | 'digits'} an index, or -1 for a wrong number that the key lacks
 */
export function findNumber(text, answers, right, commaIsPoint) {
  const typed = read(text, commaIsPoint);
  if (typeof typed === 'string') return typed;
  const likenesses = answers.map(answer => likeness(typed, answer)), best = Math.max(...likenesses);
  if (likenesses[right] === best && best > 1) {
    const fitsAnother = likenesses.filter(other => other === best).length > 1;
    return fitsAnother && !answers[right].startsWith('estimate') ? 'digits' : right;
  }
  if (likenesses[right] && best < 3) return 'digits';
  return best > 1 ? likenesses.indexOf(best) : -1;
}

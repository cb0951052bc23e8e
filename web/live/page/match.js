// Tells which cell of one version of a notebook is which cell of another. It takes the steps of the Go package
// kernel/internal/match, under the same names, and that package explains them.
// A test holds the two to the same answers.

/** @typedef {import('../types.js').Outlined} Outlined */
/** @typedef {ReturnType<typeof read>[number]} Reading */
/** @typedef {{to: number, certainty: number, alike: boolean}} Pair */
/** @typedef {(cell: Reading) => string} Key */

export const PROSE = 'markdown';
export const [NONE, GUESS, REWORDED, SURE] = [0, 1, 2, 3];

const WORD = /[\p{L}\p{N}]+/gu;
const NUMBERING = /^(?:[#*_/ ]*(?:\p{L}+ )?\d+(?:\.\d+)*(?:[.):*]| *\n| *$| [-–—(])|#+ \d+(?:\.\d+)* )/u;
const PLACEHOLDER = /^(?:your|code|answer|solution|proof|write|goes|here|todo|panic|not|implemented)$/;
const CODE_LINE = /^[ \t]*[^\s/%]/m;
const MOST_WORDS = 2000, WORDS_IN_HINT = 8, WORDS_IN_COMMENT = 4, MOST_COMPARISONS = 1_000_000;

/** @param {string} text @returns {string[]} */
export const wordsIn = text => text.match(WORD) ?? [];

/** @param {string[]} values */
function countOf(values) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** @param {Outlined[]} cells */
export function read(cells) {
  const plain = cells.map(({kind, name = '', id = '', text: whole}) => {
    const text = whole.replace(/<!--.*?-->/g, '').trim(), bare = text.replace(NUMBERING, '\n');
    const isHeading = kind === PROSE && text.startsWith('#');
    return {
      kind, name, id, text, isHeading, isNumbered: bare !== text, stem: name.replace(/_+$/, ''),
      gist: `${kind} ${bare.trim().replace(/\s+/g, ' ')}`,
      title: isHeading ? wordsIn(text.split('\n')[0].replace(NUMBERING, '')).join(' ') : '',
      words: new Set(wordsIn(bare.toLowerCase()).slice(0, MOST_WORDS)),
    };
  });
  const gists = countOf(plain.map(cell => cell.gist)), stems = countOf(plain.map(cell => cell.stem));
  /** @type {string[][]} */
  const wordsByPassage = [];
  for (const [i, {kind, isHeading, isNumbered, words}] of plain.entries()) {
    if (kind !== PROSE || isHeading || isNumbered || plain[i - 1]?.kind !== PROSE) wordsByPassage.push([]);
    wordsByPassage.at(-1)?.push(...words);
  }
  const passages = countOf(wordsByPassage.flatMap(words => [...new Set(words)]));
  return plain.map(cell => {
    const isComment = cell.kind !== PROSE && !CODE_LINE.test(cell.text);
    const isStub = [...cell.words].every(w => PLACEHOLDER.test(w)) || isComment && cell.words.size <= WORDS_IN_COMMENT;
    const isLike = isStub || gists.get(cell.gist) !== 1;
    const asks = cell.isHeading || cell.kind === PROSE && !isStub || isComment && !isLike;
    return {
      ...cell, isLike, asks, isBlank: isLike && !asks,
      ownWords: new Set([...cell.words].filter(w => passages.get(w) === 1)),
      name: cell.stem === 'answer' || stems.get(cell.stem) !== 1 ? '' : cell.name,
    };
  });
}

/** @param {Reading} a @param {Reading} b */
function resemble(a, b) {
  const shared = [...a.words].filter(w => b.words.has(w)).length;
  const telling = [...a.ownWords].filter(w => b.ownWords.has(w)).length;
  const fewer = Math.min(a.words.size, b.words.size), more = Math.max(a.words.size, b.words.size);
  const sharesMost = shared > 0 && 3 * shared >= Math.max(2 * fewer, more);
  return {alike: a.kind === b.kind && sharesMost && 2 * (fewer - shared) <= telling, telling};
}

/** @param {Reading[]} cells @param {Key} keyOf */
function owners(cells, keyOf) {
  const keys = cells.map(keyOf), counts = countOf(keys);
  return new Map(keys.flatMap((key, i) => key && counts.get(key) === 1 ? [[key, i]] : []));
}

/** Returns the index of the nearest question above a cell, or -1. @param {Reading[]} cells @param {number} at */
export const question = (cells, at) => cells.findLastIndex((cell, i) => i < at && cell.asks);

/** @param {Reading[]} cells @param {number} at */
function hasTwinNear(cells, at) {
  for (let k = question(cells, at) + 1; k < cells.length && !cells[k].asks; k++) {
    if (k !== at && cells[k].gist === cells[at].gist) return true;
  }
  return false;
}

/** @param {Reading[]} cells @param {number} at */
const goesOn = (cells, at) =>
  at > 0 && cells[at].asks && !cells[at].isHeading && !cells[at].isNumbered && cells[at - 1].asks;

/** @param {Reading[]} cells @param {number} at */
const isBeforeBlank = (cells, at) => at >= 0 && cells[at + 1]?.isBlank;

/** @param {Reading[]} cells @param {number} at */
function isAloneUnderHeading(cells, at) {
  const isLast = cells.find((cell, i) => i > at && cell.asks)?.isHeading ?? true;
  return goesOn(cells, at) && cells[at - 1].isHeading && !cells[at - 1].isLike && isLast;
}

/** @type {Key[]} */
const [name, id] = [cell => cell.name, cell => cell.id];

class Matcher {
  /** @param {Reading[]} from @param {Reading[]} to @param {boolean} useNames @param {boolean} useIDs */
  constructor(from, to, useNames, useIDs) {
    this.from = from;
    this.to = to;
    this.pair = from.map(() => -1);
    this.back = to.map(() => -1);
    /** @type {('place' | 'label' | 'text' | 'hint')[]} */
    this.signs = [];
    const areDistinct = (/** @type {Reading} */ a, /** @type {Reading} */ b) => !a.isLike && !b.isLike;
    if (useNames) this.pairBy(name, 'label', () => true);
    if (useIDs) this.pairBy(id, 'label', (a, b) => a.gist !== b.gist || areDistinct(a, b));
    this.pairBy(cell => cell.gist, 'text', areDistinct);
    this.pairResembling();
    this.pairBy(cell => cell.title, 'text', areDistinct);
    this.pairHeadings();
    this.checkHints();
    this.pairSections();
    /** @type {Pair[]} */
    this.pairs = [];
    for (const i of from.keys()) this.pairs.push(this.judge(i));
  }

  /** @param {number} i @param {number} j @param {'place' | 'label' | 'text'} sign */
  join(i, j, sign) { [this.pair[i], this.back[j], this.signs[i]] = [j, i, sign]; }

  /** @param {number} i @param {number} j */
  areFree(i, j) { return this.pair[i] < 0 && this.back[j] < 0; }

  /** @param {number} i @param {number} j */
  isSameText(i, j) { return this.from[i].text === this.to[j].text || resemble(this.from[i], this.to[j]).alike; }

  /** @param {number} i @param {number} j */
  readAlike(i, j) {
    const isEdited = this.pair[i] === j && (this.signs[i] === 'text' || this.isSameText(i, j));
    return isEdited || this.from[i].gist === this.to[j].gist;
  }

  /** @param {Key} keyOf @param {'label' | 'text'} sign @param {(a: Reading, b: Reading) => boolean} allows */
  pairBy(keyOf, sign, allows) {
    const there = owners(this.to, keyOf);
    for (const [key, i] of owners(this.from, keyOf)) {
      const j = there.get(key) ?? -1;
      if (this.areFree(i, j) && allows(this.from[i], this.to[j])) this.join(i, j, sign);
    }
  }

  /** @param {Key} label */
  hasPassedOn(label) {
    const {from, to} = this, here = owners(from, label), there = owners(to, label);
    return this.pairs.some((p, i) => {
      if (p.certainty !== SURE || label(from[i]) === label(to[p.to])) return false;
      const isSame = from[i].gist === to[p.to].gist, j = there.get(label(from[i])), h = here.get(label(to[p.to]));
      return j !== undefined && (isSame || question(to, j) !== question(to, p.to)) ||
        h !== undefined && (isSame || question(from, h) !== question(from, i));
    });
  }

  pairResembling() {
    const here = [...this.from.keys()].filter(i => this.pair[i] < 0 && !this.from[i].isLike);
    const there = [...this.to.keys()].filter(j => this.back[j] < 0 && !this.to[j].isLike);
    if (here.length * there.length > MOST_COMPARISONS) return;
    const candidates = here.map(i => there.filter(j => {
      const {alike, telling} = resemble(this.from[i], this.to[j]);
      return alike && telling > 0;
    }));
    const suitors = countOf(candidates.flat().map(String));
    for (const [k, found] of candidates.entries()) {
      if (found.length === 1 && suitors.get(String(found[0])) === 1) this.join(here[k], found[0], 'text');
    }
  }

  pairHeadings() {
    for (let i = this.from.length - 2; i >= 0; i--) {
      const j = this.pair[i + 1] - 1;
      const {isHeading, gist} = this.from[i];
      if (this.areFree(i, j) && isHeading && gist === this.to[j].gist) this.join(i, j, 'text');
    }
  }

  checkHints() {
    const {from, to, pair, back} = this;
    for (const [i, j] of pair.entries()) {
      if (!isBeforeBlank(from, i)) continue;
      let [was, is] = [i, j];
      const bothGoOn = () => goesOn(from, was) && goesOn(to, is);
      while (bothGoOn() && this.readAlike(was - 1, is - 1)) [was, is] = [was - 1, is - 1];
      if (!bothGoOn()) continue;
      const isShort = from[i].words.size <= WORDS_IN_HINT;
      const leavesStub = isBeforeBlank(to, pair[was - 1]) || isBeforeBlank(from, back[is - 1]);
      const hasNewStart = this.areFree(was - 1, is - 1) || pair[was - 1] === is - 1;
      if (hasNewStart && (isShort || from[i].gist !== to[j].gist)) this.signs[i] = 'hint';
      else if (isShort || leavesStub) [pair[i], back[j]] = [-1, -1];
    }
  }

  pairSections() {
    const openers = [...this.from.keys()].filter(i => this.from[i].asks && this.to[this.pair[i]]?.asks);
    const theirs = openers.map(i => this.pair[i]).sort((a, b) => a - b);
    for (const i of [-1, ...openers]) {
      const j = this.pair[i] ?? -1;
      const endI = openers.find(k => k > i) ?? this.from.length, endJ = theirs.find(k => k > j) ?? this.to.length;
      let cut = i + 1;
      while (cut < endI && (this.from[cut].isLike || !this.from[cut].asks)) cut++;
      this.align(i + 1, cut, j + 1, endJ);
      this.align(cut, endI, 1 + Math.max(j, ...this.pair.slice(i + 1, cut).filter(k => k < endJ)), endJ);
    }
  }

  /** @param {number} startI @param {number} endI @param {number} startJ @param {number} endJ */
  align(startI, endI, startJ, endJ) {
    const rows = endI - startI, columns = endJ - startJ;
    if (rows * columns > MOST_COMPARISONS) {
      this.align(startI, startI + (rows >> 1), startJ, startJ + (columns >> 1));
      this.align(startI + (rows >> 1), endI, startJ + (columns >> 1), endJ);
      return;
    }
    const best = Array.from({length: rows + 1}, () => new Int32Array(columns + 1));
    for (let r = rows - 1; r >= 0; r--) {
      for (let c = columns - 1; c >= 0; c--) {
        best[r][c] = Math.max(best[r + 1][c], best[r][c + 1], best[r + 1][c + 1] + this.fit(startI + r, startJ + c));
      }
    }
    for (let r = 0, c = 0; r < rows && c < columns;) {
      const i = startI + r, j = startJ + c, fit = this.fit(i, j);
      if (fit >= 0 && best[r][c] === best[r + 1][c + 1] + fit) {
        if (this.areFree(i, j)) this.join(i, j, 'place');
        r++;
        c++;
      } else if (best[r][c] === best[r][c + 1]) {
        c++;
      } else {
        r++;
      }
    }
  }

  /** @param {number} i @param {number} j */
  fit(i, j) {
    const a = this.from[i], b = this.to[j];
    if (this.pair[i] === j) return 4;
    if (!this.areFree(i, j) || a.kind !== b.kind || a.isHeading !== b.isHeading) return -1;
    if (a.text === b.text) return 4;
    if (this.isSameText(i, j)) return 3;
    return a.asks ? 0 : 2;
  }

  /** @param {number} i @returns {Pair} */
  judge(i) {
    const j = this.pair[i], sign = this.signs[i];
    if (j < 0) return {to: j, certainty: NONE, alike: false};
    const a = this.from[i], b = this.to[j], alike = this.isSameText(i, j);
    let certainty = GUESS;
    if (sign === 'hint') {
      certainty = REWORDED;
    } else if (sign === 'text' || !a.isLike && !b.isLike && (alike || a.title && a.title === b.title)) {
      certainty = SURE;
    } else if (a.asks && !alike) {
      const isAlone = isAloneUnderHeading(this.from, i) && isAloneUnderHeading(this.to, j);
      if (isAlone && this.pair[i - 1] === j - 1) certainty = Math.min(this.pairs[i - 1].certainty, REWORDED);
    } else if (sign === 'label' || !this.hasRival(i, j)) {
      certainty = this.underSameQuestion(i, j);
    }
    return {to: j, certainty: sign === 'label' ? Math.max(certainty, REWORDED) : certainty, alike};
  }

  /** @param {number} j */
  asksNothingNew(j) {
    return this.back[j] >= 0 ? !this.from[this.back[j]].asks : !this.to[j].isHeading && !this.to[j - 1]?.isBlank;
  }

  /** @param {number} i @param {number} j */
  underSameQuestion(i, j) {
    const {to} = this, was = question(this.from, i);
    let is = question(to, j);
    while (is >= 0 && this.asksNothingNew(is)) is = question(to, is);
    if (was < 0 && is < 0) return SURE;
    if (was < 0 || is < 0 || this.pair[was] !== is) return GUESS;
    return this.pairs[was].certainty;
  }

  /** @param {number} i @param {number} j */
  hasRival(i, j) {
    if (!this.from[i].isBlank || !hasTwinNear(this.from, i) && !hasTwinNear(this.to, j)) return false;
    const followsSame = i === 0 && j === 0 || j > 0 && this.pair[i - 1] === j - 1;
    const precedesSame = i + 1 === this.from.length || this.from[i + 1].asks || this.pair[i + 1] === j + 1;
    return !followsSame || !precedesSame;
  }
}

/** Returns a Pair for each cell of from. @param {Outlined[]} from @param {Outlined[]} to */
export function matchCells(from, to) {
  const a = read(from), b = read(to), trial = new Matcher(a, b, false, false);
  return new Matcher(a, b, !trial.hasPassedOn(name), !trial.hasPassedOn(id)).pairs;
}

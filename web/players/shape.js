// The box of one thing: its cells, and the names that stand above and under it. A shape is measured over all the
// scenes, so that a box keeps its size.
import {DRAWN, NIL, POINTER, SLICE, leavesOf} from './scene.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./scene.js').Thing} Thing */
/** @typedef {import('./scene.js').Leaf} Leaf */
/** @typedef {{x: number, y: number, w: number, h: number}} Box */
/** @typedef {Box & {label: string, key: string, row: number, column: number, leaf?: Leaf}} Cell */
/**
 * @typedef {{text: string, leaf: Leaf, isFaint?: boolean}} Tag a variable that leads to the whole thing, or is a
 *   window on it
 */
/** @typedef {{text: string, row: number, column: number, isFaint?: boolean}} Pin one that stands for a cell */

/** @typedef {{tags: Tag[], pins: Pin[]}} Names */

/** @type {Names} */
export const NO_NAMES = {tags: [], pins: []};
export const ROW = 28;
const TALL = 40,
  MOST_TAGS = 4;

/**
 * The width of a text in the picture's font, whose letters are all as wide, but for those of East Asia.
 * @param {string} text
 */
export const widthOf = (text, size = 15) =>
  (text.length + (text.match(/[\u2e80-\ud7ff\uff00-\uff60]/g)?.length ?? 0)) * size * 0.61;

/** A slice that is all of its array needs no words. @param {Leaf} leaf */
export function textOf(leaf) {
  if (leaf.to === undefined || (leaf.text !== '…' && leaf.link === SLICE)) return leaf.text;
  return leaf.link === SLICE && leaf.len !== leaf.cap ? `len ${leaf.len} cap ${leaf.cap}` : '';
}

/** @param {Leaf} leaf */
export const hasArrow = leaf => leaf.to !== undefined && (leaf.link === POINTER || leaf.text === '…');

/** Returns the names that each thing has in a scene. @param {Scene} scene */
export function namesIn(scene) {
  /** @type {Map<number, Names>} */
  const names = new Map();
  const of = (/** @type {number} */ id) =>
    names.get(id) ?? names.set(id, {tags: [], pins: []}).get(id) ?? {tags: [], pins: []};
  for (const {rows, isFaint} of scene.groups) {
    for (const {label, leaves} of rows) {
      for (const leaf of leaves) {
        if (leaf.to === undefined) continue;
        const {tags, pins} = of(leaf.to),
          name = leaf.name && leaf.link !== DRAWN && leaf.name[0] !== '(' ? `${label}.${leaf.name}` : label;
        const isArray = scene.things.get(leaf.to)?.kind === 'array' && leaf.column < 0;
        const text = leaf.link === SLICE && leaf.text === '…' ? `${name} len ${leaf.len} cap ${leaf.cap}` : name;
        const isSame = (/** @type {{text: string, row: number}} */ other) =>
          other.text === text && other.row === leaf.row;
        if (leaf.row >= 0 && (!isArray || leaf.link === POINTER)) {
          if (!pins.some(isSame)) pins.push({text, row: leaf.row, column: leaf.column, isFaint});
        } else if (tags.length < MOST_TAGS && !tags.some(tag => isSame({text: tag.text, row: tag.leaf.row}))) {
          tags.push({text, leaf, isFaint});
        }
      }
    }
  }
  for (const {name, index, to, row, column} of scene.markers) of(to).pins.push({text: `${name}=${index}`, row, column});
  return names;
}

export class Shape {
  /** Its cells lie side by side. Otherwise each row is a line. */
  isFlat = true;
  /** @type {Shape | undefined} the array or map beside whose row it lies, as a row of a grid */
  grid;
  hasGrid = false;
  /** @type {'list' | 'tree' | undefined} */
  family;
  /** @type {string[]} a node's fields that lead to the next, or to the left and the right */
  onward = [];
  /** @type {number[]} by cell or, where it is not flat, by column */
  widths = [];
  labelWidth = 0;
  /** @type {Map<Thing, Cell[]>} */
  #cells = new Map();
  count = 1;
  // The room that its names need around it.
  top = 0;
  bottom = 0;
  left = 0;
  right = 0;

  /** @param {Thing} thing @param {number} first the scene in which it is born */
  constructor(thing, first) {
    this.id = thing.id;
    this.kind = thing.kind;
    this.title = thing.kind === 'array' ? '' : thing.name;
    this.first = this.last = first;
    /** @type {Set<Thing>} */
    this.versions = new Set();
  }

  measure() {
    const versions = [...this.versions],
      isArray = this.kind === 'array';
    const isPlain = (/** @type {import('./scene.js').Row} */ {leaves}) =>
      leaves.length < 2 && !leaves.some(leaf => hasArrow(leaf) || widthOf(leaf.text) > 100);
    this.isFlat =
      Boolean(this.family) ||
      (this.kind !== 'map' &&
        versions.every(({rows}) => rows.every(isPlain) && (this.kind !== 'struct' || rows.length < 5)));
    for (const thing of versions) {
      const cells = this.#bare(thing);
      this.count = Math.max(this.count, this.isFlat ? cells.length : thing.rows.length);
      cells.forEach(({label, leaf, column}, i) => {
        const at = !this.isFlat ? column : isArray ? 0 : i,
          name = this.isFlat ? label : (leaf?.name ?? '');
        const text = leaf
          ? widthOf(textOf(leaf), leaf.link === NIL || hasArrow(leaf) ? 12 : 15) + (hasArrow(leaf) ? 12 : 0)
          : 0;
        const needs = this.isFlat ? Math.max(text, widthOf(name, 11) - 6) : text + widthOf(name && name + ' ', 11);
        const isBranch = this.family === 'tree' && label.length === 1 && leaf?.link; // a tree has to fit a phone
        this.widths[at] = isBranch ? 28 : Math.max(this.widths[at] ?? 34, needs + 14);
      });
      for (const {label} of this.isFlat ? [] : thing.rows)
        this.labelWidth = Math.max(this.labelWidth, widthOf(label, 13) + 12);
    }
  }

  get w() {
    if (this.isFlat && this.kind === 'array') return this.count * this.widths[0];
    return Math.max(
      34,
      this.widths.reduce((sum, width) => sum + width, this.labelWidth)
    );
  }

  /** @returns {number} */
  get h() {
    return !this.isFlat ? this.count * ROW : this.grid || this.kind === 'value' ? ROW : TALL;
  }

  /** @param {Thing} thing */
  #bare(thing) {
    const isShort = this.family === 'tree' && new Set(thing.links.map(link => link[0])).size === thing.links.length;
    return thing.rows
      .flatMap(({label, leaves}, line) =>
        (leaves.length ? leaves : [undefined]).map((leaf, column) => ({
          label: leaf?.name
            ? `${label} ${leaf.name}`.trim()
            : isShort && thing.links.includes(label)
              ? label[0]
              : label,
          key: `${label} ${this.kind === 'chan' ? line : ''} ${column}`,
          row: this.kind === 'array' && leaf ? Number(label) : leaf ? line : NaN,
          column,
          leaf,
          line,
          // A node's links stand at the sides to which they lead.
          side: !this.family || !thing.links.includes(label) ? 0 : label === this.onward.at(-1) ? 1 : -1
        }))
      )
      .sort((a, b) => a.side - b.side);
  }

  /** Returns the cells, from the box's corner. @param {Thing} thing @returns {Cell[]} */
  cells(thing) {
    if (!this.#cells.has(thing)) this.#cells.set(thing, this.#lay(thing));
    return this.#cells.get(thing) ?? [];
  }

  /** @param {Thing} thing @returns {Cell[]} */
  #lay(thing) {
    let x = 0;
    return this.#bare(thing).map((cell, i) => {
      if (!this.isFlat && cell.column === 0) x = this.labelWidth;
      const isLast = !this.isFlat && cell.column >= thing.rows[cell.line].leaves.length - 1;
      const w = isLast ? this.w - x : this.widths[!this.isFlat ? cell.column : this.kind === 'array' ? 0 : i];
      x += w;
      return {...cell, x: x - w, w, y: this.isFlat ? 0 : cell.line * ROW, h: this.isFlat ? this.h : ROW};
    });
  }

  /**
   * Returns the cell at a place or, for an index outside the array, the space beside its end.
   * @param {Cell[]} cells
   * @param {{row: number, column: number}} at
   * @returns {Box}
   */
  cellAt(cells, {row, column}) {
    const found = cells.find(cell => cell.row === row && cell.column >= column) ?? cells.find(cell => cell.row > row);
    const edge = (row < 0 ? cells[0] : cells.at(-1)) ?? {x: 0, y: 0, w: 0, h: 0},
      way = row < 0 ? -1 : 1;
    // An element that is left out is in the cell before the next that is shown.
    if (found && row >= 0) return found.row === row ? found : (cells[cells.indexOf(found) - 1] ?? found);
    return this.isFlat ? {...edge, x: edge.x + way * edge.w} : {...edge, y: edge.y + way * ROW};
  }

  /**
   * Returns where each pin's text is: under its cell or, where the box is not flat, to the left of its row.
   * @param {Cell[]} cells
   * @param {Pin[]} pins
   */
  placePins(cells, pins) {
    /** @type {(Pin & {cell: Box, x: number, lane: number, width: number})[]} */
    const placed = [];
    for (const pin of pins) {
      const cell = this.cellAt(cells, pin),
        width = widthOf(pin.text, 13) + 2;
      const beside = placed.filter(other => other.cell.y === cell.y);
      const x = this.isFlat
        ? cell.x + cell.w / 2
        : Math.min(-12, ...beside.map(other => other.x - other.width / 2 - 4)) - width / 2;
      let lane = 0;
      while (
        this.isFlat &&
        placed.some(other => other.lane === lane && Math.abs(other.x - x) * 2 < other.width + width)
      )
        lane++;
      placed.push({...pin, cell, x, lane, width});
    }
    return placed;
  }

  /** Where a tag's text starts. @param {Cell[]} cells @param {Tag} tag */
  tagStart(cells, {text, leaf}) {
    if (this.family) return (this.w - widthOf(text, 13)) / 2;
    return this.isFlat && leaf.link === SLICE ? this.cellAt(cells, leaf).x : 0;
  }

  /** The height, above the box, of its lowest tag's foot. */
  get tagFoot() {
    return this.family ? 14 : this.title || this.hasGrid ? 16 : 2;
  }

  get tagHeight() {
    return this.kind === 'array' && this.isFlat ? 26 : 17;
  }

  /** Makes room for its names in one scene. @param {Thing} thing @param {Names} names */
  makeRoom(thing, {tags, pins}) {
    const cells = tags.length || pins.length ? this.cells(thing) : [];
    const reach = (/** @type {number} */ from, /** @type {number} */ width) => {
      this.left = Math.max(this.left, -from);
      this.right = Math.max(this.right, from + width - this.w);
    };
    if (this.grid) {
      reach(this.w, widthOf(tags.map(tag => tag.text).join(', '), 13) + 24);
    } else {
      this.top = Math.max(
        this.top,
        this.tagFoot +
          tags.length * this.tagHeight +
          (tags.length ? 0 : -2)
      );
      reach(0, this.family ? 0 : widthOf(this.title, 11));
      for (const tag of tags) reach(this.tagStart(cells, tag), widthOf(tag.text, 13) + 14);
    }
    for (const {x, width, lane, cell} of this.placePins(cells, pins)) {
      const under = this.grid ?? this;
      if (!this.grid) reach(x - width / 2, width);
      under.bottom = Math.max(under.bottom, this.isFlat ? 28 + lane * 16 : cell.y + ROW - this.h);
    }
  }
}

/** Returns the shape of each thing, not yet measured. @param {Scene[]} scenes */
export function shapesOf(scenes) {
  /** @type {Map<number, Shape>} */
  const shapes = new Map();
  scenes.forEach((scene, index) => {
    for (const thing of scene.things.values()) {
      const shape = shapes.get(thing.id) ?? new Shape(thing, index);
      shapes.set(thing.id, shape);
      shape.versions.add(thing);
      shape.last = index;
    }
  });
  return shapes;
}

/** @param {Thing} thing */
export const targetsOf = thing => leavesOf(thing).filter(hasArrow);

// Draws a scene, in the places that layout.js has given.
import {arrowPath} from './arrow.js';
import {dotOf, drawBox} from './box.js';
import {make} from './dom.js';
import {layOut} from './layout.js';
import {contents, describe, leavesOf} from './scene.js';
import {NO_NAMES, hasArrow, namesIn} from './shape.js';
import {path, svg} from './svg.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./shape.js').Box} Box */
/** @typedef {import('./box.js').Placed} Placed */

// A picture shrinks this far to fit a phone, and past that it scrolls. On a projector it grows with the type.
const LEAST_SCALE = 0.72, MOST_SCALE = 1.3, MOST_HEIGHT = 520, MARGIN = 6, EM = 15;

/**
 * Returns a scene's things in their places, by id.
 * @param {ReturnType<typeof layOut>} layout @param {Scene} scene @param {number} index @param {Scene} [before]
 */
function place(layout, scene, index, before) {
  const names = namesIn(scene), oldNames = before && namesIn(before);
  const leaves = [...scene.groups, ...scene.things.values()].flatMap(leavesOf).filter(leaf => leaf.to);
  /** @type {Map<number, Placed>} */
  const placed = new Map();
  for (const [id, thing] of scene.things) {
    const shape = layout.shapes.get(id), old = before?.things.get(id), {tags, pins} = names.get(id) ?? NO_NAMES;
    if (!shape) continue;
    const cells = shape.cells(thing), changed = new Set(), oldCells = old ? shape.cells(old) : cells;
    for (const {key, leaf} of cells) {
      const was = oldCells.find(cell => cell.key === key); // an element may only have come into view
      if (was ? JSON.stringify(was.leaf) !== JSON.stringify(leaf) : thing.kind !== 'array') changed.add(key);
    }
    const had = oldNames ? Object.values(oldNames.get(id) ?? NO_NAMES).flat() : [...tags, ...pins];
    for (const {text} of [...tags, ...pins]) if (!had.some(name => name.text === text)) changed.add(text);
    const views = leaves.filter(leaf => leaf.to === id), {w, h} = shape;
    placed.set(id, {...layout.cornerOf(id, index), w, h, shape, thing, cells, tags, pins, changed, views});
  }
  return placed;
}

/** @param {Placed} box @param {Box} part of it @returns {Box} */
const onPage = (box, part) => ({...part, x: box.x + part.x, y: box.y + part.y});

/**
 * Returns the cell, the row or the whole box that a leaf leads to.
 * @param {Placed} box @param {import('./scene.js').Leaf} leaf
 */
function partOf(box, leaf) {
  if (leaf.row < 0) return box;
  const cell = box.shape.cellAt(box.cells, leaf);
  return onPage(box, box.shape.isFlat || leaf.column > 0 ? cell : {...cell, x: 0, w: box.w});
}

/** Returns a layer of arrows. Each is kept from scene to scene, so that it is seen to swing round. */
function arrowLayer() {
  const id = 'ld' + Math.random().toString(36).slice(2);
  const size = {viewBox: '0 -5 10 10', refX: 9, markerWidth: 10, markerHeight: 10, markerUnits: 'userSpaceOnUse'};
  const element = svg('g', {}, ...['', 'ld-changed'].map(style =>
    svg('marker', {id: id + style, class: style, orient: 'auto', ...size}, path('ld-tip', 'M0 -4.5L10 0L0 4.5z'))));
  /** @type {Map<string, Element>} */
  let shown = new Map();
  /** @param {Map<number, Placed>} placed */
  const show = placed => {
    const kept = new Map(), boxes = [...placed.values()];
    for (const box of boxes) {
      for (const {leaf, key, ...inBox} of box.cells) {
        const to = placed.get(leaf?.to ?? 0), name = `${box.thing.id} ${key}`, cell = onPage(box, inBox);
        if (!leaf || !to || !hasArrow(leaf)) continue;
        const style = box.changed.has(key) ? 'ld-changed' : '';
        const arrow = shown.get(name) ?? element.appendChild(svg('path', {}));
        arrow.setAttribute('d', arrowPath(dotOf(box, cell, leaf), cell, partOf(to, leaf), boxes));
        arrow.setAttribute('class', 'ld-arrow ' + style);
        arrow.setAttribute('marker-end', `url(#${id + style})`);
        kept.set(name, arrow);
      }
    }
    for (const [name, arrow] of shown) if (!kept.has(name)) arrow.remove();
    shown = kept;
  };
  return {element, show};
}

/** @param {Scene} scene @param {Placed} box */
function alternative(scene, {thing, tags, pins}) {
  const windows = tags.map(({text, leaf}) => leaf.row > 0 ? `${text} [${leaf.row}:]` : text);
  const names = [...windows, ...pins.map(pin => pin.text)].join(', ');
  const value = thing.kind === 'value' ? describe(scene, thing.rows[0]) : contents(scene, thing);
  return `${thing.name}${names && ` (${names})`}: ${value}`;
}

/**
 * Returns the picture of some scenes, and the function that shows one with what has changed since another.
 * @param {Scene[]} scenes @param {number} width that there is room for
 */
export function pictureOf(scenes, width) {
  const layout = layOut(scenes, width), w = layout.w + 3 * MARGIN, h = layout.h + 3 * MARGIN;
  const boxes = svg('g', {}), arrows = arrowLayer(), scale = Math.min(MOST_SCALE, MOST_HEIGHT / h);
  const style = `width:min(100%,${w * scale / EM}em);min-width:${w * LEAST_SCALE / EM}em`;
  const image = svg('svg', {viewBox: `${-MARGIN} ${-MARGIN} ${w} ${h}`, role: 'img', style}, boxes, arrows.element);
  const element = Object.assign(make('div', 'ld-picture', image), {hidden: !layout.shapes.size, tabIndex: 0});
  /** @param {number} index @param {Scene} [before] */
  const show = (index, before) => {
    const placed = place(layout, scenes[index], index, before), all = [...placed.values()];
    boxes.replaceChildren(...all.map(box => drawBox(box, placed.get(box.shape.grid?.id ?? 0))));
    arrows.show(placed);
    image.setAttribute('aria-label', all.map(box => alternative(scenes[index], box)).join('; ') || '—');
    bringIntoView(element, boxes.querySelector('.ld-changed'));
  };
  return {element, show, width: layout.shapes.size && w};
}

/** Scrolls a pane, but never the page. @param {Element} pane @param {Element | null} part */
export function bringIntoView(pane, part) {
  const outer = pane.getBoundingClientRect(), inner = part?.getBoundingClientRect() ?? outer;
  /** @param {number} before @param {number} after */
  const distance = (before, after) => before < 0 ? before - 24 : after > 0 ? Math.min(before, after + 24) : 0;
  const across = inner.width < outer.width ? distance(inner.left - outer.left, inner.right - outer.right) : 0;
  pane.scrollBy(across, distance(inner.top - outer.top, inner.bottom - outer.bottom));
}

// Draws a scene, in the places that layout.js has given.
import {arrowPath} from './arrow.js';
import {make} from './dom.js';
import {layOut} from './layout.js';
import {DRAWN, NIL, SLICE, contents, describe} from './scene.js';
import {LINE, ROW, hasArrow, namesIn, textOf} from './shape.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./shape.js').Box} Box */
/** @typedef {Box & {shape: import('./shape.js').Shape, thing: import('./scene.js').Thing, cells: import('./shape.js').Cell[]}} Placed */

// A picture shrinks this far to fit a phone, and past that it scrolls. On a projector it grows with the type.
const LEAST_SCALE = 0.72, MOST_SCALE = 1.3, MOST_HEIGHT = 520, MARGIN = 6;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} style @param {Box} box */
const rect = (style, {x, y, w, h}) => svg('rect', {class: style, x, y, width: w, height: h});

/** @param {string} style @param {number} x @param {number} y @param {...(Node | string)} words */
const text = (style, x, y, ...words) => svg('text', {class: style, x, y}, ...words);

/** @param {string} style @param {string} d */
const path = (style, d) => svg('path', {class: style, d});

/** Where a cell's arrow starts. @param {Placed} box @param {Box} cell @param {import('./scene.js').Leaf} leaf */
function dotOf({shape}, {x, y, w, h}, leaf) {
  return {x: textOf(leaf) || !shape.isFlat ? x + w - 14 : x + w / 2, y: y + (shape.isFlat ? h - 13 : h / 2)};
}

/** @param {Placed} box @param {Set<string>} changed @param {(row: number) => boolean} isUsed */
function drawCells(box, changed, isUsed) {
  const {shape, cells, thing} = box;
  const labels = shape.isFlat ? [] : thing.rows.flatMap(({label}, line) =>
    [rect('ld-key', {x: 0, y: line * ROW, w: shape.labelWidth, h: ROW}), text('ld-label ld-end', shape.labelWidth - 6, line * ROW + 19, label)]);
  const drawn = cells.toSorted((a, b) => Number(changed.has(a.key)) - Number(changed.has(b.key))).map(cell => {
    const {x, y, w, h, leaf} = cell, hasLabel = shape.isFlat && h > ROW, foot = y + h - 8.5;
    const group = svg('g', {class: (changed.has(cell.key) ? 'ld-changed' : '') + (leaf && !isUsed(cell.row) ? ' ld-spare' : '')}, rect(leaf?.link === NIL ? 'ld-cell ld-empty' : 'ld-cell', cell));
    if (hasLabel) group.append(text('ld-small ld-middle', x + w / 2, y + 12, cell.label));
    const name = !shape.isFlat && leaf?.name ? svg('tspan', {class: 'ld-small'}, leaf.name + ' ') : '';
    const value = svg('tspan', {class: leaf?.link === NIL ? 'ld-nil' : leaf && hasArrow(leaf) ? 'ld-label' : ''}, leaf ? textOf(leaf) : '…');
    const isCentred = shape.isFlat && !(leaf && hasArrow(leaf));
    group.append(text(isCentred ? 'ld-middle' : '', isCentred ? x + w / 2 : x + 7, foot, name, value));
    if (leaf && hasArrow(leaf)) group.append(svg('circle', {cx: dotOf(box, cell, leaf).x, cy: dotOf(box, cell, leaf).y, r: 3.5}));
    return group;
  });
  return [...labels, ...drawn.length ? drawn : [rect('ld-cell ld-spare', {x: 0, y: 0, w: shape.w, h: ROW})]];
}

/** @param {Placed} box @param {import('./shape.js').Tag[]} tags @param {(tag: {text: string}) => string} styleOf */
function drawTags({shape, cells}, tags, styleOf) {
  if (shape.grid) return tags.length ? [text('ld-name', shape.w + 6, 19, '◂ ' + tags.map(tag => tag.text).join(', '))] : [];
  const isWindowed = shape.kind === 'array' && shape.isFlat;
  return tags.map((tag, lane) => {
    const {leaf} = tag, x = shape.tagStart(cells, tag), foot = -shape.tagFoot - lane * (isWindowed ? LINE + 6 : LINE - 3);
    const [name, ...sizes] = tag.text.split(/ (?=len )/), group = svg('g', {class: styleOf(tag) + (tag.isFaint ? ' ld-faint' : '')});
    const isWindow = isWindowed && leaf.link === SLICE, from = leaf.row > 0 && !isWindow ? `[${leaf.row}:]` : '';
    group.append(text('ld-name', x, foot - (isWindow ? 11 : 3), name + (shape.family || leaf.link === DRAWN || leaf.link === SLICE ? '' : ' ↓'),
      svg('tspan', {class: 'ld-label'}, sizes.length ? ` ${sizes}` : ''), from));
    if (isWindow) {
      const endOf = (/** @type {number} */ n) => n ? (cell => cell.x + cell.w)(shape.cellAt(cells, {row: leaf.row + n - 1, column: 0})) : x + 2;
      group.append(path('ld-room', `M${endOf(leaf.len)} ${foot - 7}H${endOf(leaf.cap) - 1}`), path('ld-window', `M${x + 1} ${foot - 1}v-6H${endOf(leaf.len) - 1}v6`));
    } else if (shape.family && !lane && tags.some(other => other.leaf.link !== DRAWN)) {
      group.append(path('ld-window', `M${shape.w / 2} -14v8`), path('ld-head', `M${shape.w / 2} 0l-4 -8h8z`));
    }
    return group;
  });
}

/** @param {Placed} box @param {import('./shape.js').Pin[]} pins @param {number} floor how far under its top they stand @param {(pin: {text: string}) => string} styleOf */
function drawPins({shape, cells}, pins, floor, styleOf) {
  return shape.placePins(cells, pins).map(pin => {
    const {x, cell, lane} = pin, group = svg('g', {class: styleOf(pin) + (pin.isFaint ? ' ld-faint' : '')});
    if (shape.grid || !shape.isFlat && pin.column >= 0) group.append(rect('ld-aim', cell));
    if (shape.isFlat) group.append(path('ld-head', `M${x} ${floor + 2}l-5 8h10z`), text('ld-name ld-middle', x, floor + 24 + lane * 16, pin.text));
    else group.append(path('ld-head', `M-2 ${cell.y + ROW / 2}l-8 -5v10z`), text('ld-name ld-middle', x, cell.y + 19, pin.text));
    return group;
  });
}

/** @param {Placed} box @param {Box} part of it @returns {Box} */
const onPage = (box, part) => ({...part, x: box.x + part.x, y: box.y + part.y});

/** Returns the cell, the row or the whole box that a leaf leads to. @param {Placed} box @param {import('./scene.js').Leaf} leaf */
function partOf(box, leaf) {
  if (leaf.row < 0) return box;
  return onPage(box, {...box.shape.cellAt(box.cells, leaf), ...!box.shape.isFlat && leaf.column < 1 && {x: 0, w: box.w}});
}

/**
 * Returns the picture of some scenes, and the function that shows one with what has changed since another.
 * @param {Scene[]} scenes @param {number} width that there is room for
 */
export function pictureOf(scenes, width) {
  const layout = layOut(scenes, width), w = layout.w + 3 * MARGIN, h = layout.h + 3 * MARGIN;
  const id = 'ld' + Math.random().toString(36).slice(2), boxes = svg('g', {}), arrows = svg('g', {});
  const heads = ['', 'ld-changed'].map(style => svg('marker',
    {id: id + style, class: style, viewBox: '0 -5 10 10', refX: 9, markerWidth: 10, markerHeight: 10, markerUnits: 'userSpaceOnUse', orient: 'auto'},
    path('ld-tip', 'M0 -4.5L10 0L0 4.5z')));
  const image = svg('svg', {viewBox: `${-MARGIN} ${-MARGIN} ${w} ${h}`, role: 'img'}, ...heads, boxes, arrows);
  image.setAttribute('style', `width:min(100%,${w * Math.min(MOST_SCALE, MOST_HEIGHT / h) / 15}em);min-width:${w * LEAST_SCALE / 15}em`);
  const element = Object.assign(make('div', 'ld-picture', image), {hidden: !layout.shapes.size, tabIndex: 0});
  /** @type {Map<string, Element>} kept from scene to scene, so that an arrow is seen to swing round */
  let shown = new Map();

  /** @param {number} index @param {Scene} [before] */
  function show(index, before) {
    const scene = scenes[index], names = namesIn(scene), oldNames = before && namesIn(before);
    /** @type {Map<number, Placed>} */
    const placed = new Map();
    for (const thing of scene.things.values()) {
      const shape = layout.shapes.get(thing.id);
      if (shape) placed.set(thing.id, {...layout.cornerOf(thing.id, index), w: shape.w, h: shape.h, shape, thing, cells: shape.cells(thing)});
    }
    const windows = [...scene.groups, ...scene.things.values()].flatMap(({rows}) => rows.flatMap(row => row.leaves)).filter(leaf => leaf.to);
    const kept = new Map();
    boxes.replaceChildren(...[...placed.values()].map(box => {
      const {thing, shape, cells} = box, old = before?.things.get(thing.id), {tags = [], pins = []} = names.get(thing.id) ?? {};
      const was = new Map((old ? shape.cells(old) : []).map(cell => [cell.key, JSON.stringify(cell.leaf)]));
      const changed = new Set(cells.filter(cell => old && cell.leaf && JSON.stringify(cell.leaf) !== (was.get(cell.key) ?? (thing.kind === 'array' ? JSON.stringify(cell.leaf) : ''))).map(cell => cell.key));
      const views = windows.filter(leaf => leaf.to === thing.id);
      const isUsed = (/** @type {number} */ row) => thing.kind !== 'array' || !views.length ||
        views.some(leaf => leaf.link === SLICE ? leaf.column >= 0 || leaf.row <= row && row < leaf.row + leaf.len : leaf.row <= 0 || leaf.row === row);
      const {tags: oldTags = [], pins: oldPins = []} = oldNames?.get(thing.id) ?? {};
      const styleOf = (/** @type {{text: string}} */ name) => before && ![...oldTags, ...oldPins].some(other => other.text === name.text) ? 'ld-changed' : '';
      const grid = placed.get(shape.grid?.id ?? 0), group = svg('g', {transform: `translate(${box.x} ${box.y})`, 'data-thing': thing.name},
        ...drawCells(box, changed, isUsed), ...drawTags(box, tags, styleOf), ...drawPins(box, pins, grid ? grid.y + grid.h - box.y : box.h, styleOf));
      if (shape.family === 'tree') group.append(text('ld-small ld-middle', box.w / 2, box.h + 12, shape.title.replace(/.* /, '')));
      else group.append(text('ld-small', 0, -4, shape.family ? shape.title.replace(/.* /, '') : shape.title));
      if (grid?.shape.hasGrid && grid.y === box.y) group.append(...cells.map(cell => text('ld-small ld-middle', cell.x + cell.w / 2, -4, cell.label)));
      for (const {leaf, key, ...cell} of cells) {
        const to = placed.get(leaf?.to ?? 0);
        if (!leaf || !to || !hasArrow(leaf)) continue;
        const dot = dotOf(box, cell, leaf), style = changed.has(key) ? 'ld-changed' : '', arrow = shown.get(`${thing.id} ${key}`) ?? svg('path', {});
        arrow.setAttribute('d', arrowPath({x: box.x + dot.x, y: box.y + dot.y}, onPage(box, cell), partOf(to, leaf), [...placed.values()]));
        arrow.setAttribute('class', 'ld-arrow ' + style);
        arrow.setAttribute('marker-end', `url(#${id + style})`);
        kept.set(`${thing.id} ${key}`, arrow.parentNode ? arrow : arrows.appendChild(arrow));
      }
      return group;
    }));
    for (const [key, arrow] of shown) if (!kept.has(key)) arrow.remove();
    shown = kept;
    image.setAttribute('aria-label', alternative(scene, names));
    bringIntoView(element, boxes.querySelector('.ld-changed'));
  }
  return {element, show, width: layout.shapes.size && w};
}

/** @param {Scene} scene @param {ReturnType<typeof namesIn>} names */
function alternative(scene, names) {
  return [...scene.things.values()].map(thing => {
    const {tags = [], pins = []} = names.get(thing.id) ?? {};
    const called = [...tags.map(({text, leaf}) => leaf.row > 0 ? `${text} [${leaf.row}:]` : text), ...pins.map(pin => pin.text)].join(', ');
    return `${thing.name}${called && ` (${called})`}: ${thing.kind === 'value' ? describe(scene, thing.rows[0]) : contents(scene, thing)}`;
  }).join('; ') || '—';
}

/** Scrolls a pane, but never the page. @param {Element} pane @param {Element | null} part */
export function bringIntoView(pane, part) {
  const outer = pane.getBoundingClientRect(), inner = part?.getBoundingClientRect() ?? outer;
  const distance = (/** @type {number} */ before, /** @type {number} */ after) => before < 0 ? before - 24 : after > 0 ? Math.min(before, after + 24) : 0;
  pane.scrollBy(inner.width < outer.width ? distance(inner.left - outer.left, inner.right - outer.right) : 0,
    distance(inner.top - outer.top, inner.bottom - outer.bottom));
}

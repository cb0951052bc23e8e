// Draws one thing: its cells, and the names above and under it.
import {DRAWN, NIL, SLICE} from './scene.js';
import {ROW, hasArrow, textOf} from './shape.js';
import {path, rect, span, svg, text} from './svg.js';

/** @typedef {import('./scene.js').Leaf} Leaf */
/** @typedef {import('./shape.js').Cell} Cell */
/**
 * @typedef {object} Contents
 * @property {import('./scene.js').Thing} thing
 * @property {import('./shape.js').Shape} shape
 * @property {Cell[]} cells
 * @property {Set<string>} changed the keys of cells, and the texts of tags and pins
 * @property {Leaf[]} views all that lead to it
 * @typedef {import('./shape.js').Box & import('./shape.js').Names & Contents} Placed a thing as one scene has it
 */

/** Where a cell's arrow starts. @param {Placed} box @param {import('./shape.js').Box} cell @param {Leaf} leaf */
export function dotOf({shape}, {x, y, w, h}, leaf) {
  return {x: textOf(leaf) || !shape.isFlat ? x + w - 14 : x + w / 2, y: y + (shape.isFlat ? h - 13 : h / 2)};
}

/** Reports whether an element lies outside every slice of its array. @param {Placed} box @param {number} row */
function isSpare({thing, views}, row) {
  const covers = (/** @type {Leaf} */ leaf) => leaf.link === SLICE
    ? leaf.column >= 0 || leaf.row <= row && row < leaf.row + leaf.len
    : leaf.row <= 0 || leaf.row === row;
  return thing.kind === 'array' && views.length > 0 && !views.some(covers);
}

/** @param {Placed} box @param {Cell} cell */
function drawCell(box, cell) {
  const {isFlat} = box.shape, {x, y, w, h, leaf} = cell, leads = leaf && hasArrow(leaf), isNil = leaf?.link === NIL;
  const group = svg('g', {}, rect(isNil ? 'ld-cell ld-empty' : 'ld-cell', cell));
  group.classList.toggle('ld-changed', box.changed.has(cell.key));
  group.classList.toggle('ld-spare', leaf !== undefined && isSpare(box, cell.row));
  if (isFlat && h > ROW) group.append(text('ld-small ld-middle', x + w / 2, y + 12, cell.label));
  const name = !isFlat && leaf?.name ? span('ld-small', leaf.name + ' ') : '';
  const value = span(isNil ? 'ld-nil' : leads ? 'ld-label' : '', leaf ? textOf(leaf) : '…');
  const foot = y + h - 8.5;
  group.append(isFlat && !leads ? text('ld-middle', x + w / 2, foot, value) : text('', x + 7, foot, name, value));
  if (leads) group.append(svg('circle', {cx: dotOf(box, cell, leaf).x, cy: dotOf(box, cell, leaf).y, r: 3.5}));
  return group;
}

/** @param {Placed} box @param {{text: string, isFaint?: boolean}} name */
const groupFor = ({changed}, {text, isFaint}) =>
  svg('g', {class: (changed.has(text) ? 'ld-changed' : '') + (isFaint ? ' ld-faint' : '')});

/**
 * A slice is a bracket, and a pointer an arrow.
 * @param {Placed} box @param {import('./shape.js').Tag} tag @param {number} lane
 */
function drawTag(box, tag, lane) {
  const {shape, cells} = box, {leaf} = tag, group = groupFor(box, tag);
  const x = shape.tagStart(cells, tag), foot = -shape.tagFoot - lane * shape.tagHeight;
  const [name, sizes = ''] = tag.text.split(/(?= len )/);
  if (shape.kind === 'array' && shape.isFlat && leaf.link === SLICE) {
    const endOf = (/** @type {number} */ count) => {
      const last = shape.cellAt(cells, {row: leaf.row + count - 1, column: 0});
      return count ? last.x + last.w - 1 : x + 1;
    };
    group.append(
      text('ld-name', x, foot - 11, name, span('ld-label', sizes)),
      path('ld-room', `M${endOf(leaf.len)} ${foot - 7}H${endOf(leaf.cap)}`),
      path('ld-window', `M${x + 1} ${foot - 1}v-6H${endOf(leaf.len)}v6`));
    return group;
  }
  const start = leaf.row > 0 ? `[${leaf.row}:]` : '';
  const ending = leaf.link === SLICE ? start : shape.family || leaf.link === DRAWN ? '' : ' ↓';
  group.append(text('ld-name', x, foot - 3, name, span('ld-label', sizes), ending));
  if (shape.family && !lane && box.tags.some(other => other.leaf.link !== DRAWN)) {
    group.append(path('ld-window', `M${shape.w / 2} -14v8`), path('ld-head', `M${shape.w / 2} 0l-4 -8h8z`));
  }
  return group;
}

/** @param {Placed} box @param {number} floor how far under its top they stand */
function drawPins(box, floor) {
  const {shape} = box;
  return shape.placePins(box.cells, box.pins).map(pin => {
    const {x, cell, lane} = pin, group = groupFor(box, pin);
    if (shape.grid || !shape.isFlat && pin.column >= 0) group.append(rect('ld-aim', cell));
    group.append(
      path('ld-head', shape.isFlat ? `M${x} ${floor + 2}l-5 8h10z` : `M-2 ${cell.y + ROW / 2}l-8 -5v10z`),
      text('ld-name ld-middle', x, shape.isFlat ? floor + 24 + lane * 16 : cell.y + 19, pin.text));
    return group;
  });
}

/** @param {Placed} box @param {Placed} [grid] the array or map that it is a row of */
export function drawBox(box, grid) {
  const {thing, shape, cells, tags, changed} = box;
  const group = svg('g', {transform: `translate(${box.x} ${box.y})`, 'data-thing': thing.name});
  for (const [line, {label}] of shape.isFlat ? [] : thing.rows.entries()) {
    const y = line * ROW, w = shape.labelWidth;
    group.append(rect('ld-key', {x: 0, y, w, h: ROW}), text('ld-label ld-end', w - 6, y + 19, label));
  }
  // A changed cell's thick edge must not be covered by its neighbour's.
  const inOrder = cells.toSorted((a, b) => Number(changed.has(a.key)) - Number(changed.has(b.key)));
  group.append(...inOrder.map(cell => drawCell(box, cell)), ...drawPins(box, grid ? grid.y + grid.h - box.y : box.h));
  if (!cells.length) group.append(rect('ld-cell ld-spare', {x: 0, y: 0, w: shape.w, h: ROW}));

  if (!shape.grid) group.append(...tags.map((tag, lane) => drawTag(box, tag, lane)));
  else if (tags.length) group.append(text('ld-name', shape.w + 6, 19, '◂ ' + tags.map(tag => tag.text).join(', ')));
  const title = shape.family ? shape.title.replace(/.* /, '') : shape.title;
  if (shape.family === 'tree') group.append(text('ld-small ld-middle', box.w / 2, box.h + 12, title));
  else group.append(text('ld-small', 0, -4, title));
  if (grid?.shape.hasGrid && grid.y === box.y) {
    group.append(...cells.map(cell => text('ld-small ld-middle', cell.x + cell.w / 2, -4, cell.label)));
  }
  return group;
}

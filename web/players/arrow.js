// Finds an arrow's way: of a few curves from its dot to a side of its target, the one that crosses least.

/** @typedef {import('./shape.js').Box} Box */
/** @typedef {{x: number, y: number}} Point */

const SAMPLES = 20;

/** @param {Box} box @param {Point} point */
const holds = (box, {x, y}) => x > box.x - 3 && x < box.x + box.w + 3 && y > box.y - 3 && y < box.y + box.h + 3;

/** @param {Point[]} curve @param {number} t @returns {Point} */
function along([a, b, c, d], t) {
  const s = 1 - t,
    mix = (/** @type {'x' | 'y'} */ k) => s ** 3 * a[k] + 3 * s * t * (s * b[k] + t * c[k]) + t ** 3 * d[k];
  return {x: mix('x'), y: mix('y')};
}

/**
 * Returns the path of an arrow.
 * @param {Point} dot
 * @param {Box} cell that holds the dot
 * @param {Box} target
 * @param {Box[]} boxes all that it should keep clear of
 */
export function arrowPath(dot, cell, target, boxes) {
  const {x, y, w, h} = target,
    near = x + w * (w < 60 ? 0.5 : dot.x < x + w / 2 ? 0.25 : 0.75);
  const level = dot.y > y + 6 && dot.y < y + h - 6 ? dot.y : y + Math.min(h, 28) / 2;
  const back = Math.max(y + 10, level - 14); // clear of the arrow that comes the other way
  const ends = [
    [x - 1, level, -1, 0],
    [near, y - 1, 0, -1],
    [near, y + h + 1, 0, 1],
    [x + w + 1, back, 1, 0]
  ];
  let best = {cost: Infinity, curve: [dot]};
  for (const [endX, endY, outX, outY] of ends) {
    const end = {x: endX, y: endY},
      distance = Math.hypot(endX - dot.x, endY - dot.y);
    for (const reach of [Math.min(24, distance / 3), 40, 75]) {
      for (const [wayX, wayY] of [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1]
      ]) {
        const curve = [
          dot,
          {x: dot.x + wayX * reach, y: dot.y + wayY * reach},
          {x: endX + outX * reach, y: endY + outY * reach},
          end
        ];
        // Names stand above the boxes, and nothing is seen above the picture.
        let cost = wayY < 0 ? 60 : 0,
          last = dot;
        for (let i = 1; i < SAMPLES && cost < best.cost; i++) {
          const point = along(curve, i / SAMPLES),
            length = Math.hypot(point.x - last.x, point.y - last.y);
          const isFree =
            holds(cell, point) ||
            (Math.hypot(point.x - endX, point.y - endY) < 6 && !holds({x: x + 3, y: y + 3, w: w - 6, h: h - 6}, point));
          cost += length * (point.y < 0 || point.x < 0 || (!isFree && boxes.some(box => holds(box, point))) ? 12 : 1);
          last = point;
        }
        cost += Math.hypot(endX - last.x, endY - last.y);
        if (cost < best.cost) best = {cost, curve};
      }
    }
  }
  return best.curve.map(({x, y}, i) => `${'MC'[i] ?? ' '}${Math.round(x)} ${Math.round(y)}`).join('');
}

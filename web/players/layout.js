// Gives each thing one place for all the scenes. A block is a list, a binary tree or any other single thing.
// It stands beside the first block that led to it, and may share its place with those that it never meets.
import {coexist, familiesOf} from './family.js';
import {NO_NAMES, namesIn, shapesOf, targetsOf} from './shape.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./shape.js').Shape} Shape */
/**
 * @typedef {object} Block
 * @property {Shape[]} members
 * @property {(id: number, scene: number) => {x: number, y: number}} inside the corner of a member's box
 * @property {number} first
 * @property {number} last
 * @property {number} x
 * @property {number} y
 * @property {number} w
 * @property {number} h
 * @property {Block[]} children
 * @property {{block: Block, shape: Shape, scene: number, y: number}} [parent] and the height of its arrow's start
 */

const GAP = 14,
  ARROW = 34;

/** @param {import('./family.js').Family} family @returns {Block} */
function blockOf({members, spots}) {
  const most = (/** @type {(shape: Shape) => number} */ of) => Math.max(...members.map(of));
  const {family} = members[0],
    w = most(s => s.w),
    top = most(s => s.top),
    left = most(s => s.left);
  const h = top + most(s => s.h + Math.max(s.bottom, family === 'list' ? 24 : family ? 14 : 0));
  const pitch = family === 'tree' ? w / 2 + 6 : w + ARROW - 8,
    fall = Math.max(h, top + 58);
  const all = [...new Set(spots)].flatMap(map => [...map.values()]);
  return {
    members,
    children: [],
    x: 0,
    y: 0,
    first: -most(s => -s.first),
    last: most(s => s.last),
    w: left + all.reduce((widest, spot) => Math.max(widest, spot.column), 0) * pitch + w + most(s => s.right),
    h: all.reduce((deepest, spot) => Math.max(deepest, spot.level), 0) * fall + h,
    inside(id, scene) {
      const {column = 0, level = 0} = spots[scene]?.get(id) ?? {};
      return {x: left + column * pitch, y: top + level * fall};
    }
  };
}

/**
 * Returns, for each thing that another leads to, the first that does.
 * @param {Scene[]} scenes
 * @param {Map<number, Shape>} shapes
 */
function owners(scenes, shapes) {
  /** @type {{shape: Shape, scene: number, y: number, to: Shape}[]} */
  const links = [];
  const seen = new Set(),
    known = new Set();
  scenes.forEach(({things}, scene) => {
    for (const thing of things.values()) {
      const shape = shapes.get(thing.id);
      if (!shape || seen.has(thing) || !targetsOf(thing).length) continue;
      seen.add(thing);
      for (const {leaf, y, h} of shape.cells(thing)) {
        const to = shapes.get(leaf?.to ?? 0),
          key = `${thing.id} ${to?.id}`;
        if (to && !known.has(key)) links.push({shape, scene, y: y + h / 2, to});
        known.add(key);
      }
    }
  });
  return links;
}

/** Makes a grid of the arrays that an array or a map leads to. @param {ReturnType<typeof owners>} links */
function findGrids(links) {
  const met = new Set();
  for (const {shape, to} of links) {
    const isRow = !met.has(to) && to.kind === 'array' && to.isFlat && (shape.kind === 'array' || shape.kind === 'map');
    met.add(to);
    if (!isRow) continue;
    to.grid = shape;
    shape.hasGrid = shape.kind === 'array';
  }
  for (const grid of new Set(links.map(({to}) => to.grid))) {
    const rows = links.map(({to}) => to).filter(row => grid && row.grid === grid),
      widest = Math.max(...rows.map(row => row.widths[0]));
    for (const row of rows) row.widths[0] = widest;
  }
}

/** @param {Block[]} blocks @param {number} width that there is room for */
function place(blocks, width) {
  /** @type {Block[]} */
  const placed = [];
  /** @param {Block} block */
  const put = block => {
    const {
        parent,
        members: [{id, grid}]
      } = block,
      gap = grid ? 0 : GAP;
    const others = placed.filter(other => coexist(other, block) && !(grid && other === parent?.block));
    const hit = () =>
      others.find(
        other =>
          block.x < other.x + other.w + gap &&
          other.x < block.x + block.w + gap &&
          block.y < other.y + other.h + gap &&
          other.y < block.y + block.h + gap
      );
    if (parent) {
      const from = parent.block.inside(parent.shape.id, parent.scene),
        own = block.inside(id, parent.scene);
      if (parent.shape.family)
        Object.assign(block, {x: parent.block.x + from.x, y: parent.block.y + parent.block.h + GAP});
      else if (grid)
        Object.assign(block, {
          x: parent.block.x + from.x + grid.w + ARROW - 10,
          y: parent.block.y + from.y + parent.y - 14
        });
      else
        Object.assign(block, {
          x: parent.block.x + parent.block.w + ARROW,
          y: Math.max(parent.block.y, parent.block.y + from.y + parent.y - own.y - 16)
        });
    } else if (block.children.length) {
      block.y = Math.max(0, ...others.map(other => other.y + other.h + GAP));
    } else {
      // the first free corner, row by row
      const corners = [
        {x: 0, y: 0},
        ...others.flatMap(({x, y, w, h}) => [
          {x: x + w + 2 * GAP, y},
          {x: 0, y: y + h + GAP}
        ])
      ];
      corners
        .sort((a, b) => a.y - b.y || a.x - b.x)
        .find(corner => (!corner.x || corner.x + block.w <= width) && Object.assign(block, corner) && !hit());
    }
    for (let other = hit(); other; other = hit()) block.y = other.y + other.h + gap;
    placed.push(block);
    block.children.forEach(put);
  };
  blocks.filter(block => !block.parent).forEach(put);
}

/** @param {Scene[]} scenes @param {number} width that there is room for */
export function layOut(scenes, width) {
  const shapes = shapesOf(scenes),
    families = familiesOf(scenes, shapes);
  for (const shape of shapes.values()) shape.measure();
  const links = owners(scenes, shapes);
  findGrids(links);
  for (const shape of shapes.values()) shape.makeRoom([...shape.versions][0], NO_NAMES);
  for (const scene of scenes) {
    for (const [id, names] of namesIn(scene)) {
      const thing = scene.things.get(id);
      if (thing) shapes.get(id)?.makeRoom(thing, names);
    }
  }
  const alone = [...shapes.values()].filter(shape => !shape.family).map(shape => ({members: [shape], spots: []}));
  const blocks = [...families, ...alone]
    .map(blockOf)
    .sort((a, b) => a.first - b.first || a.members[0].id - b.members[0].id);
  const homes = new Map(blocks.flatMap(block => block.members.map(shape => [shape.id, block])));
  for (const {to, ...link} of links) {
    const block = homes.get(link.shape.id),
      child = homes.get(to.id);
    let above = block;
    while (above && above !== child) above = above.parent?.block;
    if (!block || !child || child.parent || above) continue;
    child.parent = {...link, block};
    block.children.push(child);
  }
  place(blocks, width);
  return {
    shapes,
    w: Math.max(0, ...blocks.map(block => block.x + block.w)),
    h: Math.max(0, ...blocks.map(block => block.y + block.h)),
    /** @param {number} id @param {number} scene */
    cornerOf(id, scene) {
      const block = homes.get(id),
        {x = 0, y = 0} = block?.inside(id, scene) ?? {};
      return {x: x + (block?.x ?? 0), y: y + (block?.y ?? 0)};
    }
  };
}

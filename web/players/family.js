// Lays out the nodes of lists and binary trees. It looks at all the scenes first, so that a node is born
// in the place where it will be linked in, and stays there while its arrows change.

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./scene.js').Thing} Thing */
/** @typedef {import('./shape.js').Shape} Shape */
/** @typedef {{column: number, level: number}} Spot */
/** @typedef {{members: Shape[], spots: Map<number, Spot>[]}} Family the spots are by scene */

/** @param {Thing} thing @param {string} field */
const follow = (thing, field) => thing.rows.find(row => row.label === field)?.leaves[0]?.to ?? 0;

/** Returns, by type, the fields that lead onwards: one in a list, and two in a binary tree. @param {Scene[]} scenes */
function onwardFields(scenes) {
  /** @type {Map<string, {onward: string[], mutual: number}>} */
  const types = new Map();
  for (const {things} of scenes) {
    for (const thing of things.values()) {
      const onward = thing.links.filter(name => thing.links.length === 1 || !/^(prev|parent|back|up$|p$)/i.test(name));
      const type = types.get(thing.type) ?? {onward: onward.length > 2 ? [] : onward, mutual: 0};
      types.set(thing.type, type);
      // Links mostly lead back in a doubly linked list, and in a tree only during a rotation.
      onward.forEach((field, side) => {
        const next = things.get(follow(thing, field));
        if (next) type.mutual += follow(next, onward[1 - side]) === thing.id ? 1 : -1;
      });
    }
  }
  return new Map([...types].map(([name, {onward, mutual}]) => [name, mutual > 0 ? onward.slice(-1) : onward]));
}

/** @param {{first: number, last: number}} a @param {{first: number, last: number}} b */
export const coexist = (a, b) => a.first <= b.last && b.first <= a.last;

/**
 * Finds the families, and says of each shape which kind it is in.
 * @param {Scene[]} scenes
 * @param {Map<number, Shape>} shapes
 * @returns {Family[]}
 */
export function familiesOf(scenes, shapes) {
  const fields = onwardFields(scenes);
  /** @param {Scene} scene @param {Thing} thing */
  const childrenOf = (scene, thing) =>
    (fields.get(thing.type) ?? [])
      .map(field => scene.things.get(follow(thing, field)))
      .map(child => (child?.type === thing.type && child.kind === 'struct' ? child.id : 0));

  // A node belongs beside the first that led to it.
  /** @type {Map<number, {shape: Shape, parent?: number, before: number[], after: number[], firstChild?: number}>} */
  const nodes = new Map();
  for (const shape of shapes.values()) {
    const [thing] = shape.versions,
      onward = (thing.kind === 'struct' && fields.get(thing.type)) || [];
    if (!onward.length) continue;
    Object.assign(shape, {family: onward.length === 1 ? 'list' : 'tree', onward});
    nodes.set(shape.id, {shape, before: [], after: []});
  }
  const node = (/** @type {number} */ id) => /** @type {NonNullable<ReturnType<typeof nodes.get>>} */ (nodes.get(id));
  /** @param {number} id @returns {number} */
  const rootOf = id => (node(id).parent ? rootOf(node(id).parent ?? 0) : id);
  const isAlone = (/** @type {number} */ id) => !node(id).parent && !node(id).after.length;
  scenes.forEach((scene, index) => {
    for (const thing of scene.things.values()) {
      if (!nodes.has(thing.id)) continue;
      childrenOf(scene, thing).forEach((child, side) => {
        const parent = node(thing.id),
          isList = parent.shape.family === 'list';
        if (!child || rootOf(thing.id) === child) return;
        parent.firstChild ??= child;
        // Two lists that have each been seen whole keep their rows when they are merged.
        const isNew =
          Math.max(parent.shape.first, node(child).shape.first) === index || isAlone(child) || isAlone(thing.id);
        if (node(child).parent || (isList && !isNew)) return;
        node(child).parent = thing.id;
        if (isList || side) parent.after.unshift(child);
        else parent.before.push(child);
      });
    }
  });
  for (const [id, pushed] of nodes) {
    // pushed on a stack whose top has been popped
    const {parent, firstChild, shape} = pushed;
    if (
      parent ||
      !firstChild ||
      shape.family !== 'list' ||
      rootOf(firstChild) === id ||
      shape.first <= node(firstChild).shape.first
    )
      continue;
    pushed.parent = firstChild;
    node(firstChild).before.push(id);
  }

  return [...nodes]
    .filter(([, {parent}]) => !parent)
    .map(([root]) => {
      /** @type {Shape[]} */
      const members = [];
      /** @type {Map<number, Spot>} */
      const spots = new Map();
      /** @param {number} id @param {number} level */
      const visit = (id, level) => {
        const {shape, before, after} = node(id),
          below = shape.family === 'tree' ? level + 1 : 0;
        for (const child of before) visit(child, below);
        const taken = members.filter(other => coexist(other, shape)).map(other => spots.get(other.id)?.column ?? 0);
        spots.set(id, {column: Math.max(-1, ...taken) + 1, level});
        members.push(shape);
        for (const child of after) visit(child, below);
      };
      visit(root, 0);
      return {
        members,
        spots: members[0].family === 'list' ? scenes.map(() => spots) : keepApart(scenes, keepUpright(scenes, spots, childrenOf))
      };
    });
}

/**
 * Moves a tree's nodes where it has changed its shape, as in a rotation, so that a child is always just
 * under its parent and on its own side. While the nodes are no tree, they stay.
 * @param {Scene[]} scenes @param {Map<number, Spot>} spots @param {(scene: Scene, thing: Thing) => number[]} childrenOf
 */
function keepUpright(scenes, spots, childrenOf) {
  const wasLinked = new Set();
  return scenes.map(scene => {
    const children = new Map(
      [...scene.things.values()]
        .filter(thing => spots.has(thing.id))
        .map(thing => [thing.id, childrenOf(scene, thing).map(child => (spots.has(child) ? child : 0))])
    );
    const linked = [...children.values()].flat().filter(Boolean),
      hasParent = new Set(linked);
    for (const root of hasParent.size === linked.length ? children.keys() : []) {
      if (hasParent.has(root)) continue;
      /** @param {number} id @param {number} depth @returns {{id: number, depth: number, spot: Spot}[]} */
      const inOrder = (id, depth) => {
        const [left, right] = children.get(id) ?? [],
          spot = spots.get(id);
        return spot ? [...inOrder(left, depth + 1), {id, depth, spot}, ...inOrder(right, depth + 1)] : [];
      };
      const tree = inOrder(root, 0),
        top = Math.min(...tree.map(({spot}) => spot.level));
      const columns = tree.map(({spot}) => spot.column).sort((a, b) => a - b);
      tree.forEach(({id, depth, spot}, i) => {
        const wanted = {column: (columns[i] = Math.max(columns[i], i && columns[i - 1] + 1)), level: top + depth};
        if (!wasLinked.has(id))
          Object.assign(spot, wanted); // in the scenes before this one too
        else if (wanted.column !== spot.column || wanted.level !== spot.level) spots = new Map(spots).set(id, wanted);
        if (tree.length > 1) wasLinked.add(id);
      });
    }
    return spots;
  });
}

/**
 * Moves down a node that would cover another, as one may that is not linked in. A tree's node is two columns wide.
 * @param {Scene[]} scenes @param {Map<number, Spot>[]} all
 */
function keepApart(scenes, all) {
  return all.map((spots, index) => {
    /** @type {Spot[]} */
    const taken = [];
    for (const [id, {column, level}] of spots) {
      if (!scenes[index].things.has(id)) continue;
      const spot = {column, level};
      while (taken.some(other => other.level === spot.level && Math.abs(other.column - column) < 2)) spot.level++;
      if (spot.level !== level) spots = new Map(spots).set(id, spot);
      taken.push(spot);
    }
    return spots;
  });
}

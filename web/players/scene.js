// Reads the shots of lib/scene, and puts their values into words.

/**
 * @typedef {{name: string, text: string, link: number, to?: number, row: number, column: number, len: number, cap:
 *   number}} Leaf
 * @typedef {{label: string, leaves: Leaf[]}} Row one with no leaves stands for those left out
 * @typedef {{id: number, kind: string, type: string, links: string[], rows: Row[], name: string}} Thing
 * @typedef {{name: string, index: number, to: number, row: number, column: number}} Marker
 * @typedef {{rows: Row[], isFaint?: boolean}} Group the variables of one call
 * @typedef {{groups: Group[], things: Map<number, Thing>, markers: Marker[]}} Scene
 * @typedef {(string | number)[]} Changes
 */

export const NIL = 1,
  POINTER = 2,
  SLICE = 3,
  DRAWN = 4;

/** @param {any[]} row @returns {Row} */
function rowOf([label = '', ...leaves]) {
  return {
    label,
    leaves: leaves.map(leaf => {
      const [name, text, link = 0, to, row = -1, column = -1, len = 0, cap = 0] =
        typeof leaf === 'string' ? ['', leaf] : leaf;
      return {name: /^\d+$/.test(name) ? '' : name, text, link, to, row, column, len, cap};
    })
  };
}

/** A Reel is given each shot's changes in turn. What has not changed stays the same object. */
export class Reel {
  /** @type {Map<string, {text: string, value?: any}>} */
  #parts = new Map();
  /** @type {Map<string, number[]>} the things of each type, in the order in which they were met */
  #met = new Map();

  /** @param {Changes} changes */
  apply(changes) {
    for (let i = 0; i < changes.length; i += 4) {
      const key = String(changes[i]),
        old = this.#parts.get(key)?.text ?? '';
      const text =
        old.slice(0, Number(changes[i + 1])) + changes[i + 3] + old.slice(old.length - Number(changes[i + 2]));
      this.#parts.set(key, {text});
    }
  }

  /** @template T @param {string} key @param {(json: any) => T} read @returns {T} */
  part(key, read) {
    const part = this.#parts.get(key) ?? {text: '[]'};
    return (part.value ??= read(JSON.parse(part.text)));
  }

  /** @param {string} key @returns {Row[]} */
  rows(key) {
    return this.part(key, rows => rows.map(rowOf));
  }

  /** @param {number} id @returns {Thing} */
  #thing(id) {
    return this.part(String(id), ([kind, type, links, ...rows]) => {
      const family = kind === 'struct' || kind === 'value' ? type.replace(/\[.*/, '') || type : kind;
      const met = this.#met.get(family) ?? [];
      if (!met.includes(id)) (this.#met.set(family, met), met.push(id));
      return {
        id,
        kind,
        type,
        links: links.match(/\S+/g) ?? [],
        rows: rows.map(rowOf),
        name: `${family} #${met.indexOf(id) + 1}`
      };
    });
  }

  /** Returns the latest shot, as far as the groups lead. @param {Group[]} groups @returns {Scene} */
  scene(groups) {
    /** @type {Scene} */
    const scene = {
      groups,
      things: new Map(),
      markers: this.part('markers', all =>
        all.map((/** @type {any[]} */ [name, index, to, row, column]) => ({name, index, to, row, column}))
      )
    };
    const queue = [...groups.flatMap(leavesOf), ...scene.markers];
    for (const {to} of queue) {
      if (to === undefined || scene.things.has(to)) continue;
      scene.things.set(to, this.#thing(to));
      queue.push(...leavesOf(this.#thing(to)));
    }
    return scene;
  }
}

/** @param {{rows: Row[]}} holder */
export const leavesOf = holder => holder.rows.flatMap(row => row.leaves);

/**
 * Returns a row's value as text. A pointer is the name of what it points to, unless seen is given.
 * @param {Scene} scene @param {Row} row @param {Set<number>} [seen] @param {number} [depth]
 * @returns {string}
 */
export function describe(scene, {leaves}, seen, depth = 0) {
  const texts = leaves
    .filter(leaf => leaf.link !== DRAWN || leaves.length === 1)
    .map(leaf => (leaf.name && leaf.name + ' ') + describeLeaf(scene, leaf, seen, depth));
  return texts.length > 1 ? `{${texts.join(', ')}}` : (texts[0] ?? '…');
}

/** @param {Scene} scene @param {Leaf} leaf @param {Set<number> | undefined} seen @param {number} depth */
function describeLeaf(scene, leaf, seen, depth) {
  const thing = scene.things.get(leaf.to ?? 0);
  if (!thing || (thing.type === 'string' && thing.kind === 'array')) return leaf.text;
  const isPart = leaf.row >= 0 && (thing.kind !== 'array' || leaf.column >= 0 || leaf.link === POINTER);
  const field = thing.kind === 'array' ? `[${leaf.row}]` : '.' + thing.rows[leaf.row]?.label;
  const name = `→ ${thing.name}${isPart ? field : ''}`;
  if (seen ? (seen.has(thing.id) && leaf.link === POINTER) || depth > 200 : depth > 1 || isPart) return name;
  if (!seen && leaf.link === POINTER && thing.kind !== 'map') return name;
  seen?.add(thing.id);
  const isInside = (/** @type {Row} */ row) => Number(row.label) >= leaf.row && Number(row.label) < leaf.row + leaf.len;
  const rows =
    leaf.link !== SLICE || isPart
      ? thing.rows
      : thing.rows.slice(thing.rows.findIndex(isInside), thing.rows.findLastIndex(isInside) + 1);
  return (
    (seen && leaf.link === POINTER ? name : '') +
    contents(scene, thing, leaf.len || leaf.link !== SLICE ? rows : [], seen, depth + 1)
  );
}

/**
 * @param {Scene} scene
 * @param {Thing} thing
 * @param {Row[]} [rows]
 * @param {Set<number>} [seen]
 * @param {number} [depth]
 */
export function contents(scene, thing, rows = thing.rows, seen, depth = 1) {
  const isArray = thing.kind === 'array';
  const texts = rows.map(row => (isArray || !row.label ? '' : row.label + ': ') + describe(scene, row, seen, depth));
  return isArray ? `[${texts.join(texts.some(text => text.includes(' ')) ? ', ' : ' ')}]` : `{${texts.join(', ')}}`;
}

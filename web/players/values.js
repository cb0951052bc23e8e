// The output of show.Value, alone or in the frames of a moving picture.
import {make} from './dom.js';
import {pictureOf} from './picture.js';
import {Reel, describe} from './scene.js';

/**
 * Returns one picture for some shots, each given by its changes to the one before.
 * @param {import('./scene.js').Changes[]} shots @param {Element} host
 */
export function valuesPicture(shots, host) {
  const reel = new Reel(),
    scenes = shots.map(changes => (reel.apply(changes), reel.scene([{rows: reel.rows('values')}])));
  const picture = pictureOf(scenes, host.clientWidth || 600),
    plain = make('p', 'ld-plain');
  /** @param {number} index @param {number} [before] */
  const show = (index, before = -1) => {
    const scene = scenes[index],
      undrawn = scene.groups[0].rows.filter(row => !row.leaves.some(leaf => leaf.to));
    plain.textContent = undrawn.map(row => (row.label && row.label + ' = ') + describe(scene, row)).join('   ');
    picture.show(index, scenes[before]);
  };
  return {element: make('div', 'ld-values', picture.element, plain), show};
}

/** @param {Element} host @param {{shot: import('./scene.js').Changes, alt: string}} data */
export function valuesPlayer(host, {shot, alt}) {
  const {element, show} = valuesPicture([shot], host);
  show(0);
  if (alt) element.querySelector('svg')?.setAttribute('aria-label', alt);
  return make('div', 'ld-still', element);
}

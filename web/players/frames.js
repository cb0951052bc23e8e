import {button, enable, make, steady} from './dom.js';
import {translator} from './words.js';

/**
 * @typedef {{name: string, labels: string[], start: number, slides: boolean}} Control
 * @typedef {[number, ...number[][]]} Frame
 * @typedef {{alt: string, stepped: boolean, controls: Control[], texts: string[], shapes: [number, ...(number | string)[]][], runs: Frame[][],
 *   shots?: import('./scene.js').Changes[][]}} Film
 *   as lib/show/frames_data.go describes it
 */

// A picture shrinks this far to fit a phone, and past that it scrolls.
const LEAST_SCALE = 0.55;

/**
 * @param {Film} film
 * @param {number[]} shapes
 */
function svgOf(film, shapes) {
  const lines = [];
  let id = 0;
  for (const entry of shapes) {
    for (let left = Math.max(1, -entry); left > 0; left--) {
      id = entry < 0 ? id + 1 : entry;
      const [template, ...values] = film.shapes[id];
      const element = film.texts[template].replaceAll('""', () => `"${values.shift()}"`);
      lines.push(element.replace('></text>', () => `>${values.shift() ?? ''}</text>`));
    }
  }
  return lines.join('\n');
}

/**
 * @param {string} name
 * @param {(index: number) => void} choose
 */
function rangeInput(name, choose) {
  const input = make('input', '');
  input.type = 'range';
  input.setAttribute('aria-label', name);
  input.addEventListener('input', () => choose(input.valueAsNumber));
  return input;
}

/**
 * @param {Control} control
 * @param {(index: number) => void} choose
 */
function slider({name, labels, start}, choose) {
  const value = make('span', 'lf-value');
  const mark = (/** @type {number} */ index) => input.setAttribute('aria-valuetext', value.textContent = labels[index]);
  const input = rangeInput(name, index => { mark(index); choose(index); });
  input.max = String(labels.length - 1);
  input.value = String(start);
  mark(start);
  return [make('span', '', name), input, steady(value, labels)];
}

/**
 * @param {Control} control
 * @param {(index: number) => void} choose
 */
function choice({name, labels, start}, choose) {
  const mark = (/** @type {number} */ index) => buttons.forEach((b, i) => b.setAttribute('aria-pressed', String(i === index)));
  const buttons = labels.map((label, index) => button('', label, () => { mark(index); choose(index); }));
  const group = make('div', 'lg-line lf-choice', ...buttons);
  group.setAttribute('role', 'group');
  group.setAttribute('aria-label', name);
  mark(start);
  return [make('span', '', name), group];
}

/** @typedef {typeof import('./values.js').valuesPicture} ValuesPicture */

/** @param {Element} host @param {Film} film @param {ValuesPicture} [valuesPicture] */
function stageFor(host, film, valuesPicture) {
  const element = make('div', 'lf-stage'), frames = film.runs.flat();
  const places = Array.from({length: Math.max(...frames.map(frame => frame.length - 1))}, (_, place) => {
    const image = make('img', ''), caption = make('span', 'lf-caption');
    const captions = frames.map(([, ...pictures]) => film.texts[pictures[place]?.[0]] ?? '');
    const data = film.shots?.[place]?.length ? valuesPicture?.(film.shots[place], host) : undefined;
    const figure = make('div', 'lf-figure', make('div', 'lf-scroll', image), data?.element ?? '', steady(caption, captions));
    element.append(figure);
    return {figure, image, caption, data};
  });
  if (film.alt) {
    element.setAttribute('role', 'group');
    element.setAttribute('aria-label', film.alt);
  }
  /** @param {number[][]} pictures @param {boolean} isFirst of its run */
  const show = (pictures, isFirst) => places.forEach(({figure, image, caption, data}, place) => {
    figure.style.visibility = pictures[place] ? '' : 'hidden';
    if (!pictures[place]) return;
    const [words, alt, ...shapes] = pictures[place], isData = alt < 0;
    caption.textContent = film.texts[words];
    image.style.display = isData ? 'none' : '';
    if (data) data.element.hidden = !isData;
    if (isData) return data?.show(shapes[0], isFirst ? -1 : shapes[0] - 1);
    const svg = svgOf(film, shapes), [, width, height] = svg.match(/width="(\d+)" height="(\d+)"/) ?? [];
    Object.assign(image, {width, height, alt: film.texts[alt], src: 'data:image/svg+xml,' + encodeURIComponent(svg)});
    image.style.minWidth = Number(width) * LEAST_SCALE + 'px';
  });
  return {element, show};
}

/**
 * @param {Element} host
 * @param {Film} film
 * @param {ValuesPicture} [valuesPicture]
 */
export function framesPlayer(host, film, valuesPicture) {
  const t = translator(host);
  const at = film.controls.map(control => control.start);
  const run = () => film.runs[film.controls.reduce((number, control, i) => number * control.labels.length + at[i], 0)];
  const last = () => run().length - 1;
  let step = 0, timer = 0;

  function draw() {
    const [words, ...pictures] = run()[step];
    stage.show(pictures, step === 0);
    line.textContent = film.texts[words];
    line.setAttribute('aria-live', timer ? 'off' : 'polite');
    scrubber.max = String(last());
    scrubber.value = String(step);
    scrubber.setAttribute('aria-valuetext', t('Step %s of %s', step + 1, last() + 1));
    counter.textContent = `${step + 1}/${last() + 1}`;
    toggle.textContent = t(timer ? 'Pause' : 'Play');
    enable(back, step > 0);
    enable(next, step < last());
  }

  /**
   * @param {number} to
   * @param {boolean} playing
   */
  function go(to, playing = false) {
    clearTimeout(timer);
    step = Math.max(0, Math.min(to, last()));
    // A short run is for reading each line, and a long one for seeing the motion.
    const wait = Math.max(120, Math.min(1800, 24000 / run().length));
    timer = playing && step < last() && host.isConnected ? window.setTimeout(() => go(step + 1, true), wait) : 0;
    draw();
  }

  const stage = stageFor(host, film, valuesPicture), line = make('span', 'lf-line'), counter = make('span', 'lf-counter'), toggle = make('span', '');
  const back = button('lf-back', t('Back'), () => go(step - 1)), next = button('lf-next', t('Next'), () => go(step + 1));
  const play = button('lf-play', '', () => timer ? go(step) : go(step < last() ? step + 1 : 0, true));
  play.append(steady(toggle, [t('Play'), t('Pause')]));
  const scrubber = rangeInput(t('Step'), go), most = Math.max(...film.runs.map(frames => frames.length));
  const transport = make('div', 'lg-line lf-transport', back, play, next, make('div', 'lf-scrubber', scrubber, steady(counter, [`${most}/${most}`])));
  const controls = film.controls.flatMap((control, i) => (control.slides && control.labels.length > 2 ? slider : choice)(control, index => {
    const atEnd = step > 0 && step === last();
    at[i] = index;
    go(atEnd ? last() : step, timer !== 0);
  }));
  const lines = steady(line, film.runs.flat().map(frame => film.texts[frame[0]]));
  const panel = make('div', 'lf', stage.element, lines, make('div', 'lf-controls', ...controls));
  if (film.stepped) {
    panel.append(transport);
    stage.element.tabIndex = -1; // a click on the picture gives it the arrow keys
    panel.addEventListener('keydown', event => {
      const to = {ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last()}[event.key];
      if (to === undefined || event.target instanceof HTMLInputElement || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go(to);
    });
  }
  draw();
  return panel;
}

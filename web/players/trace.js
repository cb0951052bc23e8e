// The player of a traced cell.
import {button, enable, make} from './dom.js';
import {bringIntoView, pictureOf} from './picture.js';
import {NIL, describe} from './scene.js';
import {callIn, nextChange, stepPast, stepsOf} from './steps.js';
import {translator} from './words.js';

/** @typedef {import('./steps.js').Step} Step */
/** @typedef {import('./steps.js').Recording} Recording */
/** @typedef {ReturnType<typeof translator>} Translate */

/** A pane that scrolls can be reached by the keyboard. @param {string} className @param {string} name */
function pane(className, name) {
  const element = Object.assign(make('div', 'ld-pane ' + className), {tabIndex: 0, ariaLabel: name});
  element.setAttribute('role', 'group');
  return element;
}

/** @param {Recording} recording @param {Translate} t */
function codePane({sources, cell}, t) {
  const element = pane('ld-code', t('Code'));
  /** @param {Step} step @param {Step | undefined} before */
  const show = ({call, event}, before) => {
    const lines = (sources[call?.cell || cell] ?? '').trimEnd().split('\n'),
      ran = before && call && callIn(before, call.number);
    const start = lines.findIndex(line => !/^(%trace)?\s*$/.test(line));
    element.replaceChildren(
      ...lines.slice(start).map((text, i) => {
        const line = start + i + 1,
          mark = line !== call?.line ? '' : event === 'line' ? '▶' : event === 'return' ? '↩' : '✖';
        const style = mark ? 'ld-now' : line === ran?.line && ran.cell === call?.cell ? 'ld-ran' : '';
        return make('div', style, make('span', 'ld-gutter', `${mark} ${line}`), make('span', '', text || ' '));
      })
    );
    bringIntoView(element, element.querySelector('.ld-now'));
  };
  return {element, show};
}

/**
 * @param {Recording} recording
 * @param {Translate} t
 * @param {boolean} hasGoroutines
 * @param {(owner: string, name: string) => void} watch
 */
function callsPane({cell, deadlock}, t, hasGoroutines, watch) {
  const element = pane('ld-calls', t('Calls and their variables'));
  /** @param {Step} step @param {Step | undefined} before @param {import('./steps.js').Call} call */
  const table = (step, before, call) => {
    const old = before && callIn(before, call.number);
    const place = !call.line
      ? ''
      : call.cell === cell
        ? t('line %s', call.line)
        : t('cell %s, line %s', call.cell, call.line);
    const variables = call.rows.map(row => {
      const value = describe(step.scene, row),
        oldRow = old?.rows.find(({label}) => label === row.label);
      const was = before && oldRow && describe(before.scene, oldRow),
        isResult = /^returns( \d+)?$/.test(row.label) && step.event === 'return';
      const variable = make(
        'div',
        'ld-variable' + (before && was !== value ? ' ld-changed' : ''),
        make('b', '', isResult ? row.label.replace('returns', t('returns')) : row.label),
        ' ',
        make('span', row.leaves[0]?.link === NIL ? 'ld-nil' : '', value),
        was && was !== value && was.length < 24 ? make('s', '', was) : ''
      );
      variable.addEventListener('click', () => isResult || watch(call.name, row.label));
      return variable;
    });
    return make(
      'div',
      'ld-call' + (call === step.call ? ' ld-now' : ''),
      make('div', 'ld-head', make('b', '', call.name || t('the cell')), ' ', place),
      ...variables
    );
  };
  /** @param {Step} step @param {Step | undefined} before @param {boolean} isLast */
  const show = (step, before, isLast) => {
    element.replaceChildren(
      ...step.goroutines.map(goroutine => {
        const {number, calls} = goroutine,
          isOwn = goroutine === step.own;
        const state =
          goroutine.waits && (!isOwn || (isLast && deadlock))
            ? t('waits for %s', goroutine.waits)
            : isOwn && !isLast
              ? '▶ ' + t('takes this step')
              : '';
        return make(
          'div',
          'ld-goroutine',
          hasGoroutines || (state && !isOwn) || (isLast && deadlock)
            ? make('div', 'ld-state', make('b', '', t('goroutine %s', number + 1)), ' ', state)
            : '',
          ...calls.flatMap((call, i) => {
            const missing = call.depth - (calls[i - 1]?.depth ?? -1) - 1;
            return [missing ? make('div', 'ld-head', t('%s more calls', missing)) : '', table(step, before, call)];
          })
        );
      })
    );
    bringIntoView(element, element.querySelector('.ld-now'));
  };
  return {element, show};
}

/**
 * Says what happens at a step.
 * @param {Recording} recording
 * @param {Translate} t
 * @param {Step[]} steps
 * @param {number} index
 * @param {boolean} hasGoroutines
 */
function sentence({isCut, failure, stopped, cell}, t, steps, index, hasGoroutines) {
  const {event, call, own} = steps[index],
    isLast = index === steps.length - 1,
    name = call?.name || t('the cell');
  const ending = stopped ? t('The cell was stopped.') : failure || t('The cell has finished.');
  if (event === 'end') return (isCut ? t('Later steps were not recorded.') + ' ' : '') + ending;
  const place = call?.cell === cell ? t('line %s', call.line) : t('cell %s, line %s', call?.cell ?? 0, call?.line ?? 0);
  const said =
    event === 'return'
      ? t('%s returns.', name)
      : event === 'panic'
        ? t('A panic at %s.', place)
        : t('Next: %s.', place);
  const who = hasGoroutines ? t('goroutine %s', own.number + 1) + ' · ' : '';
  return who + said + (isLast ? ` ${isCut ? t('Later steps were not recorded.') : ''} ${ending}` : '');
}

/** @param {Element} host @param {Recording} recording */
export function tracePlayer(host, recording) {
  const t = translator(host),
    {steps, printed} = stepsOf(recording),
    last = steps.length - 1;
  const hasGoroutines = steps.some(step => step.own.number > 0);
  let index = 0;

  /** @param {number} to @param {boolean} [isJump] all that has changed on the way is to stand out */
  function go(to, isJump = false) {
    const from = index;
    index = Math.max(0, Math.min(to, last));
    const step = steps[index],
      before = steps[isJump && from < index ? from : index - 1];
    code.show(step, before);
    calls.show(step, before, index === last);
    picture.show(index, before?.scene);
    output.replaceChildren(
      printed.slice(0, before?.printed ?? 0),
      make('b', '', printed.slice(before?.printed ?? 0, index === last ? undefined : step.printed))
    );
    output.scrollTop = output.scrollHeight;
    status.textContent = sentence(recording, t, steps, index, hasGoroutines);
    slider.value = String(index);
    slider.setAttribute('aria-valuetext', t('Step %s of %s', index + 1, last + 1));
    counter.textContent = `${index + 1}/${last + 1}`;
    enable(back, index > 0);
    for (const control of [next, over, out]) enable(control, index < last);
  }

  function toChange() {
    const [owner, name] = watched.value.split(' '),
      found = nextChange(steps, index, owner, name);
    if (found >= 0) go(found);
    else status.textContent = t('%s does not change again in the recorded steps.', name);
  }

  const moves = {
    ArrowLeft: () => go(index - 1),
    ArrowRight: () => go(index + 1),
    Home: () => go(0),
    End: () => go(last),
    ArrowDown: () => go(stepPast(steps, index, 0), true),
    ArrowUp: () => go(stepPast(steps, index, 1), true)
  };
  /** @param {string} text @param {keyof typeof moves} key */
  const mover = (text, key) => Object.assign(button('', t(text), moves[key]), {title: key, ariaKeyShortcuts: key});
  const back = mover('Back', 'ArrowLeft'),
    next = mover('Next', 'ArrowRight'),
    over = mover('Over', 'ArrowDown'),
    out = mover('Out', 'ArrowUp');
  const slider = Object.assign(make('input', ''), {type: 'range', max: String(last), ariaLabel: t('Step')});
  slider.addEventListener('input', () => go(slider.valueAsNumber));
  const counter = make('span', 'ld-counter'),
    status = make('p', 'ld-status'),
    output = pane('ld-output', t('Printed so far'));
  counter.style.minWidth = 2 * String(last + 1).length + 1 + 'ch';
  status.setAttribute('role', 'status');

  const variables = new Set(
    steps.flatMap(({call, event}) =>
      event === 'return' ? [] : (call?.rows.map(row => `${call.name} ${row.label}`) ?? [])
    )
  );
  const watched = make(
    'select',
    '',
    ...[...variables].map(value => new Option(value.replace(/^(\S+) (.*)/, '$2 ($1)').trim(), value))
  );
  watched.ariaLabel = t('Variable');
  const room = Math.min(host.clientWidth || 640, 960) - 34;
  const code = codePane(recording, t),
    picture = pictureOf(
      steps.map(step => step.scene),
      room
    );
  const calls = callsPane(recording, t, hasGoroutines, (owner, name) => {
    watched.value = `${owner} ${name}`;
    toChange();
  });
  const panel = make(
    'div',
    'lf ld',
    make(
      'div',
      'lg-line ld-controls',
      back,
      next,
      over,
      out,
      variables.size ? make('span', 'ld-watch', button('', t('Next change'), toChange), watched) : '',
      make('div', 'lf-scrubber', slider, counter)
    ),
    status,
    make(
      'div',
      'ld-panes',
      code.element,
      picture.element,
      calls.element,
      printed ? make('div', 'ld-printed', make('div', 'ld-head', t('Printed so far')), output) : ''
    )
  );
  panel.classList.toggle('ld-beside', picture.width > 0 && picture.width < 0.56 * room);
  panel.style.setProperty('--picture', picture.width / 11 + 'em');
  panel.style.setProperty('--printed', String(printed.trimEnd().split('\n').length));
  const tallest = Math.max(...Object.values(recording.sources).map(source => source.trim().split('\n').length));
  panel.style.setProperty('--lines', String(tallest));
  panel.style.setProperty(
    '--calls',
    String(
      steps.reduce(
        (most, {goroutines}) => Math.max(most, ...goroutines.map(one => one.calls.length), goroutines.length),
        0
      )
    )
  );
  panel.addEventListener('keydown', event => {
    const move = moves[/** @type {keyof typeof moves} */ (event.key)],
      isOwn = event.target === slider || event.target === watched;
    const scrolls = event.target instanceof HTMLDivElement && /Up|Down/.test(event.key);
    if (!move || isOwn || scrolls || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move();
  });
  host.setAttribute('data-caption', t('The cell, step by step'));
  go(0);
  requestAnimationFrame(() => go(index)); // only now can its panes scroll
  return panel;
}

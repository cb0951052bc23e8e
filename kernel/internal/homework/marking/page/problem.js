// One problem: its question beside one answer at a time.
/** @import {Shown, Student} from './types.js' */
import {EarlierComments} from './comments.js';
import {button, fill, make, part, soft} from './dom.js';
import {Field, noticesOf} from './field.js';
import {detailsOf, inOrder, nameOf, namesAreHidden} from './names.js';
import {ask, draftOf, set, store, valueOf} from './store.js';
import {StrayTyping} from './stray.js';

const question = part('question'), strip = part('strip'), answer = part('answer'), done = part('done'), form = part('form');
const points = new Field(part('points')), comment = new Field(part('comment'));
const earlier = new EarlierComments(points, comment), stray = new StrayTyping(earlier);

/** The problem's index, and the student's id or '' once all is marked. */
let problem = 0, current = '';
/** What the two panes hold or are waiting for. */
let questionKey = '', answerKey = '';
/** The digest of the answer on the screen. */
let seen = '';
let neededMarking = false;

export const problemView = {element: part('problem-view'), open, paint, onNext() {}};

const states = {
  unmarked: 'to mark', changed: 'changed since it was marked', conflict: 'two marks', refused: 'not saved',
  marked: 'marked', automatic: 'marked automatically', absent: 'no work',
};

/**
 * @param {Student} s
 * @param {number} index
 * @returns {keyof states}
 */
function stateOf(s, index) {
  const {mark, automatic} = s.items[index], draft = draftOf(mark);
  if (draft?.refusal) return 'refused';
  if (!draft && mark.conflict) return 'conflict';
  if (!draft && mark.changed) return 'changed';
  if (valueOf(mark).trim()) return 'marked';
  return s.absence ? 'absent' : automatic ? 'automatic' : 'unmarked';
}

/** @type {(s: Student, index: number) => boolean} */
const waits = (s, index) => !['marked', 'automatic', 'absent'].includes(stateOf(s, index));

/**
 * One student for each mark: a group's work is marked once.
 * @param {number} index
 */
function answersTo(index) {
  const owners = new Set();
  return inOrder().filter(s => !owners.has(s.items[index].mark.owner) && owners.add(s.items[index].mark.owner));
}

/** @param {number} index */
export const waitingIn = index => answersTo(index).filter(s => waits(s, index));

/** @type {Map<string, Promise<Shown>>} */
const fetched = new Map();

/** @param {Student} s */
const keyOfAnswer = s => JSON.stringify([s.id, problem, s.file, s.items[problem].mark.digest, s.items[problem].automatic, store.class.source]);

/** @param {Student} s */
function fetchAnswer(s) {
  const key = keyOfAnswer(s), reply = fetched.get(key) ?? ask('answer', {student: s.id, problem: store.class.problems[problem].name});
  fetched.set(key, reply);
  reply.catch(() => fetched.delete(key));
  if (fetched.size > 8) fetched.delete([...fetched.keys()][0]); // they may hold large pictures
  return reply;
}

/** Whom Enter leads to: the next who waits, or when looking over marked work simply the next. */
function following() {
  const all = answersTo(problem), at = all.findIndex(s => s.id === current);
  return neededMarking ? [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))].find(s => waits(s, problem)) : all[at + 1];
}

/** @param {Student | undefined} s */
function go(s) {
  points.finish();
  comment.finish();
  stray.forget();
  current = s?.id ?? '';
  neededMarking = Boolean(s && waits(s, problem));
  earlier.gather(problem, answersTo(problem));
  store.onChange();
  if (!s) return done.querySelector('button')?.focus();
  points.box.focus();
  points.box.select();
  strip.querySelector('[aria-current=true]')?.scrollIntoView({block: 'nearest'});
}

/**
 * @param {number} index
 * @param {Student} [s] by default the first who waits
 */
function open(index, s) {
  problem = index;
  go(s ?? waitingIn(index)[0] ?? answersTo(index)[0]);
}

/** @param {number} by */
function step(by) {
  const all = answersTo(problem), at = all.findIndex(s => s.id === current);
  go(at < 0 ? all.at(Math.min(by, 0)) : all[at + by] ?? all[at]);
}

function paintQuestion() {
  const {name, isTest} = store.class.problems[problem], key = questionKey = name + store.class.source;
  question.replaceChildren();
  ask('question', {problem: name}).then(({earlier, asked, solution}) => {
    if (key !== questionKey) return;
    question.append(
      earlier ? make('details', {}, make('summary', {}, 'Earlier in this problem'), make('div', {innerHTML: earlier})) : '',
      make('div', {innerHTML: asked}));
    if (solution) question.append(make('div', {className: 'label'}, isTest ? 'The test' : 'Your solution'), make('div', {innerHTML: solution}));
  }, () => questionKey = '');
}

/** @param {Student} s */
function paintAnswer(s) {
  const key = answerKey = keyOfAnswer(s);
  seen = s.items[problem].mark.digest ?? '';
  answer.replaceChildren(); // never one student's answer above another's mark
  fetchAnswer(s).then(({html, digest}) => {
    if (key !== answerKey) return;
    points.seen = seen = digest ?? '';
    answer.innerHTML = html; // the server has made it safe
    answer.scrollTop = 0;
    if (s.absence) answer.append(make('p', {className: 'soft'}, s.absence === 'missing' ? 'Nothing was handed in.' : 'This work is not graded: see its status under Class.'));
    const next = following();
    if (next) fetchAnswer(next);
  }, error => {
    if (key !== answerKey) return;
    answerKey = '';
    answer.replaceChildren(make('p', {className: 'bad'}, error.message));
  });
}

/** @param {Student[]} all */
function paintStrip(all) {
  if (strip.children.length !== all.length) {
    strip.replaceChildren(...all.map((_, i) => make('button', {tabIndex: -1, onclick: () => go(answersTo(problem)[i])})));
  }
  all.forEach((s, i) => {
    const state = stateOf(s, problem), isShort = Number(s.items[problem].automatic) < store.class.problems[problem].points;
    Object.assign(strip.children[i], {className: state === 'automatic' && isShort ? 'automatic short' : state, title: `${nameOf(s)}: ${states[state]}`, ariaCurrent: String(s.id === current)});
  });
}

function paint() {
  const all = answersTo(problem), s = store.students.get(current), {name, points: most} = store.class.problems[problem];
  if (questionKey !== name + store.class.source) paintQuestion();
  paintStrip(all);
  answer.hidden = form.hidden = !s;
  done.hidden = Boolean(s);
  if (!s) {
    const left = waitingIn(problem).length;
    fill(part('who'));
    return fill(done, make('p', {}, left ? `${left} left to mark in ${name}.` : `Every answer to ${name} has its points.`),
      left ? button('Mark the rest', () => open(problem)) : button('Go on', problemView.onNext));
  }
  const {mark, automatic, comment: remark} = s.items[problem];
  if (answerKey !== keyOfAnswer(s)) paintAnswer(s);
  const isShared = mark.owner !== s.id && !namesAreHidden();
  fill(part('who'), make('b', {}, isShared ? mark.owner : nameOf(s)),
    soft(isShared ? inOrder().filter(other => other.items[problem].mark.owner === mark.owner).map(nameOf).join(', ') : detailsOf(s)),
    soft(s.isLate ? 'late' : ''), soft(`${all.findIndex(other => other.items[problem].mark.owner === mark.owner) + 1} of ${all.length}`));
  answer.classList.toggle('changed', stateOf(s, problem) === 'changed');
  points.show(mark, seen);
  comment.show(remark);
  points.box.placeholder = automatic;
  part('most').textContent = `of ${most}`;
  const notices = [...noticesOf(mark, 'This work has changed since it was marked. Give new points, or press Enter to', refocus, seen), ...noticesOf(remark, '', refocus)];
  // The same words may stand for another student's mark, so these buttons are always made anew.
  part('notice').replaceChildren(...stray.notices(), ...notices);
  earlier.paint();
}

function refocus() {
  points.finish();
  points.box.focus();
}

/** Keeps a slip of the finger in sight, without waiting for the server to refuse it. */
function arePointsPossible() {
  const text = points.box.value.trim(), number = Number(text.replace(',', '.'));
  return !draftOf(points.mark) || number >= 0 && number <= store.class.problems[problem].points;
}

function enter() {
  const s = store.students.get(current);
  if (!s) return;
  if (!arePointsPossible()) {
    refocus();
    return points.box.select();
  }
  if (stateOf(s, problem) === 'changed' && answer.hasChildNodes()) set(points.mark, points.mark.value, seen);
  go(following());
}

document.addEventListener('keydown', event => {
  const {key, target} = event, inComment = target === comment.box;
  if (problemView.element.hidden || event.isComposing || event.ctrlKey || event.metaKey || event.altKey ||
    target instanceof HTMLSelectElement || key === 'Enter' && target instanceof Element && target.matches('button, a, summary')) return;
  // A key's place gives the letter where the keyboard's own are not Latin.
  const letter = /^[a-z]$/i.test(key) ? key : /^\p{L}$/u.test(key) && /^Key(.)$/.exec(event.code)?.[1];
  const offered = earlier.offered();
  if (!inComment && current && stray.take(key, (letter || '').toLowerCase())) return event.preventDefault();
  if (key === 'Enter' && !event.shiftKey) {
    if (!event.repeat) enter();
  } else if (key === 'PageDown' || key === 'PageUp') {
    const pane = target === question ? question : answer;
    pane.scrollBy(0, pane.clientHeight * (key === 'PageUp' ? -0.8 : 0.8));
  } else if (key === 'Escape' && current) refocus();
  else if (key === 'Tab' && !event.shiftKey && inComment && offered !== earlier.all && offered.length) earlier.toggle(offered[0]);
  else if (inComment) return;
  else if (key === 'ArrowDown' || key === 'ArrowUp') step(key === 'ArrowUp' ? -1 : 1);
  else {
    if (/^[\d.,]$/.test(key) && target !== points.box && current) {
      points.box.focus();
      points.box.select();
    }
    return;
  }
  event.preventDefault();
});
comment.box.addEventListener('blur', () => earlier.paint());

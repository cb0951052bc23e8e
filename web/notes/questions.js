// Makes a form of each question that has a number or a choice as its answer.
import {all, make, say} from './dom.js';
import {findNumber} from './number.js';
import {judge, remark} from './ticks.js';

const doubts = {
  unreadable: () => say('Type one number, such as 12, 3/8, 0.375 or 37.5%.'),
  comma: () => say('That comma could mean two things. Write 1024 or 1.024.'),
  digits: () => say('Be more exact: give a fraction, or more digits, correctly rounded.'),
  unchosen: () => say('Choose an answer first.'),
};

/** Returns what the key says of an answer. @param {HTMLElement | undefined} item */
function explanationIn(item) {
  const copy = make('div', {}, ...item?.cloneNode(true).childNodes ?? []);
  copy.querySelector('.answer')?.remove();
  for (const named of all('[id]', copy)) named.removeAttribute('id');
  return copy.childNodes;
}

/** @param {HTMLElement} question @param {number} index */
function ask(question, index) {
  const [exercise] = all('.exercise', question), choices = all('[data-choice]', exercise);
  const key = all('[data-answer]', question), answers = key.map(item => item.dataset.answer ?? '');
  const right = key.findIndex(item => 'right' in item.dataset);
  const verdict = make('div', {className: 'verdict', role: 'status'}), name = all('.head', exercise)[0].textContent;
  const field = make('input', {
    ariaLabel: `${name} ${say('Your answer')}`, placeholder: say('Your answer'),
    autocomplete: 'off', autocapitalize: 'off', spellcheck: false, enterKeyHint: 'done',
  });
  const radios = choices.map(choice => {
    const radio = make('input', {type: 'radio', name: `question${index}`, value: choice.dataset.choice});
    choice.append(make('label', {}, radio, make('span', {}, ...choice.childNodes)));
    return radio;
  });
  const form = make('form', {ariaLabel: name}, ...exercise.childNodes,
    make('div', {className: 'reply'}, ...choices.length ? [] : [field],
      make('button', {}, say('Check')), make('span', {className: 'tick'})),
    verdict);
  exercise.append(form);

  const find = () => {
    const language = question.closest('[lang]')?.getAttribute('lang') ?? 'en';
    if (!choices.length) return findNumber(field.value, answers, right, 0.5.toLocaleString(language).includes(','));
    const chosen = radios.find(radio => radio.checked);
    return chosen ? answers.indexOf(chosen.value) : 'unchosen';
  };
  form.onsubmit = event => {
    event.preventDefault();
    const found = find();
    if (typeof found === 'string') remark(verdict, doubts[found]());
    else judge(question, verdict, found === right, ...explanationIn(key[found]));
  };
  form.oninput = () => remark(verdict); // it was about another answer
  // Keys must not turn a slide, but for a clicker's.
  form.onkeydown = event => {
    if (!event.key.startsWith('Page')) event.stopPropagation();
    else if (event.target instanceof HTMLElement) event.target.blur();
  };
}

export function startQuestions() { all('.question[data-tick]').forEach(ask); }

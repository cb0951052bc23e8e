/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} style @param {import('./shape.js').Box} box */
export const rect = (style, {x, y, w, h}) => svg('rect', {class: style, x, y, width: w, height: h});

/** @param {string} style @param {number} x @param {number} y @param {...(Node | string)} words */
export const text = (style, x, y, ...words) => svg('text', {class: style, x, y}, ...words);

/** @param {string} style @param {string} words */
export const span = (style, words) => svg('tspan', {class: style}, words);

/** @param {string} style @param {string} d */
export const path = (style, d) => svg('path', {class: style, d});

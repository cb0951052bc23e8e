// Lets the keyboard reach code, tables and formulas that are too wide for the window. Safari does not by itself.
import {all} from './dom.js';

export async function reachScrollers() {
  const observer = new ResizeObserver(entries => {
    for (const {target} of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute('tabindex', '0');
      else target.removeAttribute('tabindex');
    }
  });
  await document.fonts.ready;
  for (const box of all('pre, .wide, .katex-display, .rich.prose')) observer.observe(box);
}

// The theme's colours, for a canvas, which knows nothing of variables or light-dark().
import { element } from './dom.js';

const colours = new Map();
addEventListener('themechange', () => colours.clear());
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => dispatchEvent(new Event('themechange')));

export function colour(variable) {
  if (!colours.has(variable)) {
    const probe = document.body.appendChild(element('span'));
    probe.style.color = `var(${variable})`;
    colours.set(variable, getComputedStyle(probe).color);
    probe.remove();
  }
  return colours.get(variable);
}

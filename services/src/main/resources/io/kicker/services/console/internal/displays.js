// The ways in which a card shows each kind of value. A display has an element, show(reading), and perhaps dispose().
import { element, headings, setText } from './dom.js';
import * as format from './format.js';
import { makeImage } from './image.js';
import { Plot } from './plot.js';
import { makeTrend } from './trend.js';

function makeWaveform() {
  const plot = new Plot({ trend: false });
  return {
    element: plot.element,
    show({ x, y }) {
      // The first reading may have been meant for a row of the list, and have no points.
      if (y) plot.show({ x: x ?? [...y.keys()], y });
    },
    dispose: () => plot.dispose(),
  };
}

function makeCell(value) {
  const cell = element('td', format.number(value));
  cell.title = format.exact(value);
  return cell;
}

function makeTable() {
  const table = element('table.fitted');
  const cut = element('p.legend');
  return {
    element: element('div', element('div.scroll', table), cut),
    show({ labels, rows, length, width }) {
      const row = (cells) => element('tr', ...cells.map(makeCell));
      table.replaceChildren(
        element('thead', headings(labels.map((label) => [label]))),
        element('tbody', ...rows.map(row)),
      );
      const parts = [
        [rows.length, length, 'rows'],
        [labels.length, width, 'columns'],
      ];
      const shown = parts.filter(([some, all]) => some < all).map(([some, all, what]) => `${some} of ${all} ${what}`);
      setText(cut, shown.length > 0 ? `The first ${shown.join(' and ')}` : '');
    },
  };
}

function outline(value, indent) {
  if (typeof value !== 'object') return ` ${value}`;
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return ` [${value.join(', ')}]`;
  return Object.entries(value)
    .map(([name, item]) => `\n${indent}${name}:${outline(item, `${indent}  `)}`)
    .join('');
}

function makeOutline() {
  const text = element('pre');
  return { element: element('div.scroll', text), show: ({ value }) => setText(text, outline(value, '').trim()) };
}

function makeList() {
  const text = element('pre');
  return {
    element: element('div.scroll', text),
    show: ({ value, length }) => setText(text, [...value, ...(length > value.length ? ['…'] : [])].join('\n')),
  };
}

export const DISPLAYS = {
  number: makeTrend,
  integer: makeTrend,
  enum: makeTrend,
  array: makeWaveform,
  image: makeImage,
  list: makeList,
  table: makeTable,
  structure: makeOutline,
};

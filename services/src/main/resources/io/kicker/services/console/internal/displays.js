// The ways in which a card shows each kind of value. A display has an element, show(reading), and perhaps dispose().
import { element, headings, setText } from './dom.js';
import * as format from './format.js';
import { Plot } from './plot.js';
import { makeTrend } from './trend.js';

function makeWaveform() {
  const plot = new Plot({ trend: false });
  return {
    element: plot.element,
    show({ x, y, limits }) {
      // The first reading may have been meant for a row of the list, and have no points.
      if (y) plot.show(x ?? y.map((_, index) => index), y, limits);
    },
    dispose: () => plot.dispose(),
  };
}

function makeTable() {
  const table = element('table');
  return {
    element: element('div.scroll', table),
    show({ value: { labels, value } }) {
      const columns = Object.values(value ?? {}).filter(Array.isArray);
      const length = Math.max(0, ...columns.map((column) => column.length));
      const row = (_, index) => element('tr', ...columns.map((cells) => element('td', format.number(cells[index] ?? ''))));
      table.replaceChildren(
        element('thead', headings(Array.isArray(labels) ? labels.map((label) => [label]) : [])),
        element('tbody', ...Array.from({ length }, row)));
    },
  };
}

function outline(value, indent) {
  if (typeof value !== 'object') return ` ${value}`;
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return ` [${value.join(', ')}]`;
  return Object.entries(value).map(([name, item]) => `\n${indent}${name}:${outline(item, `${indent}  `)}`).join('');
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
  list: makeList,
  table: makeTable,
  structure: makeOutline,
};

// The card of one PV: its value, alarm and time, a plot or table, and its fields.
import { toggleCard } from './address.js';
import { DISPLAYS } from './displays.js';
import { Parts, byId, closeButton, element, setText } from './dom.js';
import { makeFields } from './fields.js';
import * as format from './format.js';
import { watch } from './live.js';
import { Readout } from './readout.js';

const HEADLINES = {
  array: (reading) => format.plural(reading.length, 'element'),
  list: (reading) => format.plural(reading.length, 'element'),
  table: (reading) => reading.id,
  structure: (reading) => reading.id || 'structure',
};

const REMARKS = {
  unavailable: 'This IOC has no such PV that you may read.',
  service: 'It has no value, and only answers calls.',
};

export function makeCard(name) {
  const readout = new Readout();
  const about = element('p.quiet');
  const stamp = element('span.quiet');
  const holder = element('div');
  const displays = new Parts(holder);
  const fields = makeFields(name);
  let kind;

  function show(reading) {
    readout.show(reading, HEADLINES[reading.kind]?.(reading));
    setText(about, REMARKS[reading.kind] ?? [reading.description, reading.type].filter(Boolean).join(' · '));
    setText(stamp, reading.time ? format.time(reading.time) : '');
    // A trend outlives an absence, and shows it as a gap.
    const keepsTrend = reading.kind === 'unavailable' && DISPLAYS[kind] === DISPLAYS.number;
    if (!keepsTrend) kind = reading.kind;
    displays.show(kind in DISPLAYS ? [kind] : [], () => DISPLAYS[kind]()).get(kind)?.show(reading);
  }

  function close() {
    toggleCard(name);
    byId('search').focus({ preventScroll: true });
  }

  const stopWatching = watch(name, show, { detail: true });
  return {
    element: element('section.card.panel',
      element('div.heading', element('h2', name), stamp, closeButton(name, close)),
      about,
      element('p', readout.value, readout.units, readout.alarm),
      holder,
      fields.element),
    dispose() {
      stopWatching();
      displays.show([]);
      fields.dispose();
    },
  };
}

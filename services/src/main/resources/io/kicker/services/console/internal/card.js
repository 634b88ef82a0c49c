// The card of one PV: its value, alarm and time, a plot, table or image, its explanation, and its fields.
import * as address from './address.js';
import { DISPLAYS } from './displays.js';
import { byId, closeButton, element, Parts, setText } from './dom.js';
import { makeExplanation } from './explanation.js';
import { makeFields } from './fields.js';
import * as format from './format.js';
import { watch } from './live.js';
import { Readout } from './readout.js';

const HEADLINES = {
  array: (reading) => format.plural(reading.length, 'element'),
  list: (reading) => format.plural(reading.length, 'element'),
  table: (reading) => format.plural(reading.length, 'row'),
  structure: (reading) => reading.id || 'structure',
};

const REMARKS = {
  unavailable: 'This IOC has no such PV that you may read.',
  service: 'It has no value, and only answers calls.',
};

export function makeCard(name) {
  const readout = new Readout();
  const about = element('span');
  const stamp = element('span.stamp');
  const holder = element('div');
  const displays = new Parts(holder);
  const fields = makeFields(name);
  const explanation = makeExplanation(name);
  let kind;

  function show(reading) {
    readout.show(reading, HEADLINES[reading.kind]?.(reading));
    setText(about, REMARKS[reading.kind] ?? [reading.description, reading.type].filter(Boolean).join(' · '));
    setText(stamp, reading.time ? format.time(reading.time) : '');
    explanation.show(reading);
    // A trend outlives an absence, and shows it as a gap.
    const keepsTrend = reading.kind === 'unavailable' && DISPLAYS[kind] === DISPLAYS.number;
    if (!keepsTrend) kind = reading.kind;
    displays
      .show(kind in DISPLAYS ? [kind] : [], () => DISPLAYS[kind](name))
      .get(kind)
      ?.show(reading);
  }

  function close() {
    address.go({ pvs: address.current().pvs.filter((other) => other !== name) });
    byId('search').focus({ preventScroll: true });
  }

  const stopWatching = watch(name, show, { detail: true });
  return {
    element: element(
      'section.card.panel',
      element('div.heading', element('h2', name), closeButton(name, close)),
      element('p.about.quiet', about, stamp),
      element('p', readout.value, readout.units, readout.alarm),
      explanation.causes,
      holder,
      explanation.processing,
      fields.element,
    ),
    dispose() {
      stopWatching();
      displays.show([]);
      explanation.dispose();
      fields.dispose();
    },
  };
}

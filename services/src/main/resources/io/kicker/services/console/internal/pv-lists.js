// The lists whose rows are live PVs: the IOC's records, the finder's items, and the alarms.
import * as address from './address.js';
import { element, setText } from './dom.js';
import { watch } from './live.js';
import { opener } from './opener.js';
import { Readout } from './readout.js';

const columns = (last) => [['Name', '.wide'], ['Value', '.medium.number'], ['Alarm', '.narrow'], [last]];

/** What an IOC says of each of its records matters less than what people have said. */
const ROUTINE = ['hostName', 'iocName', 'pvStatus', 'recordDesc', 'recordType', 'time'];

const peoplesFirst = (properties) =>
  properties.toSorted(([one], [other]) => ROUTINE.includes(one) - ROUTINE.includes(other));

/** A row has room for few properties, so it starts with those that the query sorts by or compares. */
function describe(properties, tags) {
  const terms = address.current().q.toLowerCase().split(/\s+/);
  const telling = terms.flatMap((term) => (/^~sort=|[<>]/.test(term) ? term.split(/\W+/) : []));
  const isTelling = ([name]) => telling.includes(name.toLowerCase());
  const ordered = peoplesFirst(properties).toSorted((one, other) => isTelling(other) - isTelling(one));
  return [...tags, ...ordered.map((pair) => pair.join('='))].join(', ');
}

function makeRow(name) {
  const button = opener('pv', name, 'button.name', name);
  const readout = new Readout();
  const about = element('span');
  let listed;
  function showAbout(text) {
    setText(about, text);
    about.title = text;
  }
  return {
    element: element(
      'tr',
      element('td', button),
      element('td.number', readout.value, readout.units),
      element('td', readout.alarm),
      element('td.quiet', about),
    ),
    dispose: watch(name, (reading) => {
      readout.show(reading);
      showAbout(listed ?? reading.description ?? '');
    }),
    update({ properties, tags }) {
      listed = properties && describe(properties, tags);
      about.classList.toggle('properties', Boolean(listed));
      if (listed) showAbout(listed);
    },
  };
}

/** The hints take their examples from the list, so that they match something in any IOC. */
function recordsHint([first] = []) {
  const example = first ? ` such as ${first.name.slice(0, Math.ceil(first.name.length / 2))}*` : '';
  return `Words in a name or description, a pattern${example}, or any PV’s exact name`;
}

function finderHint(items = []) {
  const plain = items
    .flatMap((item) => item.properties)
    .filter((pair) => pair.every((text) => /^\w{1,20}$/.test(text)));
  const example = peoplesFirst(plain)[0]?.join('=');
  return `A query${example ? ` such as ${example}` : ''}, with NAME*, PROPERTY<NUMBER, ~tag=TAG or ~sort=PROPERTY`;
}

const common = { keyOf: (row) => row.name, makeRow, isOpen: (name, state) => state.pvs.includes(name) };

export const records = {
  ...common,
  columns: columns('Description'),
  hint: recordsHint,
  empty: () => 'This IOC has no PV that you may read.',
  unmatched: 'No PV matches.',
};

export const finder = {
  ...common,
  columns: columns('Tags and properties'),
  hint: finderHint,
  empty: () => 'The finder has no item that you may read.',
  unmatched: 'No item matches.',
};

export const alarms = {
  ...common,
  columns: columns('Description'),
  hint: () => 'Words in a name or description, or a pattern',
  empty: ({ guarded }) => (guarded ? 'No record that you may read is in alarm.' : 'No record is in alarm.'),
  unmatched: 'No alarm matches.',
  every: 2000,
};

// The lists whose rows are live PVs: the IOC's records, the finder's items, and the alarms.
import { toggleCard } from './address.js';
import { element, setText } from './dom.js';
import { watch } from './live.js';
import { Readout } from './readout.js';

const columns = (last) => [['Name', '.wide'], ['Value', '.medium.number'], ['Alarm', '.narrow'], [last]];

/** What an IOC says of each of its records matters less than what people have said. */
const ROUTINE = ['hostName', 'iocName', 'pvStatus', 'recordDesc', 'recordType', 'time'];

function describe(properties, tags) {
  const ordered = properties.toSorted(([one], [other]) => ROUTINE.includes(one) - ROUTINE.includes(other));
  return [...tags, ...ordered.map((pair) => pair.join('='))].join(', ');
}

function makeRow(name) {
  const button = element('button.name', name);
  button.title = name;
  button.onclick = () => toggleCard(name);
  const readout = new Readout();
  const about = element('span');
  let listed;
  const showAbout = (text) => setText(about, (about.title = text));
  return {
    element: element('tr', element('td', button), element('td.number', readout.value, readout.units),
      element('td', readout.alarm), element('td.quiet', about)),
    dispose: watch(name, (reading) => {
      readout.show(reading);
      showAbout(listed ?? reading.description ?? '');
    }),
    update({ properties, tags }) {
      listed = properties && describe(properties, tags);
      about.classList.toggle('properties', Boolean(listed));
      if (listed) showAbout(listed);
    },
    mark(state) {
      button.ariaPressed = state.pvs.includes(name);
    },
  };
}

const common = { keyOf: (row) => row.name, makeRow };

export const records = {
  ...common,
  columns: columns('Description'),
  hint: 'Words in a name or description, a pattern such as *:BPM?:X, or any PV’s exact name',
  empty: 'No PV matches.',
};

export const finder = {
  ...common,
  columns: columns('Tags and properties'),
  hint: 'A query, such as SR:C01* elemType=BPM ~tag=golden ~sort=sEnd',
  empty: 'No item matches.',
};

export const alarms = {
  ...common,
  columns: columns('Description'),
  hint: 'Words in a name or description, or a pattern',
  empty: 'No record is in alarm.',
  every: 2000,
};

// The list of ports, and the card that shows what one of them last sent and received.
import * as address from './address.js';
import { keepAsking } from './api.js';
import { closeButton, element, headings, setText, setTexts } from './dom.js';
import * as format from './format.js';
import { opener } from './opener.js';

const EVERY_MS = 2000;

/** A port that is down is shown in the colour of the alarm that its records get. */
const SEVERITIES = { connecting: 'MINOR', disconnected: 'INVALID', disabled: 'INVALID' };

function makeRow(name) {
  const state = element('span.value');
  const problem = element('div.quiet.wrapped');
  const where = element('td.wrapped');
  const counts = Array.from({ length: 3 }, () => element('td.number'));
  return {
    element: element(
      'tr',
      element('td', opener('port', name, 'button.name', name)),
      where,
      element('td', state, problem),
      ...counts,
    ),
    update(port) {
      setTexts([where, state, problem], [port.address, port.state, port.problem]);
      setTexts(counts, [port.waiting, port.transactions, port.timeouts].map(format.count));
      state.dataset.severity = SEVERITIES[port.state] ?? '';
    },
  };
}

export const ports = {
  keyOf: (port) => port.name,
  makeRow,
  isOpen: (name, state) => state.port === name,
  columns: [['Port'], ['Address'], ['State'], ...['Waiting', 'Turns', 'Time-outs'].map((text) => [text, '.count'])],
  hint: () => 'Part of a name, an address or a state',
  empty: () => 'This IOC has no port to an instrument.',
  unmatched: 'No port matches.',
  every: EVERY_MS,
};

function exchangeRow({ time, kind, user, text }) {
  const cells = [user, kind, text].map((content) => element('td.wrapped', content));
  return element('tr', element('td', format.time(time).slice(11)), ...cells);
}

export function makePortCard(name) {
  const about = element('p.quiet');
  const body = element('tbody');
  let shown = '';

  function answered({ rows, hidden }) {
    setText(about, hidden ? 'Exchanges are shown only on the IOC’s own host.' : 'The last exchanges, newest first.');
    // Rows that have not changed stay, and with them the reader's selection.
    const latest = JSON.stringify(rows);
    if (latest !== shown) body.replaceChildren(...rows.map(exchangeRow));
    shown = latest;
  }

  return {
    element: element(
      'section.card.panel',
      element(
        'div.heading',
        element('h2', name),
        closeButton('the port', () => address.go({ port: '' })),
      ),
      about,
      element(
        'div.scroll',
        element(
          'table',
          element('thead', headings([['Time', '.time'], ['Record', '.medium'], ['', '.narrow'], ['Bytes']])),
          body,
        ),
      ),
    ),
    dispose: keepAsking('exchanges', { q: name }, { answered, shownIn: [body], every: EVERY_MS }),
  };
}

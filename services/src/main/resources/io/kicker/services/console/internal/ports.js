// The list of ports, and the card that shows what one of them last sent and received.
import * as address from './address.js';
import { keepAsking } from './api.js';
import { closeButton, element, headings, setText } from './dom.js';
import * as format from './format.js';

const EVERY_MS = 2000;

function makeRow(name) {
  const button = element('button.name', name);
  button.onclick = () => address.go({ port: address.current().port === name ? '' : name });
  const cells = ['td', 'td', 'td.number', 'td.number', 'td.number'].map((cell) => element(cell));
  return {
    element: element('tr', element('td', button), ...cells),
    update(port) {
      const state = port.problem ? `${port.state}: ${port.problem}` : port.state;
      [port.address, state, ...[port.waiting, port.transactions, port.timeouts].map(format.count)]
        .forEach((text, column) => setText(cells[column], text));
      cells[1].title = state;
    },
    mark(state) {
      button.ariaPressed = state.port === name;
    },
  };
}

export const ports = {
  keyOf: (port) => port.name,
  makeRow,
  columns: [['Port'], ['Address'], ['State'], ...['Waiting', 'Turns', 'Time-outs'].map((text) => [text, '.count'])],
  hint: 'Part of a name, an address or a state',
  empty: 'No port to an instrument.',
  every: EVERY_MS,
};

function exchangeRow({ time, kind, user, text }) {
  return element('tr', ...[format.time(time).slice(11), user, kind, text].map((content) => {
    const cell = element('td', content);
    cell.title = content;
    return cell;
  }));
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
    element: element('section.card.panel',
      element('div.heading', element('h2', name), closeButton('the port', () => address.go({ port: '' }))),
      about,
      element('div.scroll', element('table',
        element('thead', headings([['Time', '.medium'], ['Record', '.medium'], ['', '.narrow'], ['Bytes']])), body))),
    dispose: keepAsking('exchanges', { q: name }, { answered, every: EVERY_MS }),
  };
}

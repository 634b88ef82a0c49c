// The list of clients, and the card that shows what one of them asks for.
import * as address from './address.js';
import { keepAsking } from './api.js';
import { Parts, closeButton, element, headings, setText } from './dom.js';
import * as format from './format.js';

const EVERY_MS = 2000;
const RATES = ['reads', 'writes', 'updates', 'squashed', 'bytes'];

function makeRow(key) {
  const button = element('button.name');
  button.onclick = () => address.go({ client: address.current().client === key ? '' : key });
  const cells = ['td', 'td.user', ...Array(1 + RATES.length).fill('td.number')].map((cell) => element(cell));
  let before;
  return {
    element: element('tr', element('td', button), ...cells),
    update(client, { uptime }) {
      const rates = RATES.map((count) => before && (client[count] - before[count]) / (uptime - before.uptime));
      before = { ...client, uptime };
      setText(button, client.address);
      button.title = `${client.address}, since ${format.time(client.since)}`;
      [client.protocol, client.user, format.count(client.channels), ...rates.map(format.rate)]
        .forEach((text, column) => setText(cells[column], text));
      cells[1].title = client.user;
      RATES.forEach((count, column) => (cells[3 + column].title = `${client[count]} in all`));
    },
    mark(state) {
      button.ariaPressed = state.client === key;
    },
  };
}

export const clients = {
  keyOf: (client) => client.id,
  makeRow,
  columns: [['Client'], ['Via'], ['User'],
    ...['Channels', 'Reads/s', 'Writes/s', 'Updates/s', 'Squashed/s', 'Bytes/s'].map((text) => [text, '.count'])],
  hint: 'Part of an address or a user’s name, CA or PVA',
  empty: 'No client is connected.',
  every: EVERY_MS,
};

function makeChannelRow(name) {
  const button = element('button.name', name);
  button.title = name;
  button.onclick = () => address.toggleCard(name);
  const cells = Array.from({ length: 4 }, () => element('td.number'));
  return {
    element: element('tr', element('td', button), ...cells),
    update(use) {
      [use.subscriptions, use.reads, use.writes, use.updates]
        .forEach((amount, column) => setText(cells[column], format.count(amount)));
    },
  };
}

export function makeClientCard(key) {
  const title = element('h2', 'Client');
  const about = element('p.quiet');
  const body = element('tbody');
  const rows = new Parts(body);
  const columns = [['Busiest channels'],
    ...['Monitors', 'Reads', 'Writes', 'Updates'].map((text) => [text, '.count'])];

  function answered({ client, rows: uses }) {
    if (client) setText(title, client.address);
    setText(about, client
      ? `${client.user || 'Anonymous'} over ${client.protocol}, since ${format.time(client.since).slice(0, 19)} · `
        + `${format.plural(client.channels, 'channel')}, ${format.plural(client.subscriptions, 'monitor')}`
      : 'This client has gone.');
    // A client may open one name many times.
    const keys = uses.map((use, place) => `${place} ${use.name}`);
    const shown = rows.show(keys, (placed) => makeChannelRow(placed.replace(/^\d+ /, '')));
    uses.forEach((use, place) => shown.get(keys[place]).update(use));
  }

  return {
    element: element('section.card.panel',
      element('div.heading', title, closeButton('the client', () => address.go({ client: '' }))),
      about,
      element('div.scroll', element('table', element('thead', headings(columns)), body))),
    dispose: keepAsking('channels', { q: key }, { answered, every: EVERY_MS }),
  };
}

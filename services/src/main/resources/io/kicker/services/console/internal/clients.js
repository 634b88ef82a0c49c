// The list of clients, and the card that shows what one of them asks for.
import * as address from './address.js';
import { keepAsking } from './api.js';
import { closeButton, element, headings, Parts, setText, setTexts } from './dom.js';
import * as format from './format.js';
import { opener } from './opener.js';

const EVERY_MS = 2000;
const RATES = ['reads', 'writes', 'updates', 'squashed', 'bytes'];

function makeRow(key) {
  const button = opener('client', key, 'button.name');
  const cells = ['td', 'td.user', ...Array(1 + RATES.length).fill('td.number')].map((cell) => element(cell));
  let before;
  return {
    element: element('tr', element('td', button), ...cells),
    update(client, { uptime }) {
      const rates = RATES.map((count) => before && (client[count] - before[count]) / (uptime - before.uptime));
      before = { ...client, uptime };
      setText(button, client.address);
      button.title = `${client.address}, since ${format.time(client.since)}`;
      setTexts(cells, [client.protocol, client.user, format.count(client.channels), ...rates.map(format.rate)]);
      cells[1].title = client.user;
      for (const [column, count] of RATES.entries()) cells[3 + column].title = `${client[count]} in all`;
    },
  };
}

export const clients = {
  keyOf: (client) => client.id,
  makeRow,
  isOpen: (key, state) => state.client === key,
  columns: [
    ['Client'],
    ['Via'],
    ['User'],
    ...['Channels', 'Reads/s', 'Writes/s', 'Updates/s', 'Squashed/s', 'Bytes/s'].map((text) => [text, '.count']),
  ],
  hint: () => 'Part of an address or a user’s name, CA or PVA',
  empty: () => 'No client is connected.',
  unmatched: 'No client matches.',
  every: EVERY_MS,
};

function makeChannelRow(name) {
  const button = opener('pv', name, 'button.name', name);
  const cells = Array.from({ length: 4 }, () => element('td.number'));
  return {
    element: element('tr', element('td', button), ...cells),
    update(use) {
      setTexts(cells, [use.subscriptions, use.reads, use.writes, use.updates].map(format.count));
    },
  };
}

export function makeClientCard(key) {
  const title = element('h2', 'Client');
  const about = element('p.quiet');
  const body = element('tbody');
  const rows = new Parts(body);
  const columns = [['Busiest channels'], ...['Monitors', 'Reads', 'Writes', 'Updates'].map((text) => [text, '.count'])];

  function answered({ client, rows: uses }) {
    if (client) setText(title, client.address);
    setText(
      about,
      client
        ? `${client.user || 'Anonymous'} over ${client.protocol}, since ${format.time(client.since).slice(0, 19)} · ` +
            `${format.plural(client.channels, 'channel')}, ${format.plural(client.subscriptions, 'monitor')}`
        : 'This client has gone.',
    );
    // A client may open one name many times.
    const keys = uses.map((use, place) => `${place} ${use.name}`);
    const shown = rows.show(keys, (placed) => makeChannelRow(placed.replace(/^\d+ /, '')));
    for (const [place, use] of uses.entries()) shown.get(keys[place]).update(use);
  }

  return {
    element: element(
      'section.card.panel',
      element(
        'div.heading',
        title,
        closeButton('the client', () => address.go({ client: '' })),
      ),
      about,
      element('div.scroll', element('table', element('thead', headings(columns)), body)),
    ),
    dispose: keepAsking('channels', { q: key }, { answered, shownIn: [about, body], every: EVERY_MS }),
  };
}

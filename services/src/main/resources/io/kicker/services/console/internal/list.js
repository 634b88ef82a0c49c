// The search box, the table and its pages. Each view says what its columns and rows are.
import * as address from './address.js';
import { keepAsking } from './api.js';
import { clients } from './clients.js';
import { Parts, byId, headings, setText } from './dom.js';
import { onConnection } from './live.js';
import { ports } from './ports.js';
import { alarms, finder, records } from './pv-lists.js';

const VIEWS = { records, finder, alarms, clients, ports };
const TYPING_MS = 200;

const search = byId('search');
const table = byId('table');
const parts = new Parts(table.tBodies[0]);
let rows = new Map();
let shown = {};
let stopAsking = () => {};
let typing;

export function startList() {
  address.follow((state) => {
    if (['view', 'q', 'from'].some((key) => state[key] !== shown[key])) load(state);
    rows.forEach((row) => row.mark(state));
  });
  search.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => address.go({ q: search.value, from: 0 }, { replace: true }), TYPING_MS);
  };
  // An IOC that has restarted may have other records.
  let lost = false;
  onConnection((connected) => {
    if (connected && lost) ask(address.current());
    lost = !connected;
  });
}

function load(state) {
  const view = VIEWS[state.view];
  if (state.view !== shown.view) {
    rows = parts.show([]);
    table.tHead.replaceChildren(headings(view.columns));
    search.placeholder = view.hint;
    showNote('');
  }
  shown = state;
  clearTimeout(typing);
  if (search.value !== state.q) search.value = state.q;
  byId('scroller').scrollTop = 0;
  ask(state);
}

function ask({ view, q, from }) {
  stopAsking();
  stopAsking = keepAsking(view, { q, from }, {
    answered: (answer) => showPage(VIEWS[view], answer),
    failed(reason, refused) {
      if (refused) showPage(VIEWS[view], { rows: [], more: false });
      if (rows.size === 0) showNote(reason, true);
    },
    every: VIEWS[view].every,
  });
}

function showPage(view, answer) {
  const state = address.current();
  rows = parts.show(answer.rows.map(view.keyOf), view.makeRow);
  answer.rows.forEach((row) => rows.get(view.keyOf(row)).update(row, answer));
  rows.forEach((row) => row.mark(state));
  showNote(rows.size === 0 ? view.empty : '');
  const last = state.from + rows.size;
  setText(byId('range'), rows.size === 0 ? '' : `${state.from + 1} to ${last}${answer.more ? '' : ` of ${last}`}`);
  offer('previous', state.from > 0, Math.max(0, state.from - (answer.pageRows ?? state.from)));
  offer('next', answer.more, state.from + answer.pageRows);
}

function offer(id, possible, from) {
  byId(id).disabled = !possible;
  byId(id).onclick = () => address.go({ from });
}

function showNote(text, failed = false) {
  setText(byId('note'), text);
  byId('note').classList.toggle('failed', failed);
}

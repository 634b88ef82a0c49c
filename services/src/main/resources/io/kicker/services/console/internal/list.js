// The search box, the table and its pages. Each view says what its columns and rows are.
import * as address from './address.js';
import { keepAsking, NO_ANSWER } from './api.js';
import { clients } from './clients.js';
import { byId, headings, Parts, setText } from './dom.js';
import { onConnection } from './live.js';
import { ports } from './ports.js';
import { alarms, finder, records } from './pv-lists.js';

const VIEWS = { records, finder, alarms, clients, ports };
const TYPING_MS = 200;

const search = byId('search');
const table = byId('table');
const parts = new Parts(table.tBodies[0]);
let rows = new Map();
let asked = {};
let stopAsking = () => {};
let typing;
let offline = false;

/** Whether the rows are the answer to what was last asked, and what is to be done once they are. */
let current = false;
let waiting = [];

export function startList() {
  address.follow((state) => {
    if (['view', 'q', 'from'].some((key) => state[key] !== asked[key])) load(state);
    markOpened();
  });
  search.oninput = () => {
    waiting = [];
    clearTimeout(typing);
    typing = setTimeout(searchNow, TYPING_MS);
  };
  onConnection(({ connected }) => {
    // An IOC that has restarted may have other records.
    if (connected && offline) ask();
    offline = !connected;
    if (offline) showFailure(NO_ANSWER);
  });
}

/** Does something once the list is that of the text in the search box, unless the IOC gives none. */
export function afterSearch(action) {
  if (search.value !== asked.q) searchNow();
  if (current) action();
  else if (!offline) waiting.push(action);
}

function searchNow() {
  address.go({ q: search.value, from: 0 }, { replace: true });
}

function load(state) {
  const view = VIEWS[state.view];
  if (state.view !== asked.view) {
    table.tHead.replaceChildren(headings(view.columns));
    search.placeholder = view.hint();
    showRows({ rows: [] });
  }
  asked = state;
  current = false;
  waiting = [];
  clearTimeout(typing);
  if (search.value !== state.q) search.value = state.q;
  byId('scroller').scrollTop = 0;
  showNote('');
  if (offline) showFailure(NO_ANSWER);
  ask();
}

function ask() {
  const { view, q, from } = asked;
  stopAsking();
  stopAsking = keepAsking(
    view,
    { q, from },
    { answered, failed: showFailure, shownIn: [table], every: VIEWS[view].every },
  );
}

function answered(answer) {
  const view = VIEWS[asked.view];
  if (answer.rows.length === 0 && !answer.more && asked.from > 0) {
    // The list has shrunk. An empty page would pass for an empty list.
    address.go({ from: 0 }, { replace: true });
    return;
  }
  showRows(answer);
  if (rows.size > 0 || answer.more) showNote('');
  else showNote(asked.q.trim() ? view.unmatched : view.empty(answer));
  if (!asked.q) search.placeholder = view.hint(answer.rows);
  current = true;
  for (const action of waiting.splice(0)) action();
}

/** Rows that answer the search stay, in grey. Those of an earlier search go, and so does any word that all is well. */
function showFailure(reason, refused = false) {
  if (refused || !current) showRows({ rows: [] });
  if (rows.size === 0) showNote(reason, true);
  waiting = [];
}

function showRows(answer) {
  const { keyOf, makeRow } = VIEWS[asked.view] ?? {};
  const { from = 0 } = asked;
  rows = parts.show(
    answer.rows.map((row) => keyOf(row)),
    makeRow,
  );
  for (const row of answer.rows) rows.get(keyOf(row)).update(row, answer);
  markOpened();
  const last = from + rows.size;
  setText(byId('range'), rows.size === 0 ? '' : `${from + 1} to ${last}${answer.more ? '' : ` of ${last}`}`);
  offer('previous', from > 0, Math.max(0, from - (answer.pageRows ?? from)));
  offer('next', answer.more, from + answer.pageRows);
}

function markOpened() {
  const state = address.current();
  for (const [key, row] of rows) row.element.classList.toggle('opened', VIEWS[state.view].isOpen(key, state));
}

function offer(id, possible, from) {
  byId(id).disabled = !possible;
  byId(id).onclick = () => address.go({ from });
}

function showNote(text, failed = false) {
  setText(byId('note'), text);
  byId('note').classList.toggle('failed', failed);
}

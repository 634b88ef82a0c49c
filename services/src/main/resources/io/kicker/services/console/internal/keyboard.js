// "/" goes to the search box, the arrows move through the list, and Escape goes back. Enter presses what has the focus.
import { byId } from './dom.js';
import { afterSearch } from './list.js';

const search = byId('search');
const names = () => [...byId('table').querySelectorAll('button.name')];

function focusSearch() {
  search.focus();
  search.select();
}

function move(rows) {
  const place = names().indexOf(document.activeElement) + rows;
  if (place < 0) focusSearch();
  else names()[place]?.focus();
}

function enter() {
  if (names().includes(document.activeElement)) document.activeElement.click();
  else move(1);
}

const ANYWHERE_ELSE = { '/': focusSearch };
const IN_LIST = { ...ANYWHERE_ELSE, Escape: focusSearch, ArrowDown: () => move(1), ArrowUp: () => move(-1) };

/** These keys are meant for the list of what has been typed, which may still be on its way. */
const IN_SEARCH = {
  Enter: () => afterSearch(enter),
  ArrowDown: () => afterSearch(() => move(1)),
  ArrowUp: () => afterSearch(() => move(-1)),
};

function keysAt(target) {
  if (target === search) return IN_SEARCH;
  return names().includes(target) ? IN_LIST : ANYWHERE_ELSE;
}

export function startKeyboard() {
  addEventListener('keydown', (event) => {
    const action = keysAt(event.target)[event.key];
    if (action && !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing)) {
      event.preventDefault();
      action();
    }
  });
}

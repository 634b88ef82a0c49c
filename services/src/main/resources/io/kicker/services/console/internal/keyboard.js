// "/" goes to the search box, the arrows move through the list, and Escape goes back. Enter presses what has the focus.
import { byId } from './dom.js';

export function startKeyboard() {
  const search = byId('search');
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const names = [...byId('table').querySelectorAll('button.name')];
    const place = names.indexOf(event.target);
    const inList = place >= 0;
    const inSearch = event.target === search;
    let next;
    if ((event.key === '/' && !inSearch) || (event.key === 'Escape' && inList)) next = search;
    else if (event.key === 'ArrowDown' && (inList || inSearch)) next = names[place + 1];
    else if (event.key === 'Enter' && inSearch) next = names[0];
    else if (event.key === 'ArrowUp' && inList) next = names[place - 1] ?? search;
    if (next) {
      event.preventDefault();
      next.focus();
      if (next === search) search.select();
    }
  });
}

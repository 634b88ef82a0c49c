// The page's state lives in its address, as #VIEW?q=TEXT&from=ROW&client=ID&port=NAME&pv=NAME, so a link shares it.

const VIEWS = ['records', 'finder', 'alarms', 'clients', 'ports'];
const MOST_CARDS = 8;
const listeners = [];

export function current() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const parameters = new URLSearchParams(query);
  return {
    view: VIEWS.includes(view) ? view : VIEWS[0],
    q: parameters.get('q') ?? '',
    from: Math.max(0, parseInt(parameters.get('from'), 10) || 0),
    client: parameters.get('client') ?? '',
    port: parameters.get('port') ?? '',
    pvs: [...new Set(parameters.getAll('pv'))].filter((name) => name && name.length <= 1000).slice(0, MOST_CARDS),
  };
}

/** The address of the present state with some changes. */
export function linkTo(changes) {
  const { view, q, from, client, port, pvs } = { ...current(), ...changes };
  const pairs = [['q', q], ['from', from], ['client', client], ['port', port], ...pvs.map((name) => ['pv', name])];
  const query = new URLSearchParams(pairs.filter(([, value]) => value)).toString().replaceAll('%3A', ':');
  return `#${view}${query && '?'}${query}`;
}

/** Changes the state. Typing replaces the entry in the history; anything else adds one. */
export function go(changes, { replace = false } = {}) {
  history[replace ? 'replaceState' : 'pushState'](null, '', linkTo(changes));
  announce();
}

/** Opens a PV's card, at the top, or closes it. The oldest makes way if there are too many. */
export function toggleCard(name) {
  const { pvs } = current();
  go({ pvs: pvs.includes(name) ? pvs.filter((other) => other !== name) : [name, ...pvs].slice(0, MOST_CARDS) });
}

/** Calls the listener now, and at each change. */
export function follow(listener) {
  listeners.push(listener);
  listener(current());
}

function announce() {
  listeners.forEach((listener) => listener(current()));
}

addEventListener('hashchange', announce);

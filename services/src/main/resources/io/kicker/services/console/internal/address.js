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
export function go(changes, { replace = false, opened } = {}) {
  history[replace ? 'replaceState' : 'pushState'](null, '', linkTo(changes));
  announce(opened);
}

/** Opens the card of a 'pv', 'client' or 'port', or shows it again. The oldest PV makes way if there are too many. */
export function open(kind, key) {
  const { pvs } = current();
  const changes =
    kind === 'pv' ? { pvs: pvs.includes(key) ? pvs : [key, ...pvs].slice(0, MOST_CARDS) } : { [kind]: key };
  go(changes, { replace: linkTo(changes) === linkTo({}), opened: { kind, key } });
}

/** Calls `listener(state, opened)` now, and at each change. `opened` has the kind and key of a card that was asked for. */
export function follow(listener) {
  listeners.push(listener);
  listener(current());
}

function announce(opened) {
  for (const listener of listeners) listener(current(), opened);
}

addEventListener('hashchange', () => announce());

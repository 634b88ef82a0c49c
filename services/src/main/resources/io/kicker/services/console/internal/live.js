// The WebSocket that brings live values. It reconnects by itself, and then asks again for all that is watched.

const BEAT_MS = 1000;
const SILENCE_MS = 10_000;
const RETRY_MS = [500, 1000, 2000, 4000];
const POLICY_VIOLATION = 1008;

const watchers = new Map();
const listeners = [];
let socket;
let failures = 0;
let silence;
let lastHeard = 0;
let asking = false;

/**
 * Calls `show` with each reading of a PV, until the returned function is called.
 * With `detail`, readings hold whole arrays and structures.
 */
export function watch(name, show, { detail = false } = {}) {
  const watcher = { show, detail };
  watchers.set(name, (watchers.get(name) ?? new Set()).add(watcher));
  askSoon();
  return () => {
    const others = watchers.get(name);
    if (others?.delete(watcher) && others.size === 0) watchers.delete(name);
    askSoon();
  };
}

/**
 * Calls `listener({ connected, reason, liveUntil })` when the connection is made or lost, until the returned function is
 * called. `liveUntil` is the last `performance.now()` at which the values could be trusted.
 */
export function onConnection(listener) {
  listeners.push(listener);
  return () => listeners.splice(listeners.indexOf(listener), 1);
}

export function connect() {
  socket = new WebSocket(new URL('console/live', location.href.replace(/^http/, 'ws')));
  socket.onopen = ask;
  socket.onclose = (event) => lose(event.code === POLICY_VIOLATION ? event.reason : '');
  let connected = false;
  socket.onmessage = (event) => {
    lastHeard = performance.now();
    expectSign();
    if (!connected) {
      connected = true;
      failures = 0;
      announce(true, '');
    }
    for (const reading of JSON.parse(event.data)) {
      for (const watcher of watchers.get(reading.name) ?? []) watcher.show(reading);
    }
  };
  expectSign();
}

function announce(connected, reason) {
  const liveUntil = Math.min(performance.now(), lastHeard + BEAT_MS);
  for (const listener of listeners) listener({ connected, reason, liveUntil });
}

/** The IOC speaks each second. A cut cable closes nothing, so silence must count as a loss. */
function expectSign() {
  clearTimeout(silence);
  silence = setTimeout(() => lose(''), SILENCE_MS);
}

function lose(reason) {
  clearTimeout(silence);
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  announce(false, reason);
  setTimeout(connect, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
}

/** All the changes of one event go in one message. */
function askSoon() {
  if (!asking) queueMicrotask(ask);
  asking = true;
}

function ask() {
  asking = false;
  if (socket?.readyState !== WebSocket.OPEN) return;
  const watched = [...watchers.keys()];
  const detail = watched.filter((name) => [...watchers.get(name)].some((watcher) => watcher.detail));
  socket.send(JSON.stringify({ watch: watched, detail }));
}

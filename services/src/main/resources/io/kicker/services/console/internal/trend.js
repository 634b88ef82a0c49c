// A number's history since its card was opened, by the browser's clock: a stamp may be old, or never have been set.
import { Limits } from './limits.js';
import { onConnection } from './live.js';
import { Plot } from './plot.js';

const SHORTEST_SECONDS = 10;
const LONGEST_SECONDS = 3600;
const DRAW_MS = 250;

const seconds = (sinceLoad = performance.now()) => (performance.timeOrigin + sinceLoad) / 1000;

export function makeTrend(name) {
  const plot = new Plot({ trend: true });
  const limits = new Limits(name);
  const times = [];
  const values = [];
  let latest = {};

  function add(value, time) {
    const held = values.at(-1);
    if (Number.isFinite(value) || times.length === 0) {
      times.push(time);
      values.push(value);
    } else if (Number.isFinite(held)) {
      // A gap starts at the point before it, so one is needed where the value ends.
      const end = Math.max(time, times.at(-1));
      times.push(end, end);
      values.push(held, NaN);
    }
    // One point from before the start stays, since its value holds into the plot.
    while (times[1] < time - LONGEST_SECONDS) {
      times.shift();
      values.shift();
    }
  }

  function draw() {
    if (document.hidden || times.length === 0) return;
    const now = seconds();
    const end = Math.max(now, times[0] + SHORTEST_SECONDS);
    plot.show({
      x: [...times, now],
      y: [...values, values.at(-1)],
      range: [Math.max(times[0], end - LONGEST_SECONDS), end],
      limits: limits.of(latest),
      choices: latest.choices,
    });
  }

  const drawing = setInterval(draw, DRAW_MS);
  const stopListening = onConnection(({ connected, liveUntil }) => connected || add(NaN, seconds(liveUntil)));
  return {
    element: plot.element,
    show(reading) {
      if (reading.kind !== 'unavailable') latest = reading;
      add(Number(reading.value), seconds());
    },
    dispose() {
      clearInterval(drawing);
      stopListening();
      limits.dispose();
      plot.dispose();
    },
  };
}

// A number's history since its card was opened, by the browser's clock: a stamp may be old, or never have been set.
import { onConnection } from './live.js';
import { Plot } from './plot.js';

const SHORTEST_SECONDS = 10;
const LONGEST_SECONDS = 3600;
const DRAW_MS = 250;

const now = () => (performance.timeOrigin + performance.now()) / 1000;

export function makeTrend() {
  const plot = new Plot({ trend: true });
  const times = [];
  const values = [];
  let limits = [];

  function add(value) {
    times.push(now());
    values.push(value);
    // One point from before the start stays, since its value holds into the plot.
    while (times[1] < now() - LONGEST_SECONDS) {
      times.shift();
      values.shift();
    }
  }

  function draw() {
    if (document.hidden || times.length === 0) return;
    const end = Math.max(now(), times[0] + SHORTEST_SECONDS);
    plot.show([...times, now()], [...values, values.at(-1)], limits, [Math.max(times[0], end - LONGEST_SECONDS), end]);
  }

  const drawing = setInterval(draw, DRAW_MS);
  const stopListening = onConnection((connected) => connected || add(NaN));
  return {
    element: plot.element,
    show(reading) {
      limits = reading.limits ?? [];
      add(Number(reading.value));
    },
    dispose() {
      clearInterval(drawing);
      stopListening();
      plot.dispose();
    },
  };
}

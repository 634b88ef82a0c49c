// A plot's vertical axis: a `scale` from values to 0..1, the `ticks` as values, and the `label` of a value.
// uPlot's own scales round to fixed decimals, which flattens a vacuum's pressure and blurs an RF frequency.
import * as format from './format.js';
import { d3 } from './libraries.js';

const TICKS = 4;
const MARGIN = 0.1;
const FEW_STATES = 8;

/** Ticks that were any closer, as a share of their value, would have more digits than a double. */
const FINEST = 1e-13;

export function numberAxis(values, limits) {
  const [low = 0, high = 0] = d3.extent(values);
  const room = high > low ? MARGIN * (high - low) : roomAround(low, limits);
  const margin = Math.max(room, FINEST * Math.abs(high));
  const scale = d3.scaleLinear([low - margin, high + margin], [0, 1]);
  // Steps such as 1e-23 are not exact, and leave noise in the last digits.
  return { scale, ticks: scale.ticks(TICKS).map((tick) => Number(tick.toPrecision(15))), label: format.exact };
}

/** A level line has no scale of its own, so it is shown with its nearest limit. */
function roomAround(level, limits) {
  const nearest = d3.min(limits, ({ value }) => Math.abs(value - level) || undefined);
  return nearest ? nearest * (1 + 2 * MARGIN) : MARGIN * Math.abs(level) || 1;
}

export function stateAxis(indices, choices) {
  const all = choices.length <= FEW_STATES ? choices.keys() : [];
  const [low = 0, high = 0] = d3.extent([...indices, ...all]);
  const scale = d3.scaleLinear([low - 0.5, high + 0.5], [0, 1]);
  const ticks = high - low < FEW_STATES ? d3.range(low, high + 1) : scale.ticks(TICKS).filter(Number.isInteger);
  return { scale, ticks, label: (index) => choices[index] || String(index) };
}

// Turns readings, counts and times into text.

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** Enough to hide the noise of arithmetic. A large number, such as a frequency or a time, means its last digits too. */
const DIGITS = 10;
const LARGE = 1e6;

/** Every digit that a number has. NaN, the infinities and integers arrive as strings. */
export const exact = (value) => String(value);

/** A number to its PV's precision. One that has none, or that this would show as zero, still gets the digits it needs. */
export function number(value, precision) {
  if (typeof value !== 'number') return value;
  const size = Math.abs(value);
  if (!precision) return exact(size < LARGE ? Number(value.toPrecision(DIGITS)) : value);
  const digits = Math.min(precision, 17);
  return size >= 1e15 || (size > 0 && size < 10 ** -digits) ? value.toExponential(digits) : value.toFixed(digits);
}

/** A reading's value on one line, without its units. */
export function value(reading, digits = (item) => number(item, reading.precision)) {
  switch (reading.kind) {
    case 'number':
      return digits(reading.value);
    case 'enum':
      return reading.label || String(reading.value);
    case 'array':
      return `[${reading.length}] ${reading.value.map((item) => digits(item)).join(' ')}`;
    case 'image':
      return `${reading.width} × ${reading.height} pixels`;
    case 'list':
      return `[${reading.length}] ${reading.value.slice(0, 6).join(', ')}`;
    case 'table':
    case 'structure':
    case 'service':
    case 'unavailable':
      return reading.kind;
    default:
      return reading.value;
  }
}

export function alarm({ severity, message }) {
  return severity && severity !== 'NO_ALARM' ? `${severity} ${message}`.trim() : '';
}

/** Local time, to the millisecond. */
export function time(milliseconds) {
  const offset = new Date(milliseconds).getTimezoneOffset() * 60_000;
  return new Date(milliseconds - offset).toISOString().slice(0, 23).replace('T', ' ');
}

export function duration(seconds) {
  if (seconds < 100) return `${Math.floor(seconds)} s`;
  if (seconds < 6000) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86_400)} days`;
}

export const count = (amount) => (amount < 10_000 ? String(amount) : COMPACT.format(amount));

export const rate = (perSecond) => (perSecond === undefined ? '' : COMPACT.format(Math.round(perSecond * 10) / 10));

export const plural = (amount, noun) => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

// Turns readings, counts and times into text.

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** NaN and the infinities arrive as strings. A number that the precision would show as zero gets an exponent. */
export function number(value, precision) {
  if (typeof value !== 'number') return String(value);
  if (!(precision >= 0)) return String(Number(value.toPrecision(7)));
  const digits = Math.min(precision, 17);
  const size = Math.abs(value);
  if (size >= 1e15) return value.toExponential(Math.max(digits, 3));
  if (size > 0 && size < 0.5 * 10 ** -digits) return value.toExponential(1);
  return value.toFixed(digits);
}

/** A reading's value on one line, without its units. */
export function value(reading) {
  switch (reading.kind) {
    case 'number': return number(reading.value, reading.precision);
    case 'enum': return reading.label || String(reading.value);
    case 'array': return `[${reading.length}] ${reading.value.map((item) => number(item, reading.precision)).join(' ')}`;
    case 'list': return `[${reading.length}] ${reading.value.slice(0, 6).join(', ')}`;
    case 'table': return 'table';
    case 'structure': return 'structure';
    case 'service': return 'service';
    case 'unavailable': return 'unavailable';
    default: return reading.value;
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

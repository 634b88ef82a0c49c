// A PV's alarm limits, each with the severity that it raises. No channel's metadata has that, so a record's fields tell.
import { watch } from './live.js';

const LEVELS = [
  { name: 'LOLO', field: 'LLSV', usual: 'MAJOR' },
  { name: 'LOW', field: 'LSV', usual: 'MINOR' },
  { name: 'HIGH', field: 'HSV', usual: 'MINOR' },
  { name: 'HIHI', field: 'HHSV', usual: 'MAJOR' },
];

export class Limits {
  #severities = [];
  #stops;

  constructor(pv) {
    const [record] = pv.split('.');
    this.#stops = LEVELS.map(({ field }, level) =>
      watch(`${record}.${field}`, (reading) => {
        this.#severities[level] = reading.label;
      }),
    );
  }

  /** The limits that are in force, as `{ name, value, severity }`. */
  of({ limits = [], severities = this.#severities }) {
    // A PV with no limits gives NaNs or, as in Base, four zeros.
    if (limits.every((limit) => limit === 0) && !severities.some(Boolean)) return [];
    return LEVELS.map(({ name, usual }, level) => ({
      name,
      value: limits[level],
      severity: severities[level] ?? usual,
    })).filter(({ value, severity }) => Number.isFinite(value) && severity !== 'NO_ALARM');
  }

  dispose() {
    for (const stop of this.#stops) stop();
  }
}

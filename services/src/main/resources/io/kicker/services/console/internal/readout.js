// A PV's value, units and alarm, as a row and a card both show them.
import { element, setText } from './dom.js';
import * as format from './format.js';

export class Readout {
  value = element('span.value');
  units = element('span.units');
  alarm = element('span.badge');

  /** A headline stands in for a value that is shown elsewhere. */
  show(reading, headline) {
    setText(this.value, headline ?? format.value(reading));
    setText(this.units, reading.units ? `${headline ? ' in' : ''} ${reading.units}` : '');
    setText(this.alarm, format.alarm(reading));
    this.alarm.title = this.alarm.textContent;
    this.value.classList.toggle('scalar', ['number', 'integer'].includes(reading.kind));
    this.value.classList.toggle('quiet', !('severity' in reading));
    this.value.dataset.severity = this.alarm.dataset.severity = reading.severity ?? '';
  }
}

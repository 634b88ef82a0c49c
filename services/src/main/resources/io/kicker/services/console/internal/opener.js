// The buttons that open cards.
import * as address from './address.js';
import { element } from './dom.js';

/** A button that shows the card of a `kind`, which is 'pv', 'client' or 'port'. */
export function opener(kind, key, selector, ...children) {
  const button = element(selector, ...children);
  button.onclick = (event) => {
    // The first click of a double-click may have moved another button under the mouse.
    if (event.detail <= 1) address.open(kind, key);
  };
  return button;
}

// A record's fields, which are read again and again while they are unfolded.
import { keepAsking } from './api.js';
import { element, Parts, setText } from './dom.js';
import * as format from './format.js';

const EVERY_MS = 500;

function makeRow(field) {
  const cell = element('td');
  return { element: element('tr', element('td.quiet.field', field), cell), cell };
}

export function makeFields(record) {
  const body = element('tbody');
  const rows = new Parts(body);
  const details = element(
    'details.fields',
    element('summary', 'Fields'),
    element('div.scroll', element('table', body)),
  );
  details.hidden = true;

  function answered({ fields }) {
    details.hidden = fields.length === 0 && !details.open;
    const shown = rows.show(details.open ? fields.map((field) => field.name) : [], makeRow);
    if (!details.open) return;
    for (const field of fields) setText(shown.get(field.name).cell, format.value(field, format.exact));
  }

  const ask = () =>
    keepAsking('fields', { q: record }, { answered, shownIn: [body], every: details.open ? EVERY_MS : undefined });
  let stopAsking = ask();
  details.ontoggle = () => {
    stopAsking();
    rows.show([]);
    stopAsking = ask();
  };
  return {
    element: details,
    dispose() {
      details.ontoggle = null;
      stopAsking();
    },
  };
}

// A record's fields, live while they are unfolded. One record's are open at a time.
import { keepAsking } from './api.js';
import { Parts, element, setText } from './dom.js';
import * as format from './format.js';
import { watch } from './live.js';

function makeRow(record, field) {
  const cell = element('td');
  return {
    element: element('tr', element('td.quiet.field', field), cell),
    dispose: watch(`${record}.${field}`, (reading) => {
      setText(cell, (cell.title = format.value({ ...reading, precision: undefined })));
    }),
  };
}

/** The rows that are live. Two records' at once could pass the IOC's limit on a page's PVs. */
let unfolded;

export function makeFields(record) {
  const body = element('tbody');
  const rows = new Parts(body);
  const details = element('details', element('summary', 'Fields'), element('div.scroll', element('table', body)));
  details.name = 'fields';
  details.hidden = true;
  let names = [];
  details.ontoggle = () => {
    if (details.open) {
      unfolded?.show([]);
      unfolded = rows;
    }
    rows.show(details.open ? names : [], (field) => makeRow(record, field));
  };
  const stopAsking = keepAsking('fields', { q: record }, {
    answered({ fields }) {
      names = fields;
      details.hidden = fields.length === 0;
    },
  });
  return {
    element: details,
    dispose() {
      stopAsking();
      names = [];
      rows.show([]);
    },
  };
}

// Starts the page's parts.
import * as address from './address.js';
import { makeCard } from './card.js';
import { makeClientCard } from './clients.js';
import { byId, Parts } from './dom.js';
import { startHeader } from './header.js';
import { startKeyboard } from './keyboard.js';
import { startList } from './list.js';
import { connect } from './live.js';
import { makePortCard } from './ports.js';

const cards = new Parts(byId('cards'));
const client = new Parts(byId('client'));
const port = new Parts(byId('port'));

startHeader();
startList();
startKeyboard();
address.follow((state, opened) => {
  const shown = {
    pv: cards.show(state.pvs, makeCard),
    client: client.show(state.client ? [state.client] : [], makeClientCard),
    port: port.show(state.port ? [state.port] : [], makePortCard),
  };
  byId('no-cards').hidden = state.pvs.length > 0 || state.client !== '' || state.port !== '';
  if (opened) shown[opened.kind].get(opened.key)?.element.scrollIntoView();
});
connect();

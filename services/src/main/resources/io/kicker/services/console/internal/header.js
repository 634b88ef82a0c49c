// The tabs, the IOC's state, and the choice of light or dark.
import * as address from './address.js';
import { keepAsking } from './api.js';
import { byId, setText } from './dom.js';
import * as format from './format.js';
import { onConnection } from './live.js';

const tabs = [...document.querySelectorAll('nav a')];
let problems = [];
let refusal = '';

export function startHeader() {
  address.follow(showTabs);
  keepAsking('summary', {}, { answered: showSummary, every: 2000 });
  onConnection(({ connected, reason }) => {
    document.body.classList.toggle('offline', !connected);
    setText(byId('connection'), connected ? 'Live' : 'Reconnecting');
    refusal = reason;
    showProblems();
  });
  setTheme(localStorage.getItem('theme'));
  byId('theme').onclick = () => {
    const preferred = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    const other = (document.documentElement.dataset.theme ?? preferred) === 'dark' ? 'light' : 'dark';
    localStorage.setItem('theme', other);
    setTheme(other);
  };
}

function showTabs(state) {
  for (const tab of tabs) {
    tab.href = address.linkTo({ view: tab.dataset.view, q: '', from: 0, client: '', port: '' });
    tab.ariaCurrent = tab.dataset.view === state.view ? 'page' : null;
  }
}

function showSummary(summary) {
  document.title = `${summary.name || location.host} · Kicker`;
  setText(byId('ioc-name'), summary.name);
  setText(byId('facts'), `Up ${format.duration(summary.uptime)} · ${format.plural(summary.clients, 'client')}`);
  byId('facts').title = `Kicker ${summary.version}`;
  tabs.find((tab) => tab.dataset.view === 'finder').hidden = !summary.finder;
  tabs.find((tab) => tab.dataset.view === 'ports').hidden = !summary.ports;
  problems = summary.problems;
  showProblems();
}

function showProblems() {
  const text = [...problems, refusal].filter(Boolean).join('; ');
  setText(byId('problems'), text);
  byId('problems').hidden = !text;
}

function setTheme(theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  dispatchEvent(new Event('themechange'));
}

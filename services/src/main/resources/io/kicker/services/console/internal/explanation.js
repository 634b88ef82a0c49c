// Why a record is in alarm, why it does or does not process, and its links.
import { keepAsking } from './api.js';
import { element, Parts } from './dom.js';
import { makeGraph } from './graph.js';

/** How often to ask about a PV that has no explanation, since the visitor's rights may change. */
const UNEXPLAINED_MS = 10_000;

const NO_FACTS = { facts: [] };

/** Facts under a heading. There is nothing to see while there are none. */
function makeFacts(heading, selector) {
  const list = element('ul');
  const items = new Parts(list);
  const holder = element(`div.facts${selector}`, element('h3', heading), list);
  holder.hidden = true;
  return {
    element: holder,
    show({ facts, more }) {
      const texts = [...facts.map((fact) => fact.text), ...(more ? ['and more, which dbwhy lists'] : [])];
      items.show(texts, (text) => ({ element: element('li', text) }));
      holder.hidden = texts.length === 0;
    },
  };
}

export function makeExplanation(name) {
  const causes = makeFacts('In alarm', '.causes');
  const processors = makeFacts('Processed by', '.processors');
  const holds = makeFacts('Held back', '.holds');
  const graph = makeGraph();
  const guarded = element('p.quiet', 'What you may not read is left out.');
  const details = element(
    'details.processing',
    element('summary', 'Processing and links'),
    processors.element,
    holds.element,
    graph.element,
    guarded,
  );
  details.open = true;
  details.hidden = true;
  let latest = {};
  let severity;

  /** The alarm arrives at once and its causes later, so those of the alarm before must not stand beside it. */
  const showCauses = () => causes.show(latest.name && latest.severity === severity ? latest.alarmCauses : NO_FACTS);

  function answered(explanation) {
    latest = explanation;
    details.hidden = !explanation.name;
    guarded.hidden = !explanation.guarded;
    showCauses();
    processors.show(explanation.processedBy ?? NO_FACTS);
    holds.show(explanation.holds ?? NO_FACTS);
    if (explanation.name) graph.show(explanation);
    else graph.clear();
  }

  const shownIn = [causes.element, details];
  const stopAsking = keepAsking('explanation', { q: name }, { answered, shownIn, every: UNEXPLAINED_MS });
  return {
    causes: causes.element,
    processing: details,
    show(reading) {
      severity = reading.severity;
      causes.element.dataset.severity = severity ?? '';
      showCauses();
    },
    dispose() {
      stopAsking();
      graph.clear();
    },
  };
}

// What feeds a record and what it feeds, as two trees that share their root. Its nodes are live, and open their cards.
import { element, Parts } from './dom.js';
import { d3 } from './libraries.js';
import { watch } from './live.js';
import { opener } from './opener.js';
import { Readout } from './readout.js';

const MOST_ON_A_SIDE = 10;
const ROW_PIXELS = 44;
const GAP_PERCENT = 6;

/** Room for a number with its exponent. A narrower card scrolls sideways. */
const COLUMN_PIXELS = 145;

/** One node for each PV or device, with all that is said of its links. */
function neighbours(record, lists) {
  const facts = lists.flatMap((list) => list.facts).filter((fact) => fact.other !== record);
  const nodes = d3
    .groups(facts, (fact) => fact.other || fact.text)
    .map(([name, links]) => ({
      name,
      served: links[0].served,
      remark: links[0].other ? 'not in this IOC' : '',
      title: links.map((link) => link.text).join('\n'),
    }));
  if (nodes.length <= MOST_ON_A_SIDE && !lists.some((list) => list.more)) return nodes;
  const rest = nodes.splice(MOST_ON_A_SIDE - 1);
  return [
    ...nodes,
    { name: 'and more', remark: 'dbwhy lists them all', title: rest.map(({ name }) => name).join('\n') },
  ];
}

function makeNode({ name, served, remark }) {
  // The outer span runs from right to left, so that a name which is too long keeps its end.
  const label = element('span.ending', element('bdi', name));
  if (!served) return { element: element('div.node.outside', label, element('span', remark)) };
  const readout = new Readout();
  const button = opener('pv', name, 'button.node', label, element('span', readout.value, readout.units));
  return {
    element: button,
    dispose: watch(name, (reading) => {
      readout.show(reading);
      button.dataset.severity = reading.severity ?? '';
    }),
  };
}

/** The nodes of one side with their places: `column` counts from the record's, and `x` is in pixels from its centre. */
function layOut(children, direction) {
  const tree = d3.tree().nodeSize([ROW_PIXELS, direction])(d3.hierarchy({ children }));
  return (tree.children ?? []).map(({ data, x, y }) => ({ ...data, x, column: y }));
}

export function makeGraph() {
  const edges = d3.create('svg').attr('preserveAspectRatio', 'none').attr('aria-hidden', true);
  const holder = element('div');
  const parts = new Parts(holder);
  const graph = element('div.graph', edges.node(), holder);

  function show({ name, inputs, processedBy, feeds }) {
    const processors = { ...processedBy, facts: processedBy.facts.filter((fact) => fact.other) };
    const left = layOut(neighbours(name, [inputs, processors]), -1);
    const right = layOut(neighbours(name, [feeds]), 1);
    graph.hidden = left.length + right.length === 0;
    const root = { name, served: true, title: name, x: 0, column: 0 };
    const nodes = graph.hidden ? [] : [...left, root, ...right];

    const count = 1 + Math.sign(left.length) + Math.sign(right.length);
    const columns = d3
      .scaleBand(
        nodes.map((node) => node.column),
        [0, 100],
      )
      .paddingInner((GAP_PERCENT * count) / 100);
    const height = ROW_PIXELS * Math.max(left.length, right.length);
    Object.assign(graph.style, { height: `${height}px`, minWidth: `${COLUMN_PIXELS * count}px` });

    const keyed = new Map(nodes.map((node) => [`${node.column} ${node.served} ${node.name}`, node]));
    for (const [key, part] of parts.show([...keyed.keys()], (added) => makeNode(keyed.get(added)))) {
      const { column, x, title } = keyed.get(key);
      part.element.title = title;
      part.element.classList.toggle('root', column === 0);
      part.element.classList.toggle('fed', column > nodes[0].column);
      Object.assign(part.element.style, {
        left: `${columns(column)}%`,
        width: `${columns.bandwidth()}%`,
        top: `${height / 2 + x}px`,
      });
    }

    const curve = d3
      .linkHorizontal()
      .source(([from]) => [columns(from.column) + columns.bandwidth(), height / 2 + from.x])
      .target(([, to]) => [columns(to.column), height / 2 + to.x]);
    edges
      .attr('viewBox', [0, 0, 100, height])
      .selectAll('path')
      .data([...left.map((node) => [node, root]), ...right.map((node) => [root, node])])
      .join('path')
      .attr('d', curve);
  }

  function clear() {
    parts.show([]);
    graph.hidden = true;
  }

  return { element: element('div.sideways', graph), show, clear };
}

// One line on a pair of axes, in the page's colours and at its container's width.
import { element } from './dom.js';
import * as format from './format.js';
import uPlot from './uplot.js';

const HEIGHT = 190;
const FONT = '11px system-ui, sans-serif';
const LIMIT_COLOURS = ['--major', '--minor', '--minor', '--major'];

const colours = new Map();
const forgetColours = () => colours.clear();
addEventListener('themechange', forgetColours);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => dispatchEvent(new Event('themechange')));

/** A canvas knows nothing of light-dark(), so an element works the colour out. */
function colour(variable) {
  if (!colours.has(variable)) {
    const probe = document.body.appendChild(element('span'));
    probe.style.color = `var(${variable})`;
    colours.set(variable, getComputedStyle(probe).color);
    probe.remove();
  }
  return colours.get(variable);
}

function axis(more) {
  const rule = { stroke: () => colour('--line'), width: 1 };
  return { stroke: () => colour('--quiet'), font: FONT, grid: rule, ticks: { ...rule, size: 4 }, ...more };
}

const clockTime = (seconds) => format.time(seconds * 1000).slice(11, 19);
const tidy = (value) => format.number(value);

/** Wide enough for the longest label. */
const labelRoom = (_, labels) => 14 + 6.5 * Math.max(5, ...(labels ?? []).map((label) => label.length));

export class Plot {
  element = element('div.plot');
  #chart;
  #limits = [];
  #zoomed = false;
  #resizing = new ResizeObserver(() => this.#chart.setSize({ width: this.element.clientWidth, height: HEIGHT }));
  #redraw = () => this.#chart.redraw();

  /** A trend has times along x and holds each value until the next; a waveform has indices. */
  constructor({ trend }) {
    const shown = (text) => (_, value) => (value == null ? '–' : text(value));
    this.#chart = new uPlot({
      width: 300,
      height: HEIGHT,
      padding: [10, 24, 0, 0],
      scales: { x: { time: trend } },
      axes: [
        axis({ size: 26, space: 80, values: (_, ticks) => ticks.map(trend ? clockTime : tidy) }),
        axis({ size: labelRoom, values: (_, ticks) => ticks.map(tidy) }),
      ],
      series: [
        { label: trend ? 'time' : 'index', value: shown(trend ? clockTime : tidy) },
        {
          label: 'value',
          value: shown(tidy),
          stroke: () => colour('--accent'),
          width: 1.5,
          paths: trend ? uPlot.paths.stepped({ align: 1 }) : undefined,
          points: trend ? { show: false } : { size: 4, space: 7, fill: () => colour('--accent') },
        },
      ],
      cursor: { y: false },
      hooks: { draw: [() => this.#drawLimits()], setSelect: [(chart) => (this.#zoomed ||= chart.select.width > 0)] },
    }, [[], []], this.element);
    this.element.ondblclick = () => (this.#zoomed = false);
    this.#resizing.observe(this.element);
    addEventListener('themechange', this.#redraw);
  }

  /** What is not a finite number leaves a gap. `range` is that of x, by default the data's. */
  show(x, y, limits, range = [x[0] ?? 0, Math.max(x.at(-1) ?? 0, 1)]) {
    const chart = this.#chart;
    const [min, max] = this.#zoomed ? [chart.scales.x.min, chart.scales.x.max] : range;
    // A record with no limits gives NaNs or, as in Base, four zeros.
    this.#limits = limits.some((limit) => limit !== 0) ? limits : [];
    chart.setData([x, y.map((value) => (Number.isFinite(value) ? value : null))], false);
    chart.setScale('x', { min, max });
  }

  #drawLimits() {
    const { ctx, bbox, scales } = this.#chart;
    this.#limits.forEach((limit, place) => {
      if (!(limit >= scales.y.min && limit <= scales.y.max)) return;
      const y = this.#chart.valToPos(limit, 'y', true);
      ctx.save();
      ctx.strokeStyle = colour(LIMIT_COLOURS[place]);
      ctx.lineWidth = devicePixelRatio;
      ctx.setLineDash([6, 4]);
      ctx.beginPath();
      ctx.moveTo(bbox.left, y);
      ctx.lineTo(bbox.left + bbox.width, y);
      ctx.stroke();
      ctx.restore();
    });
  }

  dispose() {
    removeEventListener('themechange', this.#redraw);
    this.#resizing.disconnect();
    this.#chart.destroy();
  }
}

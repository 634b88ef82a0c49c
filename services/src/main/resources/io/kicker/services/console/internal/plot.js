// One line on a pair of axes, in the page's colours and at its container's width.
import { colour } from './colours.js';
import { element, setText } from './dom.js';
import * as format from './format.js';
import { d3, uPlot } from './libraries.js';
import { numberAxis, stateAxis } from './value-axis.js';

const HEIGHT = 170;
const font = (scale = 1) => `${11 * scale}px system-ui, sans-serif`;

function axis(more) {
  const rule = { stroke: () => colour('--line'), width: 1 };
  return { stroke: () => colour('--quiet'), font: font(), grid: rule, ticks: { ...rule, size: 4 }, ...more };
}

const clockTime = (seconds) => format.time(seconds * 1000).slice(11, 19);

/** Wide enough for the longest label. */
const labelRoom = (_, labels) => 14 + 7 * Math.max(4, ...(labels ?? []).map((label) => label.length));

export class Plot {
  #canvas = element('div');
  #hint = element('span.hint');
  #pointed = element('span.pointed');
  element = element('div.plot', this.#canvas, element('p.legend', this.#hint, this.#pointed));
  #trend;
  #chart;
  #line = { x: [], y: [], limits: [] };
  #axis = numberAxis([], []);
  #zoom;
  #resizing = new ResizeObserver(() => this.#chart.setSize({ width: this.#canvas.clientWidth, height: HEIGHT }));
  #redraw = () => this.#draw();

  /** A trend has times along x and holds each value until the next; a waveform has indices. */
  constructor({ trend }) {
    this.#trend = trend;
    const accent = () => colour('--accent');
    const options = {
      width: 300,
      height: HEIGHT,
      padding: [10, 24, 0, 0],
      scales: { x: { time: trend }, y: { range: () => [0, 1] } },
      axes: [
        axis({ size: 26, space: 80, values: (_, ticks) => ticks.map(trend ? clockTime : String) }),
        axis({
          size: labelRoom,
          splits: () => this.#axis.ticks.map(this.#axis.scale),
          values: () => this.#axis.ticks.map(this.#axis.label),
        }),
      ],
      series: [
        {},
        {
          stroke: accent,
          width: 1.5,
          paths: trend ? uPlot.paths.stepped({ align: 1 }) : undefined,
          points: trend ? { show: false } : { size: 4, space: 7, fill: accent },
        },
      ],
      legend: { show: false },
      cursor: {
        y: false,
        points: trend ? { show: false } : {},
        drag: { setScale: false },
        bind: { dblclick: () => null },
      },
      hooks: {
        draw: [() => this.#drawLimits()],
        setCursor: [(chart) => this.#showPointed(chart)],
        setSelect: [(chart) => this.#zoomToSelection(chart)],
      },
    };
    this.#chart = new uPlot(options, [[], []], this.#canvas);
    this.element.ondblclick = () => {
      this.#zoom = undefined;
      this.#draw();
    };
    this.#resizing.observe(this.#canvas);
    addEventListener('themechange', this.#redraw);
  }

  /** A y that is no finite number leaves a gap. `range` is that of x, and `choices` name the states of an enum. */
  show({ x, y, limits = [], choices, range = [x[0] ?? 0, Math.max(x.at(-1) ?? 0, 1)] }) {
    this.#line = { x, y: y.map((value) => (Number.isFinite(value) ? value : null)), limits, choices, range };
    this.#draw();
  }

  #draw() {
    const { x, y, limits, choices, range = [0, 1] } = this.#line;
    const [min, max] = this.#zoom ?? range;
    const visible = y.slice(Math.max(0, d3.bisectRight(x, min) - 1), d3.bisectLeft(x, max) + 1);
    this.#axis = choices ? stateAxis(visible, choices) : numberAxis(visible, limits);
    this.#chart.setData([x, y.map((value) => this.#axis.scale(value) ?? null)], false);
    this.#chart.setScale('x', { min, max });
    // uPlot's own y scale never changes, so it would keep the old labels beside the new line.
    this.#chart.redraw(false, true);
    setText(this.#hint, this.#zoom ? 'Double-click to zoom out' : 'Drag across to zoom');
  }

  #zoomToSelection(chart) {
    const { left, width } = chart.select;
    if (width > 0) {
      this.#zoom = [left, left + width].map((position) => chart.posToVal(position, 'x'));
      chart.setSelect({ width: 0, height: 0 }, false);
      this.#draw();
    }
  }

  #showPointed(chart) {
    const { x, y } = this.#line;
    const { left, idx } = chart.cursor;
    if (idx == null) {
      setText(this.#pointed, '');
      return;
    }
    const at = chart.posToVal(left, 'x');
    const value = y[this.#trend ? d3.bisectRight(x, at) - 1 : idx];
    const text = value == null ? 'no value' : this.#axis.label(value);
    setText(this.#pointed, this.#trend ? `${text} at ${clockTime(Math.min(at, x.at(-1)))}` : `[${x[idx]}] ${text}`);
  }

  #drawLimits() {
    const { ctx, bbox } = this.#chart;
    for (const { name, value, severity } of this.#line.limits) {
      const share = this.#axis.scale(value);
      if (share < 0 || share > 1) continue;
      const y = Math.round(this.#chart.valToPos(share, 'y', true)) + 0.5;
      const shade = colour(`--${severity.toLowerCase()}`);
      ctx.save();
      Object.assign(ctx, {
        strokeStyle: shade,
        fillStyle: shade,
        lineWidth: devicePixelRatio,
        font: font(devicePixelRatio),
        textAlign: 'right',
        textBaseline: share > 0.5 ? 'top' : 'bottom',
      });
      ctx.setLineDash([6, 4]);
      ctx.beginPath();
      ctx.moveTo(bbox.left, y);
      ctx.lineTo(bbox.left + bbox.width, y);
      ctx.stroke();
      ctx.fillText(`${name} ${format.exact(value)}`, bbox.left + bbox.width, y + (share > 0.5 ? 3 : -2));
      ctx.restore();
    }
  }

  dispose() {
    removeEventListener('themechange', this.#redraw);
    this.#resizing.disconnect();
    this.#chart.destroy();
  }
}

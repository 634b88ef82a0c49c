// The libraries, which the IOC serves out of their WebJars. D3's bundle is no module, and sets a global instead.
import './d3.js';

export { default as uPlot } from './uplot.js';
export const { d3 } = globalThis;

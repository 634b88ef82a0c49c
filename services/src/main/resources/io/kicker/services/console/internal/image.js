// A camera's picture, which the IOC has cut down to size and scaled to bytes.
import { element, setText } from './dom.js';
import * as format from './format.js';

const OPAQUE = 255;

function toImageData({ columns, rows, colours, bytes }) {
  const levels = atob(bytes);
  const image = new ImageData(columns, rows);
  image.data.fill(OPAQUE);
  for (let pixel = 0; pixel < columns * rows; pixel++) {
    for (let part = 0; part < 3; part++) {
      image.data[4 * pixel + part] = levels.charCodeAt(colours * pixel + (part % colours));
    }
  }
  return image;
}

export function makeImage(name) {
  const canvas = element('canvas');
  canvas.role = 'img';
  canvas.ariaLabel = `The picture of ${name}`;
  const legend = element('p.legend');
  return {
    element: element('div.image', canvas, legend),
    show({ picture, width }) {
      if (!picture) return;
      canvas.width = picture.columns;
      canvas.height = picture.rows;
      canvas.getContext('2d').putImageData(toImageData(picture), 0, 0);
      const reduced = picture.columns < width ? `, reduced to ${picture.columns} × ${picture.rows}` : '';
      setText(legend, `Levels from ${format.number(picture.low)} to ${format.number(picture.high)}${reduced}`);
    },
  };
}

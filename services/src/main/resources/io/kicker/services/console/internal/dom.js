// Builds elements. Strings only ever become text nodes, so nothing from the IOC can be taken for markup.

export const byId = (id) => document.getElementById(id);

/** An element, given as `tag.class.class`, with its children. */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children);
  return node;
}

/** Leaves a node alone if its text is right already, so that the reader's selection stays. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function setTexts(nodes, texts) {
  for (const [place, text] of texts.entries()) setText(nodes[place], text);
}

export function closeButton(what, close) {
  const button = element('button', '×');
  button.ariaLabel = `Close ${what}`;
  button.onclick = close;
  return button;
}

/** A row of headings, each given as [text, classes]. */
export function headings(columns) {
  return element('tr', ...columns.map(([text, classes = '']) => element(`th${classes}`, text)));
}

/** Makes `parent` hold just these nodes, in order, without taking the focus from one that stays. */
export function arrange(parent, nodes) {
  const focused = document.activeElement;
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  nodes.forEach((node, place) => {
    if (parent.children[place] !== node) parent.insertBefore(node, parent.children[place] ?? null);
  });
  if (document.activeElement !== focused && focused?.isConnected) focused.focus({ preventScroll: true });
}

/** Keeps one part for each key. A part has an `element`, and perhaps `dispose()`. */
export class Parts {
  #parts = new Map();

  constructor(parent) {
    this.parent = parent;
  }

  /** Shows the parts of these keys, making those that are new, and returns them. */
  show(keys, make) {
    const kept = new Map([...new Set(keys)].map((key) => [key, this.#parts.get(key) ?? make(key)]));
    for (const [key, part] of this.#parts) if (!kept.has(key)) part.dispose?.();
    this.#parts = kept;
    arrange(
      this.parent,
      [...kept.values()].map((part) => part.element),
    );
    return kept;
  }
}

// Makes one tree look like another while keeping its nodes, and so their focus and scrolling.

/** What has `data-keep`, and whether a `details` is open, belong to the person. */
export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute('data-keep')) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== 'open') old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

/** A node stands for the same thing as another if it is the same in this. */
function identity(node) {
  const target = node.querySelector?.(':scope > th > a')?.getAttribute('href');
  return [node.nodeName, node.id || target || node.getAttribute?.('href') || node.getAttribute?.('action')].join();
}

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    if (!spare.has(identity(child))) spare.set(identity(child), []);
    spare.get(identity(child)).push(child);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const kept = spare.get(identity(child))?.shift();
    if (kept) morph(kept, child);
    return kept ?? child;
  });
  [...spare.values()].flat().forEach((child) => child.remove());
  // A node that is moved loses the focus, so the others are moved around the one that has it.
  let previous = null;
  for (const child of wanted) {
    const inPlace = child.parentNode === old && child.previousSibling === previous;
    if (!inPlace && !child.contains(document.activeElement)) {
      previous ? previous.after(child) : old.prepend(child);
    }
    previous = child;
  }
}

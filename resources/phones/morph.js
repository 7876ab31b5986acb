// Makes the page look like new HTML while keeping its elements, and with them focus, scrolling and half-typed text.

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

function morphChildren(parent, wanted) {
  const named = new Map([...parent.children].filter(key).map((child) => [key(child), child]));
  const wantedKeys = new Set([...wanted.children].map(key));
  for (const [name, child] of named) {
    if (!wantedKeys.has(name)) child.remove();
  }
  let next = parent.firstChild;
  for (const node of [...wanted.childNodes]) {
    const old = key(node) ? named.get(key(node)) : next && !key(next) && next;
    if (!old || old.nodeName !== node.nodeName) {
      parent.insertBefore(node, next);
      continue;
    }
    // Moving an element would take its focus, so those before it give way instead.
    while (next !== old && next && !key(next)) next = removed(next);
    if (next === old) next = old.nextSibling;
    else parent.insertBefore(old, next);
    morphNode(old, node);
  }
  while (next) next = removed(next);
}

// An element is known by its id, or by that of the first thing in it that has one.
function key(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return "";
  const inner = node.querySelector("[id]");
  return node.getAttribute("id") || (inner ? `${node.nodeName} ${inner.getAttribute("id")}` : "");
}

function removed(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

function morphNode(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  if (old.nodeName === "DETAILS" && old.firstElementChild?.textContent === node.firstElementChild?.textContent) {
    node.open = old.open;
  }
  const { value, checked } = node;
  morphAttributes(old, node);
  morphChildren(old, node);
  if (old.matches("input, textarea, select") && !old.isEdited && old !== document.activeElement) {
    old.value = value;
    old.checked = checked;
  }
}

function morphAttributes(old, node) {
  for (const { name } of [...old.attributes]) {
    if (!node.hasAttribute(name) && name !== "viewBox") old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (name === "href" && old.matches(".ground")) swapWhenLoaded(old, node);
    else if (old.getAttribute(name) !== value && !old.matches(".ground")) old.setAttribute(name, value);
  }
}

// The old ground stays until the new one is there, or the map would blink at every step.
function swapWhenLoaded(old, node) {
  const address = node.getAttribute("href");
  if ((old.awaited ?? old.getAttribute("href")) === address) return;
  old.awaited = address;
  const picture = new Image();
  picture.onload = () => {
    if (old.awaited !== address) return;
    for (const { name, value } of node.attributes) old.setAttribute(name, value);
  };
  picture.onerror = () => (old.awaited = "");
  picture.src = address;
}

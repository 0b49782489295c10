// Elements are only ever built here, and a string only ever becomes a text node.

const isShown = (value) => value !== null && value !== undefined && value !== false;
const nodes = (children) => children.flat(Infinity).filter(isShown);

function build(element, classes, [first, ...rest]) {
  const hasAttributes = first?.constructor === Object;
  if (classes.length > 0) element.classList.add(...classes);
  for (const [name, value] of Object.entries(hasAttributes ? first : {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(hasAttributes ? rest : [first, rest]));
  return element;
}

/** h("p.note", {title: "Optional attributes", onclick, "--width": 1}, "text", child, [more], null) */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, content);
}

export function svg(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, content);
}

/** Replaces an element's content. The focus passes to the new element that has the same data-key. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...nodes(children));
  if (!focused) return;
  const heir = [...element.querySelectorAll("[data-key]")].find((e) => e.dataset.key === focused.dataset.key);
  if (!heir) element.tabIndex = -1;
  (heir ?? element).focus({ preventScroll: true });
}

/** Returns a function that shows a view in an element, and makes it only when its name changes. */
export function slot(element) {
  let name, view;
  return (wanted, make, state) => {
    if (wanted !== name) {
      [name, view] = [wanted, make()];
      fill(element, view.element);
      scrollTo(0, 0);
    }
    view.update(state);
  };
}

// Text only ever reaches the page through `textContent`, so pasted text stays text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 * @returns {T}
 */
export function find(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} [children]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, children = []) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function save(file, name) {
  make("a", { href: URL.createObjectURL(file), download: name }).click();
}

/**
 * @param {HTMLElement} button
 * @param {() => string} text
 */
export function copies(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1200);
    } catch {
      // Pages that are served over plain HTTP get no clipboard.
      prompt("Copy this:", text());
    }
  });
}

/**
 * Gives a menu these items, unless it has them, and chooses one.
 * @param {HTMLSelectElement} menu
 * @param {{value: string, label: string}[]} items
 * @param {string} chosen
 */
export function offer(menu, items, chosen) {
  const isSame = String([...menu.options].map(({ value }) => value)) === String(items.map(({ value }) => value));
  if (!isSame) menu.replaceChildren(...items.map(({ value, label }) => make("option", { value }, [label])));
  menu.value = chosen;
}

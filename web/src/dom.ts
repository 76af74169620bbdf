/** Small tools for the document. Text only ever goes in as text. */

import type { Message, Word } from "./protocol";

let words: Record<string, string> = {};

export function say(id: Word): string {
  return lookUp(id);
}

/** For ids that the compiler cannot see. The engine's tests check those in `index.html`. */
function lookUp(id = ""): string {
  return words[id] ?? id;
}

export function translate(catalogue: Record<string, string>): void {
  words = catalogue;
  for (const node of all("[data-say]")) node.textContent = lookUp(node.dataset.say);
  for (const node of all("[data-label]")) {
    node.setAttribute("aria-label", lookUp(node.dataset.label));
  }
}

export function find(selector: string): HTMLElement;
export function find<Kind>(selector: string, kind: new () => Kind): Kind;
export function find(selector: string, kind: new () => unknown = HTMLElement): unknown {
  const node = document.querySelector(selector);
  if (!(node instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return node;
}

export function all<Kind extends HTMLElement = HTMLElement>(selector: string): Kind[] {
  return [...document.querySelectorAll<Kind>(selector)];
}

export function input(selector: string): HTMLInputElement {
  return find(selector, HTMLInputElement);
}

/** The value of a group of radio buttons. */
export function chosen(name: string): string {
  return input(`input[name=${name}]:checked`).value;
}

export function onChoice(name: string, listener: () => void): void {
  for (const radio of all(`input[name=${name}]`)) radio.addEventListener("change", listener);
}

/** Shows the part that a group of radio buttons names, and hides its siblings. */
export function showChosen(name: string): void {
  for (const part of all(`[data-${name}]`)) part.hidden = part.dataset[name] !== chosen(name);
}

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function paragraphs(texts: string[], className = ""): HTMLElement[] {
  return texts.map((text) => el("p", className, text));
}

/** A message, with the mistake underlined in the user's own text. */
export function explained({ text, quote, hint }: Message, className = ""): HTMLElement {
  if (!quote) return el("p", className, hint ? `${text}: ${hint}` : text);
  const line = el("code", "", quote.before, el("mark", "", quote.fault), quote.after);
  return el("p", className, text, "\n", line, hint ? `\n${hint}` : "");
}

export function button(
  className: string,
  act: () => void,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const node = el("button", className, ...children);
  node.addEventListener("click", act);
  return node;
}

export function download(file: File): void {
  const link = Object.assign(el("a", ""), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadButton(file: File, className = ""): HTMLButtonElement {
  const label = lookUp(`page-get-${file.name.replace(".", "-")}`);
  return button(className, () => download(file), label, el("small", "", file.name));
}

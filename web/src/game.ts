/** The game that all three jobs are about, and the mistakes in it. */

import { all, button, chosen, explained, find, onChoice, say, showChosen } from "./dom";
import type { Builtin, Failure, GameSource } from "./protocol";

const builtin = find("#builtin", HTMLSelectElement);
const text = find("#text", HTMLTextAreaElement);
const error = find("#game-error");
const fields = all<HTMLInputElement>("#form [name]");

export function game(): GameSource {
  const filled = fields.filter((field) => field.type !== "checkbox" || field.checked);
  const form = Object.fromEntries(filled.map((field) => [field.name, field.value]));
  const source = chosen("source");
  if (source === "builtin") return { builtin: builtin.value };
  return source === "text" ? { text: text.value } : { form };
}

export function listGames(games: Builtin[]): void {
  if (builtin.length > 0) return;
  builtin.append(...games.map(({ name, rules }) => new Option(`${name}: ${rules}`, name)));
}

export function onGameChange(listener: () => void): void {
  find("#game").addEventListener("input", listener);
}

/** Puts the message under the field that is at fault, or else under them all. */
export function showFailure(failure: Failure | null): void {
  const field = fields.find((field) => field.name === failure?.field);
  for (const other of fields) other.setAttribute("aria-invalid", String(other === field));
  (field?.parentElement ?? find("#form")).after(error);
  field?.closest("details")?.setAttribute("open", "");
  error.replaceChildren(...(failure ? [explained(failure.message)] : []));
  const soFar = failure?.soFar;
  if (soFar) error.append(button("", () => replaceText(soFar), say("page-edit-so-far")));
}

/** As if typed, so that it can be undone. */
function replaceText(replacement: string): void {
  text.focus();
  text.select();
  document.execCommand("insertText", false, replacement);
  text.scrollTop = 0;
}

onChoice("source", () => showChosen("source"));
showChosen("source");

/** Marking: the class table, each pupil's marked grid, and the gradebook. */

import { button, downloadButton, el, find, input, paragraphs, say } from "./dom";
import { onFiles } from "./drop";
import { Engine } from "./engine";
import { game } from "./game";
import type { MarkedCell, Marks, Pile, Work } from "./protocol";

const engine = new Engine();
const marks = find("#marks");
const dialog = find("#pupil", HTMLDialogElement);
const useGame = input("#use-game");
let work: File[] = [];
let key: File[] = [];

function pile(): Pile {
  return { game: useGame.checked && key.length === 0 ? game() : null, keyFiles: key.length };
}

export async function showMarks(): Promise<void> {
  const count = (files: File[]): string =>
    files.length ? `${say("page-files")} ${files.length}` : "";
  find("#work output").textContent = count(work);
  find("#key output").textContent = count(key);
  useGame.disabled = key.length > 0;
  engine.stop(null);
  marks.replaceChildren();
  if (work.length + key.length === 0) return;
  const result = await engine.call("marking", pile(), [...key, ...work]);
  if (!result) return;
  if ("error" in result) {
    marks.replaceChildren(el("p", "error", result.error.message));
    return;
  }
  const { head, rows, notes } = result.reply;
  const downloads = result.files.map((file, index) => downloadButton(file, index ? "" : "main"));
  const top = el("tr", "", ...head.map((text) => el("th", "", text)));
  const table = rows.length > 0 ? [el("table", "class", top, ...rows.map(line))] : [];
  marks.replaceChildren(el("div", "bar", ...downloads), ...paragraphs(notes, "note"), ...table);
}

function line(row: Marks["rows"][number]): HTMLElement {
  const [name = "", status = "", ...rest] = row.cells;
  const pupil = el(
    "td",
    "",
    button("link", () => open(name, row), name),
  );
  const verdict = el("td", `status ${row.status}`, status);
  return el("tr", "", pupil, verdict, ...rest.map((text) => el("td", "", text)));
}

async function open(name: string, { file, report }: Marks["rows"][number]): Promise<void> {
  const result = await engine.call("work", { ...pile(), file, report }, [...key, ...work]);
  if (!result) return;
  const close = button("", () => dialog.close(), say("page-close"));
  const body = "error" in result ? [el("p", "error", result.error.message)] : marked(result.reply);
  dialog.replaceChildren(el("div", "bar", el("h2", "", name), close), ...body);
  dialog.showModal();
}

function marked({ summary, details, sheets }: Work): HTMLElement[] {
  const grid = ({ name, head, rows }: Work["sheets"][number]): HTMLElement => {
    const top = el("tr", "", ...["", ...head].map((text) => el("th", "", text)));
    const lines = rows.map((row) =>
      el("tr", "", el("th", "", `${row.side}`), ...row.cells.map(cell)),
    );
    const table = el("div", "scroll", el("table", "matrix sheet", top, ...lines));
    return el("figure", "", table, el("figcaption", "", `${name}. ${say("page-legend")}`));
  };
  return [el("p", "", el("b", "", summary)), ...sheets.map(grid), ...paragraphs(details, "item")];
}

function cell({ text, fill, mark, remark }: MarkedCell): HTMLElement {
  const node = el("td", mark ?? "", text);
  node.title = remark ?? "";
  node.style.background = fill ?? "";
  return node;
}

onFiles("#work", (files) => {
  const same = (one: File, other: File): boolean =>
    one.name === other.name && one.size === other.size && one.lastModified === other.lastModified;
  work = [...work.filter((old) => !files.some((file) => same(file, old))), ...files];
  void showMarks();
});
onFiles("#key", (files) => {
  key = files;
  void showMarks();
});
useGame.addEventListener("change", showMarks);
find("#clear").addEventListener("click", () => {
  [work, key] = [[], []];
  void showMarks();
});

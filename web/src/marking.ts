/** Marking: the class table, each pupil's marked grid, and the gradebook. */

import { button, downloadButton, el, explained, find, input, paragraphs, say } from "./dom";
import { onFiles } from "./drop";
import { Engine } from "./engine";
import { game } from "./game";
import type { ClassRow, Desk, MarkedCell, MarkedSheet, PupilsWork } from "./protocol";

const engine = new Engine();
const marks = find("#marks");
const dialog = find("#pupil", HTMLDialogElement);
const useGame = input("#use-game");
let work: File[] = [];
let key: File[] = [];

function desk(): Desk {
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
  const result = await engine.call({ job: "marking", desk: desk() }, [...key, ...work]);
  if (!result) return;
  if ("error" in result) {
    marks.replaceChildren(explained(result.error.message, "error"));
    return;
  }
  const { tasks, rows, notes } = result.reply;
  const head = [say("page-pupil"), say("page-status"), ...tasks, ""];
  const downloads = result.files.map((file, index) => downloadButton(file, index ? "" : "main"));
  const top = el("tr", "", ...head.map((text) => el("th", "", text)));
  const table = rows.length > 0 ? [el("table", "class", top, ...rows.map(line))] : [];
  marks.replaceChildren(el("div", "bar", ...downloads), ...paragraphs(notes, "note"), ...table);
}

function line(row: ClassRow): HTMLElement {
  const link = button("link", () => open(row), row.pupil);
  const verdict = el("td", `status ${row.status}`, row.verdict);
  const points = row.points.map((point) => el("td", "", `${point ?? ""}`));
  return el("tr", "", el("td", "", link), verdict, ...points, el("td", "", row.remark));
}

async function open({ pupil, file, report }: ClassRow): Promise<void> {
  const result = await engine.call({ job: "work", desk: desk(), file, report }, [...key, ...work]);
  if (!result) return;
  const close = button("", () => dialog.close(), say("page-close"));
  const body =
    "error" in result ? [explained(result.error.message, "error")] : marked(result.reply);
  dialog.replaceChildren(el("div", "bar", el("h2", "", pupil), close), ...body);
  dialog.showModal();
}

function marked({ view: { summary, sheets }, details }: PupilsWork): HTMLElement[] {
  const grid = ({ name, head, rows }: MarkedSheet): HTMLElement => {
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

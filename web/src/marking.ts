/** Marking: the class table, each pupil's marked grid, and the gradebook. */

import { button, downloadButton, el, explained, find, input, paragraphs, say } from "./dom";
import { onFiles } from "./drop";
import { Engine, type Result } from "./engine";
import { game } from "./game";
import type {
  ClassRow,
  ClassTable,
  Desk,
  MarkedCell,
  MarkedSheet,
  Piece,
  PupilsWork,
} from "./protocol";

const engine = new Engine();
const marks = find("#marks");
const dialog = find("#pupil", HTMLDialogElement);
const useGame = input("#use-game");
let work: File[] = [];
let key: File[] = [];
let decisions: File[] = [];
let crashed: number[] = [];

function desk(): Desk {
  const chosen = useGame.checked && key.length === 0 ? game() : null;
  return { game: chosen, keyFiles: key.length, decisionFiles: decisions.length, crashed };
}

function attached(): File[] {
  return [...key, ...decisions, ...work];
}

/** A crash ends the whole call, so the class is marked again without the file that caused it. */
async function mark(): Promise<Result<ClassTable>> {
  crashed = [];
  for (;;) {
    const result = await engine.call({ job: "marking", desk: desk() }, attached());
    const file = result && "error" in result ? result.crashedAfter : undefined;
    if (file === undefined || crashed.includes(file)) return result;
    crashed.push(file);
  }
}

export async function showMarks(): Promise<void> {
  const count = (files: File[]): string =>
    files.length ? `${say("page-files")} ${files.length}` : "";
  find("#work output").textContent = count(work);
  find("#key output").textContent = count(key);
  find("#decisions output").textContent = count(decisions);
  useGame.disabled = key.length > 0;
  engine.stop(null);
  marks.replaceChildren();
  if (work.length + key.length === 0) return;
  const result = await mark();
  if (!result) return;
  if ("error" in result) {
    marks.replaceChildren(explained(result.error.message, "error"));
    return;
  }
  const { tasks, rows, notes } = result.reply;
  const head = [say("page-pupil"), say("page-status"), ...tasks, say("page-mark"), ""];
  const downloads = result.files.map((file, index) => downloadButton(file, index ? "" : "main"));
  const top = el("tr", "", ...head.map((text) => el("th", "", text)));
  const table = rows.length > 0 ? [el("table", "class", top, ...rows.map(line))] : [];
  marks.replaceChildren(el("div", "bar", ...downloads), ...paragraphs(notes, "note"), ...table);
}

function line(row: ClassRow): HTMLElement {
  const link = (piece: Piece, text: string): HTMLElement =>
    button("link", () => open(row.pupil, piece), text);
  const [first, ...others] = row.work;
  const name = el("td", "", first ? link(first, row.pupil) : row.pupil);
  const verdict = el("td", `status ${row.status ?? "missing"}`, row.verdict);
  const numbers = [...row.points, row.mark].map((number) => el("td", "", `${number ?? ""}`));
  const more = others.map((piece) => el("div", "", link(piece, piece.label)));
  return el("tr", "", name, verdict, ...numbers, el("td", "", row.remark, ...more));
}

async function open(pupil: string, { file, row }: Piece): Promise<void> {
  const result = await engine.call({ job: "work", desk: desk(), file, row }, attached());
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
onFiles("#decisions", (files) => {
  decisions = [
    ...decisions.filter((old) => files.every((file) => file.name !== old.name)),
    ...files,
  ];
  void showMarks();
});
useGame.addEventListener("change", showMarks);
find("#clear").addEventListener("click", () => {
  [work, key, decisions] = [[], [], []];
  void showMarks();
});

/** The tables of scores: drawing them, revealing them step by step, and moving about in them. */

import { el, find } from "./dom";
import type { Band, LessonView, ScoreCell, ScoreTable } from "./protocol";

const ARROWS: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const tables = find("#tables");
const cells = new Map<HTMLElement, ScoreCell>();
/** The buttons of every row, over all the bands. */
let rows: HTMLElement[][] = [];

export function draw(lesson: LessonView | null, choose: (cell: ScoreCell) => void): void {
  cells.clear();
  rows = [];
  const figure = ({ caption, bands }: ScoreTable): HTMLElement => {
    const drawn = el("div", "scroll", ...bands.map((band) => drawBand(band, choose)));
    return el("figure", "", drawn, el("figcaption", "", caption));
  };
  tables.replaceChildren(...(lesson?.tables ?? []).map(figure));
  rows[0]?.[0]?.setAttribute("tabindex", "0");
}

function drawBand(band: Band, choose: (cell: ScoreCell) => void): HTMLElement {
  const head = [band.corner, ...band.head].map((text) => el("th", "", text));
  const table = el("table", "matrix", el("tr", "", ...head));
  for (const row of band.rows) {
    const line = el("tr", "", el("th", row?.isStart ? "start" : "", row?.side ?? "⋮"));
    const buttons: HTMLElement[] = [];
    for (const cell of row?.cells ?? []) {
      const place = line.appendChild(el("td", ""));
      if (!cell?.spot) continue;
      const node = place.appendChild(el("button", ""));
      Object.assign(node, { tabIndex: -1, title: cell.position, onclick: () => choose(cell) });
      cells.set(node, cell);
      buttons.push(node);
    }
    if (buttons.length > 0) rows.push(buttons);
    table.append(line);
  }
  return table;
}

/** Shows the scores that the method has found by this step. */
export function reveal(step: number, isLast: boolean): void {
  for (const [node, cell] of cells) {
    const isShown = cell.step <= step;
    node.textContent = isShown ? cell.text : "";
    node.dataset.shade = isShown ? cell.shade : "";
    node.classList.toggle("answer", isLast && cell.isAnswer);
    node.setAttribute("aria-label", `${cell.position}: ${node.textContent}`);
  }
}

export function highlight(current: string | null, targets: string[]): void {
  for (const [node, cell] of cells) {
    const position = cell.position ?? "";
    node.classList.toggle("current", position === current);
    node.classList.toggle("target", position !== current && targets.includes(position));
  }
}

tables.addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  const from = event.target;
  if (!arrow || !(from instanceof HTMLElement)) return;
  const row = rows.findIndex((row) => row.includes(from));
  rows[row + arrow[0]]?.[(rows[row]?.indexOf(from) ?? 0) + arrow[1]]?.focus();
  event.preventDefault();
});

// The table is one stop for the Tab key, at the cell that was visited last.
tables.addEventListener("focusin", (event) => {
  if (!(event.target instanceof HTMLButtonElement)) return;
  for (const node of cells.keys()) node.tabIndex = node === event.target ? 0 : -1;
});

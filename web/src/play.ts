/** One position: its moves, its reasons and its tree. Choosing a move plays it against the solver. */

import { button, el, explained, find, paragraphs, say } from "./dom";
import { Engine } from "./engine";
import { game } from "./game";
import { highlight } from "./matrix";
import type { MoveView, ScoreCell, Spot } from "./protocol";

const engine = new Engine();
const panel = find("#position");
const reasons = find("#reasons");
let moves: MoveView[] = [];

export function leave(): void {
  engine.stop(null);
  moves = [];
  highlight(null, []);
  panel.replaceChildren(el("p", "hint", say("page-click")));
  reasons.replaceChildren();
}

/** A cell that a move leads to makes that move. Any other begins a new game. */
export function choose(cell: ScoreCell): void {
  const move = moves.find((move) => move.position === cell.position);
  if (move) void play(move);
  else if (cell.spot) void visit(cell.spot, null);
}

function play(move: MoveView): Promise<void> {
  return visit(move.spot, `${say("page-your-move")} ${move.label} → ${move.position}.`);
}

async function visit(spot: Spot, ownMove: string | null): Promise<void> {
  const solverMoves = ownMove !== null;
  const result = await engine.call({ job: "position", game: game(), spot, solverMoves });
  if (!result) return;
  const hadFocus = panel.contains(document.activeElement);
  leave();
  if ("error" in result) {
    panel.replaceChildren(explained(result.error.message, "error"));
    return;
  }
  const { reply } = result;
  moves = reply.moves;
  highlight(
    reply.position,
    moves.map((move) => move.position),
  );
  const played = [ownMove, reply.reply].filter((line) => line !== null).join(" ");
  const buttons = [...moves.map(moveButton), button("", leave, say("page-leave"))];
  const verdict = el("p", "", played, " ", el("b", "", reply.verdict));
  panel.replaceChildren(verdict, el("div", "bar", ...buttons));
  if (hadFocus) buttons[0]?.focus();

  const lines = reply.reasons.flatMap(({ text, isItem }) =>
    paragraphs([text], isItem ? "item" : ""),
  );
  if (lines.length > 0) reasons.append(el("h2", "", say("page-why")), ...lines);
  if (reply.tree) {
    const src = `data:image/svg+xml,${encodeURIComponent(reply.tree)}`;
    reasons.append(
      el("div", "scroll", Object.assign(el("img", ""), { src, alt: say("page-tree") })),
    );
  }
}

function moveButton(move: MoveView): HTMLElement {
  const score = el("span", "score", move.score);
  score.dataset.shade = move.shade;
  return button("move", () => play(move), `${move.label} → ${move.position} `, score);
}

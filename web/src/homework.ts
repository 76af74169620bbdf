/** Homework: a class list in, the handouts and the key out. */

import { downloadButton, el, explained, find, input, paragraphs, say } from "./dom";
import { Engine } from "./engine";
import { game } from "./game";
import type { Word } from "./protocol";

const engine = new Engine();
const names = find("#names", HTMLTextAreaElement);
const listFile = input("#class-file");
const handout = find("#handout");

/** Handouts that no longer fit what is on the screen are not left to be downloaded. */
export function clearHomework(): void {
  engine.stop(null);
  handout.replaceChildren();
  input("#count").disabled = list().length > 0;
}

function list(): File[] {
  return names.value.trim() ? [new File([names.value], "")] : [...(listFile.files ?? [])];
}

async function make(): Promise<void> {
  const [count, seed] = [input("#count").value, input("#seed").value];
  const key = [...(input("#earlier-key").files ?? [])];
  const order = { game: game(), count, seed, same: input("#same").checked, keyFiles: key.length };
  const result = await engine.call({ job: "handout", order }, [...key, ...list()]);
  if (!result) return;
  if ("error" in result) {
    handout.replaceChildren(explained(result.error.message, "error"));
    return;
  }
  const card = (title: Word, files: File[]): HTMLElement => {
    const buttons = files.map((file, index) => downloadButton(file, index ? "" : "main"));
    return el("article", "card", el("h2", "", say(title)), el("div", "bar", ...buttons));
  };
  const isForClass = (file: File): boolean => result.reply.forClass.includes(file.name);
  const forTeacher = result.files.filter((file) => !isForClass(file));
  handout.replaceChildren(
    ...paragraphs(result.reply.notes, "note"),
    card("page-for-class", result.files.filter(isForClass)),
    card("page-for-teacher", forTeacher),
  );
  handout.scrollIntoView({ block: "nearest" });
}

// The list is either typed or a file: the later one counts.
names.addEventListener("input", () => {
  listFile.value = "";
});
listFile.addEventListener("input", () => {
  names.value = "";
});
find("#class").addEventListener("input", clearHomework);
find("#make").addEventListener("click", make);

/** Joins the parts of the page, and puts it into the chosen language. */

import licences from "built/licences.txt";
import { chosen, find, input, onChoice, showChosen, translate } from "./dom";
import { Engine } from "./engine";
import { listGames, onGameChange } from "./game";
import { clearHomework } from "./homework";
import { showLesson } from "./lesson";
import { showMarks } from "./marking";

const engine = new Engine();

async function speak(): Promise<void> {
  const result = await engine.call({ job: "words" });
  if (!result || "error" in result) return;
  document.documentElement.lang = chosen("lang");
  translate(result.reply.words);
  listGames(result.reply.games);
  find("#loading").hidden = true;
  find("#app").hidden = false;
  clearHomework();
  await Promise.all([showLesson(), showMarks()]);
}

onGameChange(() => {
  clearHomework();
  void showLesson();
  if (input("#use-game").checked) void showMarks();
});
onChoice("view", () => showChosen("view"));
onChoice("lang", speak);
find("#licences").addEventListener("toggle", () => find("#licences pre").replaceChildren(licences));

const knowsRussian = navigator.languages.some((tag) => tag.startsWith("ru"));
input(`input[name=lang][value=${knowsRussian ? "ru" : "en"}]`).checked = true;
showChosen("view");
void speak();

// The text, as sentences that open to show where they come from.

import { fill, h, holdingStill } from "./dom.js";
import { reasons } from "./reasons.js";
import { button, growingList, panel, tag } from "./widgets.js";
import { origin } from "./words.js";

const AT_FIRST = 200;

export function textPanel(view) {
  const { snapshot } = view;
  const list = h("ol", { class: "sentences", onkeydown: move });
  const opener = (number) => list.querySelector(`#sentence-${number}`);
  const reviewed = view.run.steps.some((step) => step.key && step.snapshot === snapshot.snapshot);
  const before = new Set(view.change?.parent.sentences.map((sentence) => sentence.text));

  function row(sentence, at) {
    const number = at + 1;
    const item = h(
      "li",
      { class: `sentence ${sentence.origin}` },
      button(
        [
          h("span", { class: "number" }, String(number)),
          " ",
          h("bdi", { class: "words" }, sentence.text),
          " ",
          h(
            "span",
            { class: "tags" },
            reviewed && !before.has(sentence.text) && tag("Changed", "good"),
            " ",
            tag(origin(snapshot, sentence)[0], sentence.origin),
          ),
        ],
        () => choose(view.selected === number ? 0 : number),
        { id: `sentence-${number}`, "aria-controls": `why-${number}` },
      ),
      h("div", { id: `why-${number}`, class: "why" }),
    );
    reveal(item, number, number === view.selected);
    return item;
  }

  // A closed sentence keeps its contents, which may hold a change that is under way.
  function reveal(item, number, open) {
    const [control, why] = item.children;
    control.setAttribute("aria-expanded", open);
    item.classList.toggle("selected", open);
    why.hidden = !open;
    if (open && !why.hasChildNodes())
      fill(why, reasons(view, number), h("div", { id: `figure-${number}` }));
  }

  function choose(number) {
    holdingStill(`sentence-${number || view.selected}`, () => {
      for (const each of [view.selected, number].filter(Boolean))
        reveal(opener(each).parentNode, each, each === number);
      view.placeFigure(number);
    });
    view.select(number);
  }

  function move(event) {
    const from = Number(event.target.id.match(/^sentence-(\d+)$/)?.[1]);
    const to = { ArrowDown: from + 1, ArrowUp: from - 1, Home: 1, End: list.children.length }[
      event.key
    ];
    if (!from || !to || !opener(to) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    choose(to);
    opener(to).focus();
  }

  const whole = (summary, text) =>
    h("details", {}, h("summary", {}, summary), h("p", { class: "whole" }, text));
  const { result } = view.run;
  return panel(
    "text",
    "Text",
    h(
      "p",
      { class: "hint" },
      "Select a sentence to see where it comes from. The arrow keys move between them.",
    ),
    growingList(snapshot.sentences, row, list, Math.max(AT_FIRST, view.selected)),
    result?.snapshot === snapshot.snapshot &&
      h(
        "p",
        { class: "hint" },
        `Reading grade ${result.grade}, from ${result.original_grade} at step 0.`,
      ),
    whole("As one text, to copy", snapshot.text),
    result?.source && whole("The source", result.source),
  );
}

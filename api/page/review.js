// The review actions on one fact.

import { Problem } from "./api.js";
import { fill, h } from "./dom.js";
import { factText } from "./facts.js";
import { activity, button, field } from "./widgets.js";
import { capital } from "./words.js";

const PARTS = ["subject", "predicate", "object"];
const DONE = { pin: "pinned", delete: "deleted", restore: "restored", reword: "reworded" };
const MEANINGS = {
  pin: "Protect this fact in every later step",
  delete: "Leave this fact out",
  restore: "Put this fact back in the text",
  reword: "Say the same in other words",
};
const WORKING =
  "Writing and checking the text again. If the models must load, this can take a minute.";

let forms = 0;

export function reviewControls(view, fact, actions) {
  if (!view.canWrite) return null;
  const work = activity();
  const editor = h("div", {});
  const send = (action, words = () => ({})) =>
    work.run(WORKING, `It was not ${DONE[action]}.`, () =>
      view.review({ action, fact: fact.id, ...words() }),
    );

  const control = (action) =>
    button(
      capital(action),
      action === "reword" ? (event) => toggle(event.currentTarget) : () => send(action),
      {
        class: "small",
        title: MEANINGS[action],
        "aria-label": `${capital(action)}: ${factText(fact)}`,
        "aria-expanded": action === "reword" ? false : null,
      },
    );

  function toggle(opener) {
    work.clear();
    const open = !editor.hasChildNodes();
    opener.setAttribute("aria-expanded", open);
    fill(
      editor,
      open &&
        rewording(
          currentWords(view.snapshot, fact),
          (words) => send("reword", words),
          () => toggle(opener),
        ),
    );
    (editor.querySelector("input") ?? opener).focus();
  }

  return [h("div", { class: "actions" }, actions.map(control)), editor, work.element];
}

/** The fact as the snapshot now words it, which an earlier step may have changed. */
function currentWords(snapshot, fact) {
  return (
    snapshot.facts.find(({ sources }) => sources.length === 1 && sources[0] === fact.id) ?? fact
  );
}

function rewording(fact, send, close) {
  forms++;
  const inputs = PARTS.map((name) =>
    h("input", { id: `${name}-${forms}`, name, type: "text", value: fact[name], required: true }),
  );
  const opening = inputs.map((input) => input.value);

  function changes() {
    const changed = inputs.filter((input, at) => input.value !== opening[at]);
    if (!changed.length) throw new Problem("The words are the same. Change one of them first.");
    return Object.fromEntries(changed.map((input) => [input.name, input.value]));
  }

  function submit(event) {
    event.preventDefault();
    send(changes);
  }

  return h(
    "form",
    {
      class: "rewording",
      onsubmit: submit,
      onkeydown: (event) => event.key === "Escape" && close(),
    },
    inputs.map((input) => field(capital(input.name), input)),
    h(
      "div",
      { class: "actions" },
      h("button", { class: "primary small" }, "Save the wording"),
      button("Cancel", close, { class: "small" }),
    ),
  );
}

// Asks for a key.

import { key } from "./api.js";
import { h } from "./dom.js";
import { field, notice, title } from "./widgets.js";

export function signInView(refusal, carryOn) {
  const input = h("input", {
    id: "key",
    type: "password",
    required: true,
    autocomplete: "off",
    // A header can carry nothing else.
    pattern: "\\s*[!-~]+\\s*",
    title: "A key has no spaces or accents.",
  });
  function submit(event) {
    event.preventDefault();
    key.set(input.value.trim());
    carryOn();
  }
  return h(
    "div",
    { class: "narrow" },
    title("Plain English that you can check"),
    h(
      "p",
      { class: "lead" },
      "Turn a graph or a hard text into short sentences, and see why each one says what it says.",
    ),
    h(
      "form",
      { class: "panel", onsubmit: submit },
      refusal && h("div", { role: "alert" }, notice("bad", "That key was not accepted.", refusal)),
      field("Your key", input, "It is kept in this tab only, and forgotten when you close it."),
      h("button", { class: "primary" }, "Continue"),
    ),
    h("p", {}, "No key yet? Ask whoever runs this server. They make one with:"),
    h("pre", {}, "plaingraph keys create WORKSPACE"),
  );
}

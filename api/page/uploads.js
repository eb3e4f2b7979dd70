// Takes files, chosen or dropped, and sorts them into prose, graph files and a mapping.

import { Problem } from "./api.js";
import { fill, h } from "./dom.js";
import { choice } from "./widgets.js";

const MARKDOWN = /\.(md|markdown)$/i;
const PROSE_OR_TABLE = /\.txt$/i;
const MAPPING = /\.toml$/i;

export function uploads(onchange) {
  const input = h("input", {
    id: "files",
    type: "file",
    multiple: true,
    class: "unseen",
    "aria-describedby": "files-hint",
    onchange: changed,
  });
  const names = h("ul", { class: "file-names", "aria-live": "polite" });
  const asTable = h("input", { type: "checkbox", onchange });
  const tableChoice = choice(asTable, "The .txt files are tables of facts, not prose");
  tableChoice.hidden = true;

  const files = () => [...input.files];
  const isProse = (file) =>
    MARKDOWN.test(file.name) || (PROSE_OR_TABLE.test(file.name) && !asTable.checked);

  function changed() {
    fill(
      names,
      files().map((file) => h("li", {}, file.name)),
    );
    tableChoice.hidden = !files().some((file) => PROSE_OR_TABLE.test(file.name));
    onchange();
  }

  function take(dropped) {
    input.files = dropped;
    changed();
  }

  function sorted() {
    const prose = files().filter(isProse);
    const mappings = files().filter((file) => MAPPING.test(file.name));
    const graph = files().filter((file) => !prose.includes(file) && !mappings.includes(file));
    return { prose, graph, mappings };
  }

  const element = h(
    "div",
    {},
    h(
      "div",
      { class: "drop" },
      input,
      h("label", { for: "files", class: "button" }, "Choose files"),
      " or drop them here",
      h(
        "p",
        { id: "files-hint", class: "hint" },
        "A graph: tables, FHIR, RDF, OBO, GraphML or JSON, with any .toml mapping. Or prose to split: .md or .txt.",
      ),
      names,
    ),
    tableChoice,
  );
  return { element, take, sorted };
}

export async function proseInput(file) {
  try {
    const source = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return { source, markdown: MARKDOWN.test(file.name), name: file.name };
  } catch {
    throw new Problem(
      `${file.name} could not be read as text. Save it as UTF-8, and choose it again.`,
    );
  }
}

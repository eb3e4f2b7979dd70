// The part of the form that says what to start from: files, pasted text or a stored graph.

import { post, Problem } from "./api.js";
import { focus, h } from "./dom.js";
import { storedGraphs } from "./stored.js";
import { proseInput, uploads } from "./uploads.js";
import { choice, field } from "./widgets.js";

const KINDS = { files: "Files", prose: "Paste prose", rows: "Paste facts", stored: "Stored graph" };
const HEADER = "subject,predicate,object\n";

function lacking(message, id) {
  focus(id);
  return new Problem(message);
}

export function sources(onchange) {
  const radios = Object.keys(KINDS).map((value) =>
    h("input", {
      type: "radio",
      name: "source",
      value,
      checked: value === "files",
      onchange: update,
    }),
  );
  const kind = () => radios.find((radio) => radio.checked).value;
  const files = uploads(update);
  const prose = h("textarea", { id: "prose", rows: 8 });
  const markdown = h("input", { type: "checkbox" });
  const rows = h("textarea", { id: "rows", rows: 8, class: "code", spellcheck: "false" }, HEADER);
  const name = h("input", { id: "name", type: "text", autocomplete: "off" });
  const naming = field(
    "Name of the graph (optional)",
    name,
    "Give a stored graph's name to make a new version of it. Without a name, it is stored as a new graph.",
  );
  const stored = storedGraphs();
  const parts = {
    files: files.element,
    prose: h(
      "div",
      {},
      field("Prose to split into short sentences", prose),
      choice(markdown, "It is Markdown"),
    ),
    rows: field(
      "Facts, one to a line",
      rows,
      "The first line names the columns. A fact looks like this: Tenant,must pay,the rent",
    ),
    stored: stored.element,
  };

  const splits = () =>
    kind() === "prose" || (kind() === "files" && files.sorted().prose.length > 0);
  const needsStoring = () =>
    kind() === "rows" || (kind() === "files" && files.sorted().graph.length > 0 && !splits());

  function update() {
    for (const [value, part] of Object.entries(parts)) part.hidden = value !== kind();
    naming.hidden = !needsStoring();
    onchange({ splits: splits(), needsStoring: needsStoring() });
  }

  function choose(value) {
    radios.find((radio) => radio.value === value).checked = true;
    update();
  }

  /** Imports the files or rows, and moves on to the stored graph, so that a retry stores nothing twice. */
  async function store(signal) {
    const { graph, mappings } = kind() === "rows" ? pastedRows() : files.sorted();
    if (mappings.length > 1) throw lacking("Choose one .toml mapping at most.", "files");
    const body = new FormData();
    for (const file of graph) body.append("files", file);
    for (const file of mappings) body.append("mapping", file);
    // Two patients' files may share a name, and one must not become a version of the other.
    body.append(
      "name",
      name.value.trim() ||
        `${graph[0].name} (${new Date().toISOString().slice(0, 19).replace("T", " ")})`,
    );
    const result = await post("graphs", body, { signal });
    if (!result.facts) throw new Problem(result.notes.join(" "));
    choose("stored");
    await stored.showImport(result);
    return result;
  }

  function pastedRows() {
    if (["", HEADER.trim()].includes(rows.value.trim()))
      throw lacking("Add at least one fact under the first line.", "rows");
    return { graph: [new File([rows.value], "pasted.csv")], mappings: [] };
  }

  /** The job's inputs, where nothing needs storing first. */
  async function inputs() {
    if (kind() === "prose") {
      if (!prose.value.trim()) throw lacking("Paste some prose first.", "prose");
      return [{ source: prose.value, markdown: markdown.checked }];
    }
    if (kind() === "files") {
      const { prose, graph, mappings } = files.sorted();
      if (!prose.length) throw lacking("Choose a file with a graph or prose first.", "files");
      if (graph.length || mappings.length)
        throw lacking("Choose either prose or a graph's files, not both at once.", "files");
      return Promise.all(prose.map(proseInput));
    }
    if (!stored.graph()) throw lacking("Choose a graph first.", "graph-search");
    if (stored.topic() === undefined)
      throw lacking("Choose a topic from the list, or the whole graph.", "topic-search");
    return [{ graph: stored.graph(), about: stored.topic() || undefined }];
  }

  function dropped(fileList) {
    choose("files");
    files.take(fileList);
  }

  async function start(graph) {
    choose(graph ? "stored" : "files");
    await stored.search(graph ?? "");
  }

  const element = h(
    "div",
    {},
    h(
      "fieldset",
      {},
      h("legend", {}, "Start from"),
      h(
        "div",
        { class: "choices tabs" },
        radios.map((radio) => choice(radio, KINDS[radio.value])),
      ),
    ),
    Object.values(parts),
    naming,
  );
  return { element, start, dropped, needsStoring, splits, store, inputs };
}

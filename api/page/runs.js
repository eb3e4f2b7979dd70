// Lists earlier runs.

import { get, getAll } from "./api.js";
import { announce, fill, h } from "./dom.js";
import { activity, address, field, pagedList, tag, title } from "./widgets.js";
import { capital, moment, opening } from "./words.js";

const KINDS = [
  ["", "Any"],
  ["simplify", "From a graph"],
  ["split", "Split prose"],
];

function runCard(run) {
  const details = [
    run.about,
    run.version > 1 && `version ${run.version}`,
    run.profile,
    run.started && moment(run.started),
  ];
  return h(
    "li",
    { class: "card" },
    h("a", { id: `run-${run.run}`, href: address("run", run.run) }, run.graph),
    " ",
    run.kind === "split" && tag("Split"),
    run.text == null && tag("Unfinished", "warning"),
    h("p", { class: "hint" }, details.filter(Boolean).join(" · ")),
    h("p", {}, opening(run.text ?? "")),
  );
}

const select = (id, options, chosen) =>
  h(
    "select",
    { id, name: id },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

export async function runsView({ values, signal }) {
  const list = (filters) => {
    const empty = Object.values(filters).some(Boolean)
      ? "No run matches."
      : "There are no runs yet.";
    return pagedList("runs", filters, runCard, empty, signal);
  };
  const chosen = {
    graph: values.get("graph"),
    kind: values.get("kind"),
    profile: values.get("profile"),
  };
  const [profiles, jobs, first] = await Promise.all([
    getAll("profiles", {}, signal),
    get("jobs", { limit: 20 }, signal),
    list(chosen),
  ]);
  const results = h("div", {}, first);
  const work = activity();
  const names = h("datalist", { id: "graph-names" });

  async function suggest({ target }) {
    // Suggestions are a convenience: the filter itself reports any failure.
    const page = await get("graphs", { search: target.value, limit: 20 }, signal).catch(() => ({
      items: [],
    }));
    fill(
      names,
      page.items.map(({ graph }) => h("option", { value: graph })),
    );
  }

  function filter(event) {
    event.preventDefault();
    const filters = Object.fromEntries(new FormData(event.target));
    work.run("Loading…", "The runs could not be listed.", async () => {
      fill(results, await list(filters));
      history.replaceState(null, "", address("runs", "", filters));
      announce(results.querySelector(".empty")?.textContent ?? "The list is filtered.");
    });
  }

  const active = jobs.items.filter((job) => ["queued", "running"].includes(job.state));
  return h(
    "div",
    { class: "narrow" },
    title("Earlier runs"),
    active.map((job) =>
      h(
        "p",
        { class: "notice" },
        h("a", { href: address("job", job.job) }, `A job is ${job.state}`),
      ),
    ),
    h(
      "form",
      { class: "filters", onsubmit: filter },
      field(
        "Graph",
        h("input", {
          id: "graph",
          name: "graph",
          type: "text",
          list: names.id,
          autocomplete: "off",
          value: chosen.graph,
          onfocus: suggest,
          oninput: suggest,
        }),
      ),
      names,
      field("Kind", select("kind", KINDS, chosen.kind)),
      field(
        "Profile",
        select(
          "profile",
          [["", "Any"], ...profiles.map(({ name }) => [name, capital(name)])],
          chosen.profile,
        ),
      ),
      h("button", {}, "Filter"),
    ),
    work.element,
    results,
  );
}

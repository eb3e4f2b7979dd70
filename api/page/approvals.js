// Lists approvals, and says which went stale when their graph changed.

import { h } from "./dom.js";
import { factView } from "./facts.js";
import { address, growingList, notice, pagedList, panel, title } from "./widgets.js";
import { moment, opening } from "./words.js";

export function approvalNotice(approval) {
  const who = `Key ${approval.key} approved this text on ${moment(approval.approved)}.`;
  if (!approval.stale) return notice("good", "Approved.", who);
  return notice("warning", "Stale approval.", `${who} The graph has changed since version ${approval.version}.`);
}

const card = (approval) =>
  h("li", { class: "card" },
    h("a", { href: address("snapshot", approval.snapshot) }, approval.about || approval.graph),
    h("p", {}, opening(approval.text)),
    approvalNotice(approval));

export async function approvalsView({ signal }) {
  const [stale, current] = await Promise.all([
    pagedList("approvals", { stale: true }, card, "No approval is stale.", signal),
    pagedList("approvals", { stale: false }, card, "No approval is current.", signal),
  ]);
  return h("div", { class: "narrow" }, title("Approvals"), panel("stale", "Stale", stale), panel("current", "Current", current));
}

// Says whether everything is on the disk, and asks when a shot was changed elsewhere.

import { $, count, say, seconds } from "./dom.js";
import { settle, unsaved } from "./drafts.js";
import { state, watch } from "./state.js";

let dismissed = "";

const inConflict = () => unsaved().find((draft) => draft.theirs);

function summary(sheet) {
  return [
    sheet.time === null ? sheet.kind : `disrupted at ${seconds(sheet.time)}`,
    sheet.cause,
    sheet.intentional && "intentional",
    sheet.mitigation_time !== null && "mitigated",
    sheet.intervals.length > 0 && count(sheet.intervals.length, "interval"),
    sheet.reviewed && "reviewed",
    sheet.note && `“${sheet.note}”`,
  ].filter(Boolean).join(", ");
}

function draw() {
  const waiting = unsaved();
  const failed = waiting.find((draft) => draft.problem);
  const conflict = inConflict();
  const [className, textContent] = failed || conflict ? ["failed", "Not saved"] : waiting.length > 0 ? ["busy", "Saving…"] : ["", state.problem ? "" : "Saved"];
  Object.assign($("saving"), { className, textContent });
  say("banner", failed ? `Edits to ${count(waiting.length, "shot")} are not saved. ${failed.problem} This tab keeps them, and tries again.` : state.problem);
  $("notice-text").textContent = state.notice;
  $("notice").hidden = !state.notice || state.notice === dismissed;
  if (!conflict) return $("conflict").close();
  $("conflict-text").textContent = `Shot ${state.rows[conflict.key].name} was changed in another tab or process after you opened it.`;
  $("theirs").textContent = summary(conflict.theirs.sheet);
  $("mine").textContent = summary(conflict.sheet);
  if (!$("conflict").open) {
    $("conflict").showModal();
    $("conflict").focus(); // so that an Enter that was typed ahead chooses nothing
  }
}

export function start() {
  $("take-theirs").addEventListener("click", () => settle(inConflict(), false));
  $("keep-mine").addEventListener("click", () => settle(inConflict(), true));
  $("dismiss").addEventListener("click", () => {
    dismissed = state.notice;
    draw();
  });
  addEventListener("beforeunload", (event) => unsaved().length > 0 && event.preventDefault());
  watch("saving", draw);
}

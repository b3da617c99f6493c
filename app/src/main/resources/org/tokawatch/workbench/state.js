// What the page shows. Modules change it and name what changed; views redraw once, before the next frame.

export const state = {
  session: null,
  rows: [], // by key
  shown: [], // the rows that match the search, in order
  classes: [],
  findings: [],
  task: "",
  problem: "", // with the label file or the connection
  notice: "", // of labels that another program wrote over
  key: null, // of the shot that was last asked for
  shot: null, // the one on the stage: its key, record, draft and suggestion
  error: "", // why there is none
  pinned: null, // the shot that it is compared with
  aligned: false,
  signals: [],
  view: { from: 0, to: 1 },
  cursor: 0,
  hover: null,
  selection: null,
  preview: null, // the labels as they would be if the drag ended now
};

const views = [];
const dirty = new Set();

/** The topics are: list, shot, labels, adopted (labels from elsewhere), saving, scores, view, cursor and layout. */
export function watch(topics, draw) {
  views.push({ topics: topics.split(" "), draw });
}

export function changed(topics) {
  if (dirty.size === 0) queueMicrotask(redraw);
  topics.split(" ").forEach((topic) => dirty.add(topic));
}

function redraw() {
  const due = views.filter((view) => view.topics.some((topic) => dirty.has(topic)));
  dirty.clear();
  due.forEach((view) => view.draw());
}

/** The open shot's labels, as they are drawn. */
export const sheet = () => state.preview ?? state.shot.draft.sheet;

const PALETTE = ["#3b8bd9", "#e8912d", "#2fa876", "#d6568f", "#8f6fdb", "#b5a21c", "#22a7b8", "#cf5b3f", "#7c8b9c"];

export function classColour(name) {
  const place = state.classes.indexOf(name);
  return PALETTE[place] ?? `hsl(${place * 137.5} 50% 55%)`;
}

export const byModel = (labelled) => labelled.source.includes("model-labelled");

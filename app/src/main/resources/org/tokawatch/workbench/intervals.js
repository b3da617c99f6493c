// Arithmetic on a shot's intervals, which are in order and never overlap. Nothing is changed in place.

export const at = (intervals, time) => intervals.find((each) => each.from <= time && time < each.to);

/** The parts that lie within a range. */
export function within(intervals, { from, to }) {
  return intervals
    .map((each) => ({ ...each, from: Math.max(each.from, from), to: Math.min(each.to, to) }))
    .filter((each) => each.from < each.to);
}

/** With others, or nothing, in place of whatever lay in a range. */
export function replaced(intervals, range, others) {
  const all = [
    ...within(intervals, { from: -Infinity, to: range.from }),
    ...others,
    ...within(intervals, { from: range.to, to: Infinity }),
  ];
  const joined = [];
  for (const next of all) {
    const last = joined.at(-1);
    const alike = last && ["state", "source", "reviewed", "confidence"].every((field) => last[field] === next[field]);
    if (alike && last.to === next.from) joined[joined.length - 1] = { ...last, to: next.to };
    else joined.push(next);
  }
  return joined;
}

export const made = (range, state, source) =>
  ({ from: range.from, to: range.to, state, source, confidence: null, reviewed: false });

/** Neighbours that share the edge move together, and each keeps at least a step. They become the source's. */
export function withEdgeMoved(intervals, edge, time, step, source) {
  const before = intervals.find((each) => each.to === edge);
  const after = intervals.find((each) => each.from === edge);
  const moved = Math.min(after ? after.to - step : Infinity, Math.max(before ? before.from + step : -Infinity, time));
  const pair = [
    before && made({ from: before.from, to: moved }, before.state, source),
    after && made({ from: moved, to: after.to }, after.state, source),
  ].filter(Boolean);
  return replaced(intervals, { from: Math.min(edge, pair[0].from), to: Math.max(edge, pair.at(-1).to) }, pair);
}

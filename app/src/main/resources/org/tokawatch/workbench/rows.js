// The list's rows, which the server sends as arrays in the order of Roster.Row.

import { state } from "./state.js";

export function takeRow([key, name, kind, time, cause, intentional, mitigated, modelMade, reviewed, note, states, findings, uncertainty, disagreement, error]) {
  state.rows[key] = { key, name, kind, time, cause, intentional, mitigated, modelMade, reviewed, note, states, findings, uncertainty, disagreement, error };
}

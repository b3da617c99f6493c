// Requests to the workbench. The cookie carries the token.

import { state } from "./state.js";

class Refusal extends Error {
  /** The status is 0 when there was no answer. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

async function request(path, options) {
  const headers = { "Content-Type": "application/json", ...(state.session && { "Tokawatch-Identity": state.session.identity }) };
  let response, text;
  try {
    response = await fetch(`/api/${path}`, { ...options, headers });
    text = await response.text();
  } catch {
    throw new Refusal(0, "The workbench does not answer. Check that it, and any SSH tunnel, still runs.");
  }
  if (!response.ok) throw new Refusal(response.status, text);
  return JSON.parse(text);
}

export const get = (path, query = []) => request(`${path}?${new URLSearchParams(query)}`);

export const send = (method, path, body) => request(path, { method, body: JSON.stringify(body) });

// Talk to the hub: one event stream in, requests out.

import { label } from "./labels.js";
import { toast } from "./overlays.js";

const SILENCE_MS = 12000; // the hub sends a heartbeat every five seconds
const RETRY_MS = 1500;
const TIMELESS = ["start", "sit", "stand", "pause", "abandon", "leave", "join"]; // they mean the same at any moment

/** What the hub last sent. `skew` is its clock less the page's. */
export const hub = { live: null, host: null, virtual: null, seat: null, hasKey: false, online: true, skew: 0 };

const kept = { key: null, token: null };
let draw = () => {};
let stream;

export function redraw() {
  draw();
}

export function randomId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((number) => number.toString(36)).join("");
}

export function allowed(action) {
  return hub.hasKey && hub.live.table.actions.includes(action);
}

export function isBetweenGames() {
  return hub.live.table.actions.includes("start");
}

function storage(job) {
  try {
    return job(localStorage);
  } catch {
    return null; // private browsing: the page then remembers only until it is closed
  }
}

export function seatCode() {
  return kept.token;
}

export function keep(name, value) {
  const fitsInAHeader = value && /^[ -~]+$/.test(value);
  kept[name] = fitsInAHeader ? value : null;
  storage((store) => (fitsInAHeader ? store.setItem(name, value) : store.removeItem(name)));
}

function headers() {
  const sent = {};
  if (kept.key) sent.Authorization = `Bearer ${kept.key}`;
  if (kept.token) sent["X-Seat-Token"] = kept.token;
  return sent;
}

/** The reply's JSON, or null after showing what went wrong. With a body it is a POST. */
export async function request(path, body, tries = 1) {
  const options = { headers: headers() };
  if (body !== undefined) {
    options.method = "POST";
    options.body = body instanceof Blob ? body : JSON.stringify(body);
  }
  try {
    const reply = await fetch(`/api/${path}`, options);
    const answer = await reply.json();
    if (reply.ok) return answer;
    toast(answer.error);
  } catch {
    if (tries > 1) return request(path, body, tries - 1);
    toast(label("unreachable"));
  }
  return null;
}

/** The id makes it safe to send again when the first reply is lost, and the moment keeps a late tap from counting. */
export function act(action) {
  const moment = TIMELESS.includes(action.type) ? undefined : hub.live.table.moment;
  return request("actions", { ...action, moment, id: randomId() }, 2);
}

/** Asks the hub once for each `occasion`, and redraws when it answers. Until then it gives the last answer. */
export function asker() {
  let askedFor;
  let answer = null;
  return (path, occasion) => {
    if (askedFor !== occasion) {
      askedFor = occasion;
      request(path).then((reply) => {
        if (askedFor !== occasion) return;
        if (reply) {
          answer = reply;
          redraw();
        } else {
          askedFor = undefined;
        }
      });
    }
    return answer;
  };
}

/** A picture that needs the key, or null. */
export async function fetchPicture(path) {
  try {
    const reply = await fetch(`/api/${path}`, { headers: headers() });
    return reply.ok ? await reply.blob() : null;
  } catch {
    return null;
  }
}

function greeted({ key, seat, now }) {
  hub.hasKey = key;
  hub.skew = now - performance.now() / 1000;
  hub.online = true;
  if (!key || seat) hub.virtual = null;
  if (!key) {
    if (kept.key) toast(label("wrong_key"));
    hub.host = null;
    keep("key", null);
  }
  if (!seat) {
    if (kept.token) toast(label("seat_lost"));
    hub.seat = null;
    keep("token", null);
  }
}

function receive(message) {
  const [, event, json] = message.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
  if (!event) return;
  const data = JSON.parse(json);
  if (event === "hello") greeted(data);
  else hub[event] = data;
  if (event === "seat" && !data) connect();
}

async function listen(signal, onSignOfLife) {
  const reply = await fetch("/api/live", { headers: headers(), signal });
  const reader = reply.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onSignOfLife();
    const messages = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unfinished = messages.pop();
    messages.forEach(receive);
    queueMicrotask(redraw); // apart, so that a fault in drawing is not taken for a lost hub
  }
}

export async function connect() {
  stream?.abort();
  const mine = new AbortController();
  stream = mine;
  let silence;
  function reconnect() {
    if (stream === mine) connect();
  }
  function expectMore() {
    clearTimeout(silence);
    silence = setTimeout(reconnect, SILENCE_MS);
  }
  expectMore();
  await listen(mine.signal, expectMore).catch(() => {}); // lost or closed: both are dealt with below
  clearTimeout(silence);
  if (mine.signal.aborted) return;
  hub.online = false;
  redraw();
  setTimeout(reconnect, RETRY_MS);
}

function disconnect() {
  stream?.abort();
  stream = null;
}

function takeKeyFromLink() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) {
    keep("key", key);
    history.replaceState(null, "", location.pathname);
  }
  connect();
}

/** `mustStay` says whether the stream is needed even while the page is hidden. */
export function follow(drawPage, mustStay) {
  draw = drawPage;
  for (const name of Object.keys(kept)) kept[name] = storage((store) => store.getItem(name));
  // A phone may kill a hidden page's stream without a word, so it is always made anew.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) connect();
    else if (!mustStay()) disconnect();
  });
  addEventListener("pageshow", (event) => {
    if (event.persisted) connect();
  });
  addEventListener("pagehide", disconnect);
  addEventListener("online", connect);
  addEventListener("hashchange", takeKeyFromLink);
  takeKeyFromLink();
}

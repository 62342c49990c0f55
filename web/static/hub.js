// Talk to the hub: one event stream in, requests out.

import { toast } from "./dom.js";

const SILENCE_MS = 12000; // the hub sends a heartbeat every five seconds
const RETRY_MS = 1500;

export const hub = { live: null, host: null, virtual: null, seat: null, hasKey: false, online: true, skew: 0 };
export const randomId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
export const player = (seat, state = hub.live.state) => state.players.find((one) => one.seat === seat);
export const nameOf = (seat, state) => player(seat, state)?.name ?? "";
export const allowed = (action) => hub.hasKey && hub.live.state.actions.includes(action);

const kept = { key: null, token: null };
let onChange = () => {};
let stream;

function storage(job) {
  try {
    return job(localStorage);
  } catch {
    return null; // private browsing: the page then remembers only until it is closed
  }
}

export const seatCode = () => kept.token;

export function keep(name, value) {
  kept[name] = value && /^[ -~]+$/.test(value) ? value : null;
  storage((store) => (kept[name] ? store.setItem(name, value) : store.removeItem(name)));
}

function headers() {
  return { ...(kept.key && { Authorization: `Bearer ${kept.key}` }), ...(kept.token && { "X-Seat-Token": kept.token }) };
}

/** The reply's JSON, or null after showing what went wrong. */
export async function request(path, body, tries = 1) {
  const sent = body === undefined ? {} : { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  try {
    const reply = await fetch(`/api/${path}`, { headers: headers(), ...sent });
    const answer = await reply.json();
    if (reply.ok) return answer;
    toast(answer.error);
  } catch {
    if (tries > 1) return request(path, body, tries - 1);
    toast("The hub cannot be reached. Check the Wi-Fi, and try again.");
  }
  return null;
}

// The id makes it safe to send again when the first reply is lost.
export const act = (action) => request("actions", { ...action, id: randomId() }, 2);

/** Load a picture that needs the key. Says whether there was one. */
export async function loadPicture(image, path) {
  const reply = await fetch(`/api/${path}`, { headers: headers() }).catch(() => null);
  const blob = reply?.ok && (await reply.blob().catch(() => null));
  if (!blob) return false;
  const old = image.src;
  image.src = URL.createObjectURL(blob);
  await image.decode().catch(() => {});
  URL.revokeObjectURL(old);
  return true;
}

function receive(event, data) {
  if (event === "hello") {
    Object.assign(hub, { hasKey: data.key, skew: data.now - performance.now() / 1000, online: true });
    if (!data.seat) hub.seat = null;
    if (!data.key) hub.host = null;
    if (!data.key || data.seat) hub.virtual = null;
    if (kept.key && !data.key) toast("That table key is not this hub's. Scan its QR code again.");
    if (kept.token && !data.seat) toast("This phone no longer holds a seat.");
    if (!data.key) keep("key", null);
    if (!data.seat) keep("token", null);
  } else {
    hub[event] = data;
    if (event === "seat" && !data) connect();
  }
}

export async function connect() {
  stream?.abort();
  const mine = (stream = new AbortController());
  let silence;
  const heard = () => {
    clearTimeout(silence);
    silence = setTimeout(() => stream === mine && connect(), SILENCE_MS);
  };
  try {
    heard();
    const reply = await fetch("/api/live", { headers: headers(), signal: mine.signal });
    const reader = reply.body.getReader();
    const decoder = new TextDecoder();
    let text = "";
    for (let chunk; !(chunk = await reader.read()).done; heard()) {
      const messages = (text + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      text = messages.pop();
      for (const message of messages) {
        const parts = message.match(/^event: (\w+)\ndata: (.*)$/s);
        if (parts) receive(parts[1], JSON.parse(parts[2]));
      }
      queueMicrotask(onChange);
    }
  } catch {
    // Lost or closed: both are dealt with below.
  }
  clearTimeout(silence);
  if (mine.signal.aborted) return;
  hub.online = false;
  onChange();
  setTimeout(() => stream === mine && connect(), RETRY_MS);
}

/** `mustStay` says whether the stream is needed even while the page is hidden. */
export function follow(draw, mustStay) {
  onChange = draw;
  for (const name of Object.keys(kept)) kept[name] = storage((store) => store.getItem(name));
  const takeKey = () => {
    const key = new URLSearchParams(location.hash.slice(1)).get("key");
    if (key) keep("key", key);
    if (key) history.replaceState(null, "", location.pathname);
    connect();
  };
  const rest = () => {
    stream?.abort();
    stream = null;
  };
  // A phone may kill a hidden page's stream without a word, so it is always made anew.
  document.addEventListener("visibilitychange", () => (document.hidden ? mustStay() || rest() : connect()));
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", rest);
  addEventListener("online", connect);
  addEventListener("hashchange", takeKey);
  takeKey();
}

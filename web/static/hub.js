// Talk to the hub: one event stream in, requests out.

import { label } from "./labels.js";
import { clearToast, closeDialog, toast } from "./overlays.js";
import { guarded } from "./taps.js";

const SILENCE_MS = 12000; // the hub sends a heartbeat every five seconds
const RETRY_MS = 1500;
const HERE_MS = 10000;
const TRIES = 3;
const URGENT = ["pause", "abandon", "leave"]; // at night the moment changes every second or two

/** What the hub last sent. `skew` is its clock less the page's. */
export const hub = { live: null, tray: null, virtual: null, seat: null, rank: null, online: true, skew: 0 };

const kept = { key: null, token: null };
const PAGE = tabId("sender");
let draw = () => {};
let stream;
let wasWaiting = false; // for a seat that it had asked for
let offeredKey = null; // an invitation's, for if the key that is kept is out of date

export function redraw() {
  draw();
}

export function randomId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((number) => number.toString(36)).join("");
}

/** It outlasts a reload, and is not shared with other tabs. */
export function tabId(name) {
  try {
    sessionStorage[name] ??= randomId();
    return sessionStorage[name];
  } catch {
    return randomId();
  }
}

export function allowed(action) {
  const mayAct = isHost() || (action === "throw" && mySeat());
  return Boolean(mayAct) && hub.live.table.actions.includes(action);
}

export function isHost() {
  return hub.rank === "host";
}

export function isInvited() {
  return isHost() || hub.rank === "guest";
}

/** The sitter whose seat this phone holds, if it does. */
export function mySeat() {
  return hub.live.seating.find(({ seat }) => seat === hub.seat?.seat);
}

/** Those who are only a name that the host has typed. */
export function sittersWithNoButtons() {
  const { seating, wired, phones, computers } = hub.live;
  return seating.filter(({ seat }) => ![...wired, ...phones, ...computers].includes(seat));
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

/** A choice that this browser keeps. With a value, it is changed. */
export function remembered(name, value) {
  return storage((store) => (value === undefined ? store.getItem(name) : store.setItem(name, value)));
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
  const sent = { "X-Page": PAGE };
  if (kept.key) sent.Authorization = `Bearer ${kept.key}`;
  if (kept.token) sent["X-Seat-Token"] = kept.token;
  return sent;
}

async function exchange(path, body, tries) {
  const options = { headers: { ...headers(), "Accept-Language": document.documentElement.lang } };
  if (body !== undefined) {
    options.method = "POST";
    options.body = body instanceof Blob ? body : JSON.stringify(body);
  }
  try {
    const reply = await fetch(`/api/${path}`, options);
    return { ok: reply.ok, answer: await reply.json() };
  } catch {
    return tries > 1 ? exchange(path, body, tries - 1) : { ok: false, answer: { error: label("unreachable") } };
  }
}

function shown({ ok, answer }) {
  if (ok) clearToast();
  else toast(answer.error);
  return ok ? answer : null;
}

/** The reply's JSON, or null after showing what went wrong. With a body it is a POST, made by a tap. */
export async function request(path, body) {
  const reply = exchange(path, body, body === undefined ? TRIES : 1);
  return shown(await (body === undefined ? reply : guarded(reply)));
}

/** Sends the file that was picked in an input, if one was, and shows `notice` meanwhile. Answers as `request` does. */
export async function upload(path, input, notice) {
  const [file] = input.files;
  if (!file) return null;
  toast(notice);
  const reply = await request(path, file);
  input.value = ""; // or the same file could not be picked again
  return reply;
}

/** The id makes it safe to send again when a connection closes under it, and so it counts once. */
export async function press(sent) {
  return shown(await guarded(exchange("seat", { ...sent, id: randomId() }, TRIES)));
}

/** For a button that is meant to be tapped several times running. */
export async function nudge(path, body) {
  return shown(await exchange(path, body, 1));
}

/** Something that the page tells the hub by itself. */
export function report(path, body = {}) {
  return exchange(path, body, 1);
}

/** The id makes it safe to send again when the first reply is lost, and the moment keeps a late tap from counting. */
export async function act(action, moment = hub.live.table.moment) {
  const reply = await guarded(exchange("actions", { ...action, moment, id: randomId() }, TRIES));
  const { table } = hub.live;
  const isStillWanted = URGENT.includes(action.type) && table.moment !== moment && table.actions.includes(action.type);
  return !reply.ok && isStillWanted && table.sky === "night" ? act(action) : shown(reply);
}

/** Asks the hub once for each `occasion` and language, and redraws when it answers. Until then it gives the last answer. */
export function asker() {
  let askedFor;
  let answer = null;
  return (path, occasion) => {
    const wanted = `${occasion} ${document.documentElement.lang}`;
    if (askedFor !== wanted) {
      askedFor = wanted;
      request(path).then((reply) => {
        if (askedFor !== wanted) return;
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

/** A picture or another file that needs the key, or null. */
export async function fetchFile(path) {
  try {
    const reply = await fetch(`/api/${path}`, { headers: headers() });
    return reply.status === 200 ? await reply.blob() : null;
  } catch {
    return null;
  }
}

/** As in 2026-03-14T19:30:00. */
export function localTime() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 19);
}

function greeted({ rank, seat, now }) {
  hub.rank = rank;
  hub.skew = now - performance.now() / 1000;
  hub.online = true;
  if (isHost()) report("date", { now: localTime() }); // a Pi with no network has none of its own
  if (!isHost() || seat) hub.virtual = null;
  if (!isHost() && !seat) hub.tray = null;
  if (!rank) {
    if (kept.key && !offeredKey) toast(label("wrong_key"));
    const instead = kept.key === offeredKey ? null : offeredKey;
    keep("key", instead);
    if (instead) connect();
  }
  if (!seat) {
    if (kept.token) {
      closeDialog();
      toast(wasWaiting ? label("seat_refused") : label("seat_lost"));
    }
    hub.seat = null;
    keep("token", null);
  }
}

function receive(message) {
  const [, event, json] = message.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
  if (!event) return;
  const data = JSON.parse(json);
  if (event === "seat" && data) wasWaiting = Boolean(data.waiting);
  if (event === "hello") greeted(data);
  else hub[event] = data;
  if (event === "seat" && !data) connect();
  if (event === "seat" && data?.is_asked_for) reportHere();
  if (event === "live" && data.away.includes(hub.seat?.seat)) reportHere();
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
  const link = new URLSearchParams(location.hash.slice(1));
  // A host who scans the invitation stays a host.
  if (link.has("key") || (link.has("guest") && !kept.key)) keep("key", link.get("key") ?? link.get("guest"));
  offeredKey = link.get("guest");
  if (location.hash) history.replaceState(null, "", location.pathname);
  connect();
}

export function reportHere() {
  if (hub.seat?.seat && !document.hidden) report("seat/here");
}

/** `mustStay` says whether the stream is needed even while the page is hidden. */
export function follow(drawPage, mustStay) {
  draw = drawPage;
  for (const name of Object.keys(kept)) kept[name] = storage((store) => store.getItem(name));
  // A phone may kill a hidden page's stream without a word, so it is always made anew.
  document.addEventListener("visibilitychange", () => {
    reportHere();
    if (!document.hidden) connect();
    else if (!mustStay()) disconnect();
  });
  addEventListener("pageshow", (event) => {
    if (event.persisted) connect();
  });
  addEventListener("pagehide", disconnect);
  addEventListener("online", connect);
  addEventListener("hashchange", takeKeyFromLink);
  setInterval(reportHere, HERE_MS);
  takeKeyFromLink();
}

// Speak for the table, if this page is the one that it has chosen: the hub's own clips, or else the browser's voice.

import { hub, redraw, report, request, tabId } from "./hub.js";
import { label } from "./labels.js";
import { allowMusic, playMusic } from "./music.js";
import { toast } from "./overlays.js";

const MOST_WAITING = 3; // a page that has fallen further behind skips ahead
export const page = tabId("voice");
const player = new Audio(); // one for every clip, since a phone lets only an element that was tapped for play
const waiting = [];
const last = { caption: null, clip: null };
let isBlocked = false;
let hasGivenUp = false;
let isNewlyLoaded = true;

export function isVoice() {
  return hub.live?.voice.page === page;
}

/** After a reload, a browser may allow no sound until the page has been tapped. */
export function needsATap() {
  return isVoice() && isBlocked;
}

function acknowledge() {
  report("heard", { page, can_speak: !isBlocked, is_reloaded: isNewlyLoaded });
}

function block() {
  isBlocked = true;
  waiting.length = 0;
  acknowledge();
  redraw();
}

function volume() {
  return Math.min(1, hub.live.volume / 100);
}

function playNext() {
  if (waiting.length === 0 || !(player.paused || player.ended || player.error)) return;
  player.src = `/sounds/${waiting.shift()}.wav`;
  player.play().catch((error) => error.name === "NotAllowedError" && block());
}

player.addEventListener("ended", playNext);
player.addEventListener("error", playNext);
for (const change of ["play", "pause", "ended", "error"]) player.addEventListener(change, mindMusic);

function play(name) {
  if (!name || waiting.length >= MOST_WAITING) {
    waiting.length = 0;
    player.pause();
  }
  if (name) waiting.push(name);
  playNext();
}

/** A browser with no voice of its own must not keep the speaker from speaking. */
function giveUp() {
  hasGivenUp = true;
  toast(label("menu.no_voice"));
  if (isVoice()) report("voice", { page: null });
}

function speak(text) {
  if (!window.speechSynthesis) return giveUp();
  // The hub times each line by its length. A voice that has fallen a whole line behind skips ahead.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  const line = new SpeechSynthesisUtterance(text);
  const { language } = hub.live;
  // Other voices than the device's own need the internet. Safari calls every voice the default, so the language decides.
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(language));
  const defaults = voices.filter((one) => one.default);
  if (defaults.length === 1) line.voice = defaults[0];
  else if (defaults.length === 0 && voices.length > 0) line.voice = voices[0];
  line.lang = line.voice?.lang ?? language;
  line.rate = 1.05;
  line.volume = volume();
  line.onerror = ({ error }) => {
    if (error === "not-allowed") block();
    if (/^(synthesis|voice|language)-/.test(error)) giveUp();
  };
  line.onend = mindMusic;
  speechSynthesis.speak(line);
}

function mindMusic() {
  const { voice, narrator } = hub.live;
  if (!isVoice() || isBlocked) return playMusic(null); // so that no other page starts the browser's synthesiser
  const isSpeaking = !(player.paused || player.ended || player.error) || window.speechSynthesis?.speaking;
  playMusic(voice.music, volume(), isSpeaking || narrator.line !== null);
}

/** Must be called from a tap: only then does a phone allow sound. */
export function takeVoice() {
  isBlocked = false;
  play("score");
  allowMusic();
  if (!hub.live.voice.playing && window.speechSynthesis) speechSynthesis.speak(new SpeechSynthesisUtterance(" "));
  return request("voice", { page });
}

export function toggleVoice() {
  return isVoice() ? request("voice", { page: null }) : takeVoice();
}

export function offerVoice() {
  if (!hub.live.has.speaker && !hub.live.voice.is_there && !hasGivenUp) takeVoice();
}

function speakWhatIsNew(caption, playing) {
  if (playing) {
    player.volume = 1; // the hub has set its clips' own
    if (playing.number !== last.clip) play(playing.clip);
  } else if (caption && caption.number !== last.caption) {
    player.volume = volume();
    if (caption.sound) play(caption.sound);
    if (!hub.live.narrator.is_on) speak(caption.spoken);
  }
}

export function mindVoice() {
  const caption = hub.live.captions.at(-1);
  const { playing, is_there } = hub.live.voice;
  const hasNews = caption?.number !== last.caption || is_there !== last.is_there;
  if (isVoice() && !isBlocked) {
    if (is_there && !isNewlyLoaded) speakWhatIsNew(caption, playing);
    if (hasNews) acknowledge();
  }
  Object.assign(last, { caption: caption?.number, clip: playing?.number, is_there });
  isNewlyLoaded = false;
  mindMusic();
}

// Any tap will do.
document.addEventListener("click", () => needsATap() && takeVoice());

// Speak the captions, if this page is the one that the table has chosen.

import { hub, randomId, request } from "./hub.js";
import { label } from "./labels.js";
import { toast } from "./overlays.js";

const page = randomId();
const language = document.documentElement.lang;
const nightSound = Object.assign(new Audio(), { loop: true, preload: "none", src: "/night.wav" });
let lastSpoken = 0;
let hasWarned = false;

export function isVoice() {
  return hub.live?.voice === page;
}

function warnOfNoVoice() {
  if (!hasWarned) toast(label("menu.no_voice"));
  hasWarned = true;
}

function speak(text) {
  const line = new SpeechSynthesisUtterance(text);
  // Other voices than the device's own need the internet.
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(language));
  const voice = voices.find((one) => one.default) ?? voices[0];
  if (voice) line.voice = voice;
  line.lang = voice?.lang ?? language;
  line.rate = 1.05;
  line.volume = Math.min(1, hub.live.volume / 100);
  line.onerror = ({ error }) => {
    if (/^(synthesis|voice|language)-/.test(error)) warnOfNoVoice();
  };
  speechSynthesis.speak(line);
}

function mindNightSound() {
  const { sky, paused } = hub.live.table;
  const isWanted = isVoice() && sky === "night" && !paused;
  if (!isWanted) nightSound.pause();
  else if (nightSound.paused) nightSound.play().catch(() => {});
}

/** Must be called from a tap: only then does a phone allow sound. */
export function toggleVoice() {
  if (isVoice()) return request("voice", { page: null });
  if (!window.speechSynthesis) return warnOfNoVoice();
  speak(" ");
  nightSound.play().then(mindNightSound, () => {});
  return request("voice", { page });
}

export function offerVoice() {
  if (!hub.live.has.speaker && !isVoice() && window.speechSynthesis) toggleVoice();
}

export function speakCaptions() {
  const latest = hub.live.captions.at(-1);
  if (isVoice() && latest && latest.number !== lastSpoken) {
    // The hub times each line by its length. A voice that has fallen a whole line behind skips ahead.
    if (speechSynthesis.pending) speechSynthesis.cancel();
    speak(latest.text);
  }
  lastSpoken = latest?.number ?? 0;
  mindNightSound();
}

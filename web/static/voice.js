// Speak the captions, if this page is the one that the table has chosen.

import { toast } from "./dom.js";
import { hub, randomId, request } from "./hub.js";

const page = randomId();
const night = Object.assign(new Audio(), { loop: true, preload: "none", src: "/night.wav" });
let spoken = 0;

export const isVoice = () => hub.live?.voice === page;

let warned = false;
function mute() {
  if (!warned) toast("This browser has no voice. Press Voice on a phone instead, or read the captions aloud.");
  warned = true;
}

function speak(text) {
  const line = new SpeechSynthesisUtterance(text);
  const english = speechSynthesis.getVoices().filter(({ lang }) => lang.startsWith("en"));
  const local = english.find((voice) => voice.localService && voice.default) ?? english.find((voice) => voice.localService);
  if (local) line.voice = local; // others need the internet
  line.lang = local?.lang ?? "en";
  line.rate = 1.05;
  line.onerror = ({ error }) => /^(synthesis|voice|language)-/.test(error) && mute();
  speechSynthesis.speak(line);
}

/** Must be called from a tap: only then does a phone allow sound. */
export function toggleVoice() {
  if (isVoice()) return request("voice", { page: null });
  if (!window.speechSynthesis) return mute();
  speak(" ");
  night.play().then(() => (isVoice() && hub.live.state.dark) || night.pause(), () => {});
  return request("voice", { page });
}

export function offerVoice() {
  if (!hub.live.has.speaker && !isVoice() && window.speechSynthesis) toggleVoice();
}

export function speakCaptions() {
  const { captions, state } = hub.live;
  const latest = captions.at(-1);
  if (isVoice() && latest && latest.number !== spoken) {
    // The hub times each line by its length. A voice that has fallen a whole line behind skips ahead.
    if (speechSynthesis.pending) speechSynthesis.cancel();
    speak(latest.text);
  }
  spoken = latest?.number ?? 0;
  if (!(isVoice() && state.dark && !state.paused)) night.pause();
  else if (night.paused) night.play().catch(() => {});
}

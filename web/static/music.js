// The night's music, on the page that speaks. Web Audio loops without a gap, and an iPhone lets it set the level.

const DUCKED = 0.2;
const DUCK_SECONDS = 0.015; // time constants
const RISE_SECONDS = 0.3;
const HOLD_SECONDS = 0.5; // after speech, so that it does not swell between two sentences
const pieces = new Map();
let context;
let playing = null; // its name, source and gain
let levelSet;

/** Must be called from a tap. */
export function allowMusic() {
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's silent switch mutes it
  context ??= new AudioContext();
  context.resume();
}

async function load(name) {
  const reply = await fetch(`/sounds/${name}.wav`);
  return context.decodeAudioData(await reply.arrayBuffer());
}

async function begin(name) {
  const gain = new GainNode(context, { gain: 0 });
  const source = new AudioBufferSourceNode(context, { loop: true });
  source.connect(gain).connect(context.destination);
  playing = { name, source, gain: gain.gain };
  levelSet = 0;
  if (!pieces.has(name)) pieces.set(name, load(name));
  try {
    source.buffer = await pieces.get(name);
    if (playing?.source === source) source.start();
  } catch {
    pieces.delete(name); // it is fetched again the next night
  }
}

function slideTo(level) {
  const isRising = level > levelSet;
  const start = context.currentTime + (isRising ? HOLD_SECONDS : 0);
  playing.gain.cancelScheduledValues(context.currentTime);
  playing.gain.setTargetAtTime(level, start, isRising ? RISE_SECONDS : DUCK_SECONDS);
  levelSet = level;
}

/** With no name, it stops. */
export function playMusic(name, volume, isUnderSpeech) {
  if (playing && playing.name !== name) {
    slideTo(0);
    if (playing.source.buffer) playing.source.stop(context.currentTime + HOLD_SECONDS);
    playing = null;
  }
  if (!name) return;
  if (context?.state !== "running") allowMusic();
  if (!playing) begin(name);
  const level = volume * (isUnderSpeech ? DUCKED : 1);
  if (level !== levelSet) slideTo(level);
}

// Keep the screen on. Plain http has no wake lock, so there a silent video plays behind the page.
// A phone stays awake for one that has a sound track, does not loop, is large, and was started by a tap.
// awake.mp4 is 20 s of black and silence.

const REWIND_SECONDS = 10;
const video = Object.assign(document.createElement("video"), { id: "awake", playsInline: true, preload: "none" });
let isWanted = false;
let lock = null;

video.disableRemotePlayback = true;
video.setAttribute("aria-hidden", "true");
video.addEventListener("timeupdate", () => {
  if (video.currentTime > REWIND_SECONDS) video.currentTime = 0;
});
document.body.append(video);

/** It gets its film only now, since WebKit can take seconds to make a player. */
function playVideo() {
  if (!video.src) video.src = "/static/awake.mp4";
  return video.play();
}

function takeLock() {
  lock = navigator.wakeLock.request("screen");
  const forget = () => {
    lock = null;
  };
  lock.then((held) => held.addEventListener("release", forget), forget);
}

/** A browser may refuse until the page is tapped, so every tap tries again. */
function wake() {
  if (!isWanted || document.hidden) return;
  if (!navigator.wakeLock) playVideo().catch(() => {});
  else if (!lock) takeLock();
}

export function stayAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  if (wanted) return wake();
  video.pause();
  lock?.then((held) => held.release()).catch(() => {});
}

/** The tap that takes a seat comes before the seat does. A video that a tap has started may be started again. */
function unlock() {
  if (navigator.wakeLock || isWanted) return wake();
  if (video.played.length > 0) return;
  const stopUnlessWanted = () => isWanted || video.pause();
  playVideo().then(stopUnlessWanted, () => {});
}

document.addEventListener("click", unlock);
document.addEventListener("visibilitychange", wake);

// A tap that is on its way to the hub shows it, and a second tap in the same place does nothing.

const DOUBLE_TAP_MS = 900;
const SAME_PLACE_PX = 48;
const PRESSED_WITHIN_MS = 100;
let latest = { at: -Infinity };
let onItsWay = null;

/** A click that the keyboard made has no place. */
function isInTheSamePlace(event) {
  if (event.detail === 0) return onItsWay.button?.getAttribute("aria-busy") === "true";
  return Math.hypot(event.clientX - onItsWay.x, event.clientY - onItsWay.y) < SAME_PLACE_PX;
}

function notice(event) {
  if (onItsWay && isInTheSamePlace(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    latest = { x: event.clientX, y: event.clientY, at: performance.now(), button: event.target.closest("button") };
  }
}

/** Gives the reply. By the time of a quick second tap, another player's button may be under the thumb. */
export function guarded(reply) {
  const tap = latest;
  if (performance.now() - tap.at > PRESSED_WITHIN_MS) return reply;
  onItsWay = tap;
  tap.button?.setAttribute("aria-busy", "true");
  document.documentElement.classList.add("sending");
  const longEnough = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  reply.then(() => tap.button?.removeAttribute("aria-busy"));
  Promise.all([reply, longEnough]).then(() => {
    if (onItsWay !== tap) return;
    onItsWay = null;
    document.documentElement.classList.remove("sending");
  });
  return reply;
}

document.addEventListener("click", notice, { capture: true });

// Send this device's camera to the hub, a JPEG at a time.

import { label } from "./labels.js";

const LONGEST_SIDE = 960;
const QUALITY = 0.75;
const FRAME_MS = 50;
const BYTES_A_MS = 1000; // 8 Mbit/s, which leaves the Wi-Fi room for the seats
const RETRY_MS = 1000;
const PATIENCE_MS = 4000;

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** `onChange` is called when `status` or `isOn` has changed. */
export class FrameSender {
  video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  cameras = [];
  status = "";
  isHeard = false;
  sender = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  #canvas = document.createElement("canvas");
  #stream = null;
  #deviceId;
  #key;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    this.video.setAttribute("aria-label", label("camera.view"));
    // A hidden page loses its camera, on a phone.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.isOn) this.start(this.#key, this.#deviceId);
    });
  }

  get isOn() {
    return this.#stream !== null;
  }

  async start(key, deviceId) {
    this.stop();
    this.#key = key;
    this.#deviceId = deviceId;
    const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "environment" };
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: { ...which, width: 1280, height: 720 } });
      this.stop(); // another start may have overtaken this one
      this.#stream = stream;
      this.video.srcObject = stream;
      await this.video.play();
      this.cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
      this.#sendAll(stream);
    } catch (error) {
      this.stop();
      this.#tell(error.name === "NotAllowedError" ? label("eye.not_allowed") : label("eye.no_camera"), false);
    }
  }

  stop() {
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    this.#stream = null;
    this.#tell("", false);
  }

  #tell(status, isHeard) {
    if (status === this.status && isHeard === this.isHeard) return;
    Object.assign(this, { status, isHeard });
    this.#onChange();
  }

  async #sendAll(stream) {
    while (this.#stream === stream) {
      const began = performance.now();
      if (!stream.active) return this.start(this.#key, this.#deviceId);
      const jpeg = await this.#picture();
      const isSent = jpeg && (await this.#send(jpeg));
      const gap = isSent ? Math.max(FRAME_MS, jpeg.size / BYTES_A_MS) : RETRY_MS;
      await pause(began + gap - performance.now());
    }
  }

  /** Null while the picture stands still, so that the hub is told of a fault and not shown an old tray. */
  #picture() {
    const { videoWidth, videoHeight } = this.video;
    if (this.video.paused) this.video.play().catch(() => {});
    if (this.video.paused || !videoWidth || this.#stream.getVideoTracks()[0].muted) return null;
    const zoom = Math.min(1, LONGEST_SIDE / Math.max(videoWidth, videoHeight));
    const size = { width: Math.round(videoWidth * zoom), height: Math.round(videoHeight * zoom) };
    if (this.#canvas.width !== size.width || this.#canvas.height !== size.height) Object.assign(this.#canvas, size);
    this.#canvas.getContext("2d").drawImage(this.video, 0, 0, size.width, size.height);
    return new Promise((resolve) => this.#canvas.toBlob(resolve, "image/jpeg", QUALITY));
  }

  async #send(body) {
    const headers = { Authorization: `Bearer ${this.#key}`, "X-Page": this.sender };
    const giveUp = new AbortController(); // AbortSignal.timeout needs Safari 16
    const { signal } = giveUp;
    setTimeout(() => giveUp.abort(), PATIENCE_MS);
    try {
      const reply = await fetch("/api/frames", { method: "POST", headers, body, signal });
      const answer = await reply.json();
      if (reply.status === 401) {
        this.stop();
        this.#tell(label("eye.old_code"), false);
      } else if (this.isOn) {
        this.#tell(answer.aim ?? answer.error, reply.ok);
      }
      return reply.ok;
    } catch {
      if (this.isOn) this.#tell(label("unreachable"), false);
      return false;
    }
  }
}

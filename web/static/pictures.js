// <hub-picture path="camera" alt="..." every="200">: a picture that needs the key, and so cannot be a plain <img>.
// While none comes it has the class `stale`, so that an old picture is not taken for a live one.

import { fetchFile, hub } from "./hub.js";

const RETRY_MS = 2000;

class HubPicture extends HTMLElement {
  static observedAttributes = ["path"];
  #image = new Image();
  #timer;

  connectedCallback() {
    this.#image.alt = this.getAttribute("alt");
    this.append(this.#image);
    this.#renew();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#renew();
  }

  /** With `every`, it renews itself after so many milliseconds, for as long as it is on show. */
  async #renew() {
    if (!this.isConnected) return;
    const every = this.getAttribute("every");
    const isWanted = !every || (!document.hidden && hub.online);
    const isShown = isWanted && (await this.#load());
    this.classList.toggle("stale", !isShown);
    clearTimeout(this.#timer);
    if (every) this.#timer = setTimeout(() => this.#renewIfOnShow(), isShown ? Number(every) : RETRY_MS);
  }

  #renewIfOnShow() {
    if (!this.closest("dialog:not([open])")) this.#renew();
  }

  async #load() {
    const path = this.getAttribute("path");
    const picture = await fetchFile(path);
    if (!picture || path !== this.getAttribute("path")) return false;
    const old = this.#image.src;
    this.#image.src = URL.createObjectURL(picture);
    await this.#image.decode().catch(() => {});
    URL.revokeObjectURL(old);
    return true;
  }
}

customElements.define("hub-picture", HubPicture);

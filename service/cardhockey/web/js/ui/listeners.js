/** Those who are to be told when something happens, each until its signal aborts. @template T */
export class Listeners {
  #target = new EventTarget();

  /** @param {(news: T) => void} listener @param {AbortSignal} [signal] */
  add(listener, signal) {
    const hear = (/** @type {Event} */ event) =>
      listener(/** @type {CustomEvent<T>} */ (event).detail);
    this.#target.addEventListener("news", hear, { signal });
  }

  /** @param {T} news */
  tell(news) {
    this.#target.dispatchEvent(new CustomEvent("news", { detail: news }));
  }
}

/** A stopwatch. */
export class Clock {
  #banked = 0;
  /** @type {number | null} */
  #since = null;

  get running() {
    return this.#since !== null;
  }

  get milliseconds() {
    return Math.round(this.#banked + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  /**
   * @param {boolean} running
   * @param {number} milliseconds
   */
  set(running, milliseconds = this.milliseconds) {
    this.#banked = milliseconds;
    this.#since = running ? performance.now() : null;
  }
}

/** Writes `4:07`, or `1:04:07` past the hour. @param {number} milliseconds */
export function formatTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const [lead, ...rest] = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return [lead, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

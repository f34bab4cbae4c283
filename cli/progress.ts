const QUIET_MILLIS = 250;
const REDRAW_MILLIS = 100;
const WIDTH = 24;

/** One line on stderr that shows how far a long run has come. It draws nothing off a terminal, or for a short run. */
export class Progress {
  #nextDraw = Date.now() + QUIET_MILLIS;
  #isDrawn = false;

  /** @param fraction Undefined when the total is unknown, as on stdin. */
  show(label: string, fraction?: number): void {
    if (!process.stderr.isTTY || Date.now() < this.#nextDraw) return;
    this.#nextDraw = Date.now() + REDRAW_MILLIS;
    this.#isDrawn = true;
    const done = Math.min(1, fraction ?? 0);
    const bar = `${'█'.repeat(Math.round(done * WIDTH)).padEnd(WIDTH, '░')} ${Math.floor(done * 100)}%  `;
    process.stderr.write(`\r${fraction === undefined ? '' : bar}${label}\x1b[K`);
  }

  clear(): void {
    if (this.#isDrawn) process.stderr.write('\r\x1b[K');
    this.#isDrawn = false;
  }
}

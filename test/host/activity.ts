// Taken at import, so that the host still settles in a test that fakes the timers.
const realSetTimeout = globalThis.setTimeout.bind(globalThis);

export function realDelay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => realSetTimeout(resolve, milliseconds));
}

export function nextTask(): Promise<void> {
  return realDelay(0);
}

/** The app logs a plugin's error and carries on. Here it goes uncaught too, so that it fails the test. */
export function reportUncaught(error: unknown): void {
  queueMicrotask(() => {
    throw error;
  });
}

/** Counts the work in flight, so that the host can wait for all of it. */
export class Activity {
  readonly #running = new Set<Promise<unknown>>();

  track<T>(work: Promise<T>): Promise<T> {
    const finished: Promise<unknown> = Promise.allSettled([work]).then(() => this.#running.delete(finished));
    this.#running.add(finished);
    return work;
  }

  /** For work that no caller awaits. */
  start(work: Promise<unknown>): void {
    this.track(work).catch(reportUncaught);
  }

  async idle(): Promise<void> {
    do {
      await Promise.all(this.#running);
      await nextTask();
    } while (this.#running.size > 0);
  }
}

/** Work that the app does some time after it is asked for, and that a test can have done at once. */
export class LateWork {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastRun: Promise<unknown> = Promise.resolve();
  #isStopped = false;

  constructor(
    private readonly activity: Activity,
    private readonly delay: number,
    private readonly work: () => Promise<void>,
  ) {}

  get isDue(): boolean {
    return this.#timer !== undefined;
  }

  request(): void {
    if (!this.#isStopped) this.#timer ??= setTimeout(() => this.activity.start(this.runNow()), this.delay);
  }

  runNow(): Promise<void> {
    this.cancel();
    const run = this.#lastRun.then(() => (this.#isStopped ? undefined : this.work()));
    this.#lastRun = Promise.allSettled([run]);
    return run;
  }

  stop(): void {
    this.#isStopped = true;
    this.cancel();
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

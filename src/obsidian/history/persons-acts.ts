import type { PersonsAct, PersonsEdit } from '../../core/history/recording/saved-versions';

const MOST_VIA = 100;

/** What the person has done that the history does not have yet, in the order in which they did it. */
export class PersonsActs {
  private acts: PersonsAct[] = [];
  /** The acts at the front that a snapshot is working on. */
  private handedOut = 0;
  private queue: Promise<unknown> = Promise.resolve();
  private awaited = 0;

  get isEmpty(): boolean {
    return this.acts.length + this.awaited === 0;
  }

  /** Keeps a place in the order while `find` works out whether the person did anything. It must not fail. */
  add<Act extends PersonsAct>(find: () => Act | Promise<Act | undefined>): Promise<Act | undefined> {
    this.awaited++;
    const found = this.queue.then(async () => {
      const act = await find();
      if (act) this.push(act);
      this.awaited--;
      return act;
    });
    this.queue = found;
    return found;
  }

  /** Hands the acts to `record`, and keeps them if that fails. */
  async handTo(record: (acts: readonly PersonsAct[]) => Promise<void>): Promise<void> {
    await this.queue;
    this.handedOut = this.acts.length;
    try {
      await record([...this.acts]);
      this.acts = this.acts.slice(this.handedOut);
    } finally {
      this.handedOut = 0;
    }
  }

  /** Of saves that follow each other, only the last is kept. */
  private push(act: PersonsAct): void {
    const last = this.acts.length > this.handedOut ? this.acts.at(-1) : undefined;
    if (!isSave(act) || !isSave(last) || last.path !== act.path || last.version !== act.previous)
      return void this.acts.push(act);
    const via = [...last.via, last.version.hash].slice(-MOST_VIA);
    this.acts.splice(-1, 1, { ...last, via, version: act.version });
  }
}

/** Whether an act is the saving of a text that the person's editor held. */
export function isSave(act: PersonsAct | undefined): act is PersonsEdit {
  return act !== undefined && 'version' in act && !act.test;
}

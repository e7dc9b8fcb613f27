import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod/mini';
import { PERSON } from '../../src/core/caller';
import { appendText } from '../../src/core/changes/append-text';
import { openReview } from '../../src/core/dashboard/operations';
import { perform, type Operation } from '../../src/core/operation';
import { decide, takeInDrops } from '../../src/core/records/operations';
import type { Decision } from '../../src/core/records/record';
import { dayIn } from '../../src/core/text/time';
import type { Ports } from '../../src/core/vault/ports';
import { en } from '../../src/locales/en';
import { nodePorts } from '../../src/node/node-ports';

const HOUR_MS = 3_600_000;

/** A vault with a clock that can be set back, on which a week is played through the product's own operations. */
export class Stage {
  private readonly end = Date.now();
  private time = this.end;
  private readonly ports: Ports;

  constructor(private readonly root: string) {
    // A little time passes with each reading, so that entries do not all share one time.
    this.ports = { ...nodePorts(root, process.env), clock: { now: () => new Date((this.time += 20_000)) } };
  }

  get now(): Date {
    return new Date(this.time);
  }

  hoursAgo(hours: number): void {
    this.time = this.end - hours * HOUR_MS;
  }

  /** The day that the clock shows, or one some days before it. */
  day(daysBefore = 0): string {
    return dayIn(new Date(this.time - daysBefore * 24 * HOUR_MS), undefined);
  }

  run<Schema extends z.ZodMiniType, Output>(
    caller: string,
    operation: Operation<Schema, Output>,
    input: z.input<Schema>,
  ) {
    const device = caller === PERSON ? 'demodesk' : 'demohost';
    const ids = { next: () => this.ports.ids.next(), device: () => device };
    return perform({ ...this.ports, ids, caller, t: en }, operation, input);
  }

  async decide(
    id: string,
    decision: Decision,
    details: { reason?: string; until?: string } = {},
  ): Promise<void> {
    const { shown } = await this.run(PERSON, openReview, { id });
    await this.run(PERSON, decide, { id, decision, shown, ...details });
  }

  /** Adds to a note, or makes it, as someone's own editor or file tool would. */
  async write(path: string, text: string, heading?: string): Promise<void> {
    const { files } = this.ports;
    if (await files.stat(path)) await files.update(path, (note) => appendText(note, text, heading, path));
    else await files.create(path, text);
    utimesSync(join(this.root, path), new Date(this.time), new Date(this.time));
  }

  async drop(path: string, text: string): Promise<void> {
    await this.write(path, text);
    await this.run(PERSON, takeInDrops, {});
  }
}

import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod/mini';
import { nodePorts } from '../../pkg/node/node-ports';
import { openContext, perform } from '../../src/core/app/perform';
import { openReview } from '../../src/core/app/views/operations';
import { PERSON } from '../../src/core/base/caller';
import { dayIn } from '../../src/core/base/time';
import { appendText } from '../../src/core/markdown/edits/append-text';
import type { Decision } from '../../src/core/records/record';
import { decide, takeInDrops } from '../../src/core/review/decisions/operations';
import type { Context, Session } from '../../src/core/vault/context';
import type { Operation } from '../../src/core/vault/operation';
import type { Ports } from '../../src/core/vault/ports';
import { en } from '../../src/locales/en';

const HOUR_MS = 3_600_000;

/** A vault with a clock that can be set back, on which a week is played through the product's own operations. */
export class Stage {
  private readonly end = Date.now();
  private time = this.end;
  private stepMs = 20_000;
  private readonly ports: Ports;

  constructor(readonly root: string) {
    this.ports = { ...nodePorts(root, process.env), clock: { now: () => new Date(this.time++) } };
  }

  get now(): Date {
    return new Date(this.time);
  }

  hoursAgo(hours: number, { stepMs = this.stepMs } = {}): void {
    this.stepMs = stepMs;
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
    // A little time passes with each operation, so that entries do not all share one time.
    this.time += this.stepMs;
    return perform(this.session(caller), operation, input);
  }

  context(): Promise<Context> {
    return openContext(this.session(PERSON));
  }

  async decide(
    id: string,
    decision: Decision,
    details: { reason?: string; until?: string; override?: string } = {},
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

  edit(path: string, change: (text: string) => string): void {
    const file = join(this.root, path);
    writeFileSync(file, change(readFileSync(file, 'utf8')));
  }

  async drop(path: string, text: string): Promise<void> {
    await this.write(path, text);
    await this.run(PERSON, takeInDrops, {});
  }

  private session(caller: string): Session {
    const device = caller === PERSON ? 'demodesk' : 'demohost';
    return { ...this.ports, ids: { next: () => this.ports.ids.next(), device: () => device }, caller, t: en };
  }
}

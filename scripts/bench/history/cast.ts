import type * as z from 'zod/mini';
import { nodePorts } from '../../../pkg/node/node-ports';
import { contextWith } from '../../../src/core/app/perform';
import { applySetup } from '../../../src/core/app/setup/operations';
import { PERSON } from '../../../src/core/base/caller';
import { checkOrThrow } from '../../../src/core/base/validation';
import { getRecord } from '../../../src/core/records/load-records';
import type { Decision } from '../../../src/core/records/record';
import { makeDecision } from '../../../src/core/review/decisions/decision';
import { loadControlPlane, type ControlPlane } from '../../../src/core/vault/config/control-plane';
import type { Context } from '../../../src/core/vault/context';
import type { Operation } from '../../../src/core/vault/operation';
import type { Ports } from '../../../src/core/vault/ports';
import { en } from '../../../src/locales/en';
import { Dice } from '../dice';
import { phrase } from '../generate-vault';
import { bufferedFiles } from './buffered-files';

const SEED = 20_250_101;
const DEVICES: Readonly<Record<string, string>> = { [PERSON]: 'desktop1', claude: 'laptop01' };

/** The person and the agents, who act through the product's own operations, with seeded ids and a clock that is set. */
export class Cast {
  readonly dice = new Dice(SEED);
  readonly disk;
  time = 0;
  /** How many lines the log has. */
  logged = 0;
  private readonly ports: Ports;
  private control!: ControlPlane;

  constructor(root: string) {
    const clock = { now: () => new Date(this.time) };
    this.disk = bufferedFiles(root, clock);
    const { files } = this.disk;
    const counting = (write: 'create' | 'append') => (path: string, text: string) => {
      if (path.startsWith(`${this.control.folders.logs}/`)) this.logged++;
      return files[write](path, text);
    };
    const counted = { ...files, create: counting('create'), append: counting('append') };
    this.ports = { ...nodePorts(root, {}), clock, files: counted };
  }

  get places(): ControlPlane['folders'] {
    return this.control.folders;
  }

  /** The control plane is read here alone: reading it for each operation would take most of the time. */
  async setUp(): Promise<void> {
    this.control = await loadControlPlane(this.ports);
    await this.run(PERSON, applySetup, { preset: 'numbered' });
    this.control = await loadControlPlane(this.ports);
  }

  run<Schema extends z.ZodMiniType, Output>(
    caller: string,
    operation: Operation<Schema, Output>,
    input: z.input<Schema>,
  ): Promise<Output> {
    return operation.run(this.contextOf(caller), checkOrThrow(operation.input, input) as z.output<Schema>);
  }

  async decide(id: string, decision: Decision, reason?: string): Promise<void> {
    const context = this.contextOf(PERSON);
    await makeDecision(context, await getRecord(context, id), { decision, reason });
  }

  sentence(): string {
    return phrase(this.dice, this.dice.percent(33), 5, 12);
  }

  private contextOf(caller: string): Context {
    this.time += 1000;
    const next = () => this.dice.several(8, 8, () => this.dice.below(36).toString(36)).join('');
    const ids = { next, device: () => DEVICES[caller] ?? 'server01' };
    return contextWith({ ...this.ports, ids, caller, t: en }, this.control);
  }
}

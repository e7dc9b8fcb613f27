import { existsSync } from 'node:fs';
import type * as z from 'zod/mini';

import { agentCalled, PERSON, type Caller } from '../../../src/core/base/caller';
import type { Session } from '../../../src/core/vault/context';
import type { Operation } from '../../../src/core/vault/operation';
import { en } from '../../../src/locales/en';
import { nodePorts } from '../../node/node-ports';
import { findVault } from '../find-vault';
import { performAndKeepUp } from '../keep-up';
import { namedAgent, type Terminal } from '../terminal';
import { dropTypedAhead, readLine } from './keyboard';
import { printable } from './output';
import { ProgressLine } from './progress';

interface GlobalOptions {
  readonly vault?: string;
  readonly agent?: string;
  readonly json?: boolean;
}

/** One call of the command: which vault, who is calling, and on which terminal. */
export class Invocation {
  readonly progress: ProgressLine;
  private root?: string;
  private mayBeNew = false;

  /** It is made before the arguments are parsed, so the global options are read only when they are needed. */
  constructor(
    readonly terminal: Terminal,
    private readonly readOptions: () => GlobalOptions,
  ) {
    this.progress = new ProgressLine(terminal, () => this.options.json);
  }

  get options(): GlobalOptions {
    return this.readOptions();
  }

  private get agentName(): string | undefined {
    return namedAgent(this.terminal, this.options.agent);
  }

  get vault(): string {
    return (this.root ??= findVault(this.terminal, this.options.vault));
  }

  /** For `init`, whose folder may not be a vault yet. */
  set vault(root: string) {
    this.root = root;
    this.mayBeNew = true;
  }

  get agent(): Caller {
    return agentCalled(this.agentName);
  }

  /** True at a terminal with no agent name. Such a caller acts as the person only after confirming a question. */
  get mayBePerson(): boolean {
    return !this.agentName && Boolean(this.terminal.stdin.isTTY && this.terminal.stdout.isTTY);
  }

  perform<Schema extends z.ZodMiniType, Output>(
    operation: Operation<Schema, Output>,
    input: z.input<Schema>,
  ) {
    return performAndKeepUp(this.session(this.agent), operation, input).finally(() => this.progress.clear());
  }

  performAsPerson<Schema extends z.ZodMiniType, Output>(
    operation: Operation<Schema, Output>,
    input: z.input<Schema>,
  ) {
    return performAndKeepUp(this.session(PERSON), operation, input).finally(() => this.progress.clear());
  }

  session(caller: string): Session {
    const ports = nodePorts(this.vault, this.terminal.env);
    const isToBeMade = this.mayBeNew && !existsSync(this.vault);
    return {
      ...ports,
      ...(isToBeMade && { files: { ...ports.files, listRoot: async () => [] } }),
      caller,
      t: en,
      tidies: true,
      progress: this.progress.show,
    };
  }

  /** Shows some lines and reads one that is typed after they are shown. Null when the person breaks off. */
  async ask(lines: readonly string[], question: string): Promise<string | null> {
    const { stderr } = this.terminal;
    stderr.write(printable(lines));
    // A question with no lines only goes on about what the last one showed.
    if (lines.length > 0 && !(await dropTypedAhead(this.terminal))) return null;
    stderr.write(`${question} `);
    return readLine(this.terminal);
  }

  async confirm(lines: readonly string[], question: string): Promise<boolean> {
    return /^y(?:es)?$/i.test((await this.ask(lines, `${question} [y/N]`)) ?? '');
  }
}

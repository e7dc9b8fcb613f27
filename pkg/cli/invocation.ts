import type { Command } from 'commander';
import type * as z from 'zod/mini';
import { perform } from '../../src/core/app/perform';
import { agentCalled, PERSON, type Caller } from '../../src/core/base/caller';
import type { Session } from '../../src/core/vault/context';
import type { Operation } from '../../src/core/vault/operation';
import { en } from '../../src/locales/en';
import { nodePorts } from '../node/node-ports';
import { findVault } from './find-vault';
import { namedAgent } from './named-agent';
import { printReply, type Reply } from './output';
import { showProgress } from './progress';

export interface GlobalOptions {
  readonly vault?: string;
  readonly agent?: string;
  readonly json?: boolean;
}

/** One call of the command: which vault, and who is calling. */
export class Invocation {
  private readonly agentName: string | undefined;

  constructor(
    readonly options: GlobalOptions,
    private root?: string,
  ) {
    this.agentName = namedAgent(options.agent);
  }

  get vault(): string {
    return (this.root ??= findVault(this.options.vault));
  }

  get agent(): Caller {
    return agentCalled(this.agentName);
  }

  /** Only then can the caller be asked, and only after answering does it act as the person. */
  get mayBePerson(): boolean {
    return !this.agentName && Boolean(process.stdin.isTTY && process.stdout.isTTY);
  }

  perform<Schema extends z.ZodMiniType, Output>(
    operation: Operation<Schema, Output>,
    input: z.input<Schema>,
  ) {
    return perform(this.session(this.agent), operation, input);
  }

  performAsPerson<Schema extends z.ZodMiniType, Output>(
    operation: Operation<Schema, Output>,
    input: z.input<Schema>,
  ) {
    return perform(this.session(PERSON), operation, input);
  }

  session(caller: string): Session {
    return { ...nodePorts(this.vault, process.env), caller, t: en, tidies: true, progress: showProgress };
  }
}

/** Adapts a handler to commander, which passes the arguments, then the options, then the command. */
export function respond<Args extends unknown[]>(
  handler: (call: Invocation, ...args: Args) => Promise<Reply>,
) {
  return async function (this: Command, ...args: unknown[]): Promise<void> {
    const options = this.optsWithGlobals<GlobalOptions>();
    printReply(await handler(new Invocation(options), ...(args as Args)), options.json);
  };
}

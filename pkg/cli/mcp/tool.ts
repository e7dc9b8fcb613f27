import type * as z from 'zod/mini';
import type { memoryOperations } from '../../../src/core/assistant/memory/operations';
import type { Caller } from '../../../src/core/base/caller';

import type { Context } from '../../../src/core/vault/context';
import type { Operation } from '../../../src/core/vault/operation';
import type { findOperations } from '../../../src/core/vault/search/operations';

/** What the tools need of this machine, beyond the vault's ports. */
export interface HostOperations {
  readonly find: ReturnType<typeof findOperations>;

  readonly memory: ReturnType<typeof memoryOperations>;
  /** The run that the server was started in, under `signoff run exec`. */
  readonly run?: string;
}

/** One agent's call. */
export interface ToolCall extends HostOperations {
  readonly agent: Caller;
  /** The hashes of notes of which this client has been given only a part. */
  readonly readInPart: Set<string>;
  /** Aborts when the client cancels the call, or is gone. */
  readonly signal: AbortSignal;
  /** The operation checks its own input, so a tool passes on whatever the model sent or left out. */
  perform<Schema extends z.ZodMiniType, Output>(
    operation: Operation<Schema, Output>,
    input: Partial<z.input<Schema>>,
  ): Promise<Output>;
}

export interface ToolReply {
  readonly json?: unknown;
  /** A block of its own, so that the model reads and copies it without JSON's escapes. */
  readonly text?: string;
  readonly isError?: boolean;
}

export interface Tool<Input extends z.ZodMiniObject = z.ZodMiniObject> {
  /** A released name never changes. */
  readonly name: string;
  readonly description: string;
  readonly readOnly: boolean;
  /** It changes or removes no text that is there. Clients ask the person less often about such a tool. */
  readonly onlyAdds?: boolean;
  /** Flat, with one type for each field: strict clients reject a whole server over one union. */
  readonly input: Input;
  /**
   * Refuse a call with an unknown argument. Ignoring one could do harm, such as a `to` that was meant to limit a
   * replacement.
   */
  readonly refusesUnknown?: boolean;
  /** For a tool that not every agent sees. */
  isOffered?(context: Context): boolean;
  run(call: ToolCall, input: z.output<Input>): Promise<ToolReply>;
}

export function defineTool<Input extends z.ZodMiniObject>(tool: Tool<Input>): Tool {
  return tool;
}

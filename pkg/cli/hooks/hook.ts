import type { HookClient } from './events';
import type { Payload } from './payload';

/** One event, for one vault. */
export interface Hook {
  readonly client: HookClient;
  /** With symlinks followed. */
  readonly root: string;
  readonly agent: string;
  readonly payload: Payload;
  readonly env: NodeJS.ProcessEnv;
}

/** No answer lets the agent go on. An explicit "allow" would skip the client's own permission prompt. */
export interface Answer {
  readonly denial?: string;
  readonly json?: object;
}

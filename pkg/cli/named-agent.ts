import type { Terminal } from './terminal';

/** By `--agent`, else by the environment. */
export function namedAgent({ env }: Terminal, option: string | undefined): string | undefined {
  return option?.trim() || env.SIGNOFF_AGENT?.trim() || undefined;
}

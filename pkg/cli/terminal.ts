import type { Readable, Writable } from 'node:stream';

type MaybeTty<Stream> = Stream & { readonly isTTY?: boolean };

/** What a command is started with, and where it answers. Node's `process` is one, and tests pass their own. */
export interface Terminal {
  /** Node, the script, and then the arguments. */
  readonly argv: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  readonly stdin: MaybeTty<Readable>;
  readonly stdout: MaybeTty<Writable>;
  readonly stderr: MaybeTty<Writable>;
  cwd(): string;
  exitCode?: number | string;
}

/** By `--agent`, else by the environment. */
export function namedAgent({ env }: Terminal, option: string | undefined): string | undefined {
  return option?.trim() || env.SIGNOFF_AGENT?.trim() || undefined;
}

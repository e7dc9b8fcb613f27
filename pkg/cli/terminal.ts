import type { Readable, Writable } from 'node:stream';

type MaybeTty<Stream> = Stream & { readonly isTTY?: boolean };

/** What a command is started with, and where it answers. Node's `process` is one, and tests pass their own. */
export interface Terminal {
  /** Node, the script, and then the arguments. */
  readonly argv: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  readonly stdin: MaybeTty<Readable> & { setRawMode?(isRaw: boolean): unknown };
  readonly stdout: MaybeTty<Writable>;
  readonly stderr: MaybeTty<Writable>;
  /** How long the keyboard must be still before a record may be decided, in milliseconds. Tests shorten it. */
  readonly repeatDelay?: number;
  cwd(): string;
  exitCode?: number | string;
}

/** By `--agent`, else by the environment. */
export function namedAgent({ env }: Terminal, option: string | undefined): string | undefined {
  return option?.trim() || env.SIGNOFF_AGENT?.trim() || undefined;
}

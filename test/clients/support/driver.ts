import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { ModelApi, ToolCall } from './model-apis';
import type { Sandbox } from './sandbox';

/** How one real client is installed, pointed at the scripted model, and made to use its tools. */
export interface Driver {
  /** Its command, and its name in `signoff install`. */
  readonly name: string;
  /** With the exact version. */
  readonly npmPackage: string;
  /** Whether its install script must run, to put its binary in place. */
  readonly needsScripts: boolean;
  readonly api: ModelApi;
  /** Writes the settings that a user has before `signoff install`, with `other` as an MCP server. Gives its variables. */
  configure(
    sandbox: Sandbox,
    modelUrl: string,
    other: { command: string; args: string[] },
  ): NodeJS.ProcessEnv;
  /** Answers the trust prompts, as the person would. */
  trust?(sandbox: Sandbox): Promise<void> | void;
  /** The arguments that come before a prompt, for work in which the client itself allows every tool. */
  readonly promptArguments: readonly string[];
  /** A stop hook cannot make it go on. */
  readonly stopsAtOnce?: boolean;
  /** Replaces a whole line in the file at an absolute path. */
  edit(file: string, line: string, replacement: string): ToolCall[];
  shell(command: string): ToolCall[];
  mcp(server: string, tool: string, input: object): ToolCall[];
}

/** Installs the client into `.clients/` unless it is there, and gives the folder of its command. */
export function installClient({ name, npmPackage, needsScripts }: Driver): string {
  const folder = resolve('.clients', `${name}-${npmPackage.split('@').at(-1)}`);
  const done = join(folder, 'installed');
  if (!existsSync(done)) {
    mkdirSync(folder, { recursive: true });
    const options = ['--prefix', folder, '--no-audit', '--no-fund', `--ignore-scripts=${!needsScripts}`];
    execFileSync('npm', ['install', ...options, npmPackage], { stdio: 'pipe' });
    writeFileSync(done, '');
  }
  return join(folder, 'node_modules', '.bin');
}

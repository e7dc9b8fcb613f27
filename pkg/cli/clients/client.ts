import type { JsonObject } from '../../../src/core/base/json';
import type { HookClient, HookEvent } from '../hooks/events';
import type { UserMachine } from './machine';

/** What install does for a client, and doctor checks. Public. */
export type InstallPart = 'server' | 'instructions' | 'hooks' | 'skill';

/** A program and its arguments. */
export type Argv = readonly [string, ...string[]];

/** A map or list in a config. */
export interface ConfigLocation {
  readonly file: string;
  readonly keys: readonly string[];
}

/** What a client lacks to load the vault's instructions, if anything. */
export type InstructionsFix =
  | { readonly kind: 'import'; readonly note: string }
  | ({ readonly kind: 'setting'; readonly name?: string; readonly value: unknown } & ConfigLocation)
  | { readonly kind: 'by-hand'; readonly cause: string; readonly fix: string };

/** Something that only the person may do in the client, and without which a part stays off. */
export interface ManualStep {
  readonly part: InstallPart;
  readonly cause: string;
  readonly fix: string;
}

/** A hook of ours as the client has it. */
export interface RegisteredHook {
  readonly event: string;
  readonly command: string;
  /** Its place in the event's list, and in its group if the client has groups. */
  readonly position: readonly number[];
}

export interface Hooks {
  readonly client: HookClient;
  /** Each event has a list under `hooks` in this file. */
  readonly file: string;
  entry(event: HookEvent, argv: Argv): JsonObject;
}

/** One agent on this machine, as seen from one vault. */
export interface Client {
  /** Also the name under which it works in the vault. Public. */
  readonly name: string;
  readonly title: string;
  /** Its command, if it has one. */
  readonly program?: string;
  /** Files or folders, of which it has at least one once it has run. */
  readonly markerPaths: readonly string[];
  readonly servers: readonly ConfigLocation[];
  readonly serverEntry: (argv: Argv) => JsonObject;
  readonly hooks?: Hooks;
  readonly skills?: string;
  /** `path` is the vault's AGENTS.md, or its CLAUDE.md. A client that loads no files has no such method. */
  instructionsFix?(path: string): InstructionsFix | undefined;
  /** Where the user has raised its limit. */
  maxInstructionBytes?(): number;
  /** The trust prompts that are still to be answered. */
  trustPrompts?(hooks: readonly RegisteredHook[]): ManualStep[];
  /** Its own switches that turn a part off. */
  switchedOff?(server: string): ManualStep[];
  model?(): { provider?: unknown; model?: unknown };
}

/** Several, where a client has profiles. */
export type FindClients = (machine: UserMachine, vault: string) => Client[];

export function commandAndArgs([command, ...args]: Argv): JsonObject {
  return { command, args };
}

/** The nesting that Claude Code, Codex and Gemini CLI share. */
export function hookGroup({ matcher }: HookEvent, hook: JsonObject): JsonObject {
  return { ...(matcher && { matcher }), hooks: [{ type: 'command', ...hook }] };
}

import type { JsonObject } from '../../../src/core/base/json';
import type { HookEvent, HookProtocol } from './hook-protocol';
import type { UserMachine } from './machine';
import type { Argv } from './quoting';

/** The things that install sets up for a client, and that doctor checks. These names appear in JSON output. */
export type InstallPart = 'server' | 'instructions' | 'hooks' | 'skill';

/** Every vault's server has a name that starts with this. */
export const SERVER_PREFIX = 'signoff-';

/** A map or list in a config. */
export interface ConfigLocation {
  readonly file: string;
  readonly keys: readonly string[];
}

/** What has to change for a client to load the vault's instructions. */
export type InstructionsFix =
  | { readonly kind: 'import'; readonly note: string }
  | (ConfigLocation & {
      readonly kind: 'setting';
      readonly name?: string;
      readonly value: unknown;
      /** The note that the client reads by default. If that imports the instructions, no setting is needed. */
      readonly defaultNote: string;
    })
  | { readonly kind: 'by-hand'; readonly cause: string; readonly fix: string };

/** A step that the person must take in the client before a part works, such as answering a trust prompt. */
export interface ManualStep {
  readonly part: InstallPart;
  readonly cause: string;
  readonly fix: string;
}

/** One of our hooks, as found in the client's config. */
export interface RegisteredHook {
  readonly event: string;
  readonly command: string;
  /** Its place in the event's list, and in its group if the client has groups. */
  readonly position: readonly number[];
}

/** A client's files and settings on this machine, as they apply to one vault. */
export interface ClientSetup {
  /** Unset for the default profile, and for a client that has no profiles. */
  readonly profile?: string;
  /** Its command, if it has one. */
  readonly program?: string;
  /** If one of these files or folders exists, the client has run on this machine. */
  readonly markerPaths: readonly string[];
  /** Where it lists its MCP servers. */
  readonly servers: readonly ConfigLocation[];
  readonly serverEntry: (argv: Argv) => JsonObject;
  /** For a client that runs the hooks through a plugin of ours: where that goes. */
  readonly hooksPlugin?: string;
  /** Its folder of skills. */
  readonly skills?: string;
  /** `path` is the vault's AGENTS.md, or its CLAUDE.md. Left out for a client that reads no instruction files. */
  instructionsFix?(path: string): InstructionsFix | undefined;
  /** Whether it also loads them when it starts in a folder below the vault's root. Left out if that is not sure. */
  loadsInstructionsBelow?(path: string, folder: string): boolean;
  /** For a client that cuts instructions at a fixed size: the size that the user has set, else 0. */
  maxInstructionBytes?(): number;
  /** The trust prompts that are still to be answered. */
  trustPrompts?(hooks: readonly RegisteredHook[]): ManualStep[];
  /** The client's own settings that switch a part off. */
  switchedOff?(server: string): ManualStep[];
  model?(): { provider?: unknown; model?: unknown };
  /** Advice that install prints, given the path of the vault's instructions. */
  installNote?(path: string): string;
}

export interface UnattendedJob {
  readonly agent: string;
  /** The name of the vault's MCP server. */
  readonly server: string;
  readonly needsWeb: boolean;
}

interface ClientTraits {
  /** Its name on the command line, and as an agent in the vault. A released name never changes. */
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly hasProfiles?: boolean;
  /** CC Switch rewrites its config when the user changes provider. */
  readonly isRewrittenByCcSwitch?: boolean;
  /** The command that takes one prompt, as its last word, and works on it with nobody there to allow a tool. */
  promptCommand?(job: UnattendedJob): Argv;
}

/** Gives one setup for each profile, whether or not the client is on this machine. */
type FindSetups<Extra> = (machine: UserMachine, vault: string) => (ClientSetup & Extra)[];

/**
 * All that the command knows about one kind of client. One with hooks must name the file that holds them, in which
 * each event has a list under `hooks`. Every hook loads these definitions, so they parse configs only through `machine`.
 */
export type ClientKind = ClientTraits &
  (
    | { readonly hooks: HookProtocol; readonly find: FindSetups<{ hooksFile: string }> }
    | { readonly hooks?: undefined; readonly find: FindSetups<{ hooksFile?: undefined }> }
  );

/** One client, or one profile of it, on this machine. */
export interface Client extends ClientSetup {
  readonly kind: ClientKind;
  /** Such as `codex` or `hermes/work`. */
  readonly name: string;
  readonly hooks?: {
    readonly file: string;
    readonly events: readonly HookEvent[];
    entry(event: HookEvent, argv: Argv): JsonObject;
  };
}

export function commandAndArgs([command, ...args]: Argv): JsonObject {
  return { command, args };
}

import type { FileEdit } from '../../../src/core/app/hooks/file-edit';
import type { ToolStep } from '../../../src/core/app/hooks/read-tool-patch';
import type { JsonObject } from '../../../src/core/base/json';
import type { UserMachine } from './machine';
import type { Argv } from './quoting';

/** When a hook runs: as work begins, around a tool, and when the agent means to end its turn. */
const MOMENTS = ['start', 'before', 'after', 'failed', 'stop'] as const;

/** Longer than the wait for the vault's lock. */
export const HOOK_TIMEOUT_SECONDS = 90;

export interface HookEvent {
  /** As the client calls it, both in its config and on standard input. */
  readonly name: string;
  readonly moment: (typeof MOMENTS)[number];
  /** A pattern for the whole name of each tool that is watched. Only events about a tool have one. */
  readonly matcher?: string;
}

/** Turns the input of a file tool into the edits that the tool would make. */
type ToolReader = (input: JsonObject) => ToolStep[];

/** How a client registers a hook, calls it, and reads its answer. */
export interface HookProtocol {
  /** The client's name for each event. `failed` is for one that sends no `after` when a call fails. */
  readonly events: Readonly<Record<Exclude<HookEvent['moment'], 'failed'>, string> & { failed?: string }>;
  /** By the client's name for each tool. */
  readonly fileTools: Readonly<Record<string, ToolReader>>;
  /** The tools that run a command or a script. */
  readonly shellTools: readonly string[];
  /** A pattern for the names of all MCP servers' tools. */
  readonly serverTools: string;
  /** The item of the event's list in the config that runs `argv`. */
  entry(event: HookEvent, argv: Argv, machine: UserMachine): JsonObject;
  /** The answer that gives the model this text, at the start or after a call. */
  contextReply(text: string, event: string): JsonObject;
  /** The answer that keeps a call from running, and tells the model why. */
  denialReply(reason: string, event: string): JsonObject;
  /** The answer that gives the model this text when it means to end its turn. */
  stopReply(reason: string): JsonObject;
  /** For a client that has other names for `session_id`, `cwd` or `stop_hook_active`: their values. */
  standardFields?(fields: JsonObject): JsonObject;
  /** The path that the file tools use when they are given `file` in `folder`, if they correct it. */
  correctedPath?(file: string, folder: string): string;
  /** When a file to edit is not at its relative path, the tool searches the folders below for it. */
  readonly searchesForFiles?: boolean;
  /** What the hooks' file must hold even when it has no hook. */
  readonly newFile?: string;
  /** What a hook answers after a call does not reach the model. */
  readonly ignoresAfterReply?: boolean;
  /** The start event comes before every turn, and not only once in a session. */
  readonly startsEveryTurn?: boolean;
  /** For a client that does not report the folder in which its tools work: the variable that may name that folder. */
  readonly workingFolderVariable?: string;
}

export function hookEventsOf({ events, fileTools, shellTools, serverTools }: HookProtocol): HookEvent[] {
  const opaque = [...shellTools, serverTools];
  const all = [...Object.keys(fileTools), ...opaque].join('|');
  const matchers = { start: undefined, before: all, after: all, failed: opaque.join('|'), stop: undefined };
  return MOMENTS.flatMap((moment) => {
    const name = events[moment];
    return name ? { name, moment, matcher: matchers[moment] } : [];
  });
}

/** The form of a config entry that Claude Code, Codex and Gemini CLI share. They match a pattern anywhere in a name. */
export function hookGroup(matcher: string | undefined, hook: JsonObject): JsonObject {
  return { ...(matcher && { matcher: `^(${matcher})$` }), hooks: [{ type: 'command', ...hook }] };
}

/** The form of an answer that those three share. */
export function additionalContext(text: string, event: string): JsonObject {
  return { hookSpecificOutput: { hookEventName: event, additionalContext: text } };
}

/** The form of a denial that Claude Code and Codex share. */
export function permissionDenied(reason: string, event: string): JsonObject {
  return {
    hookSpecificOutput: {
      hookEventName: event,
      permissionDecision: 'deny',
      permissionDecisionReason: reason,
    },
  };
}

export function blockDecision(reason: string): JsonObject {
  return { decision: 'block', reason };
}

/** For a tool that writes a whole file. */
export function writeReader(pathKey: string): ToolReader {
  return (input) => [
    { file: requiredText(input, pathKey), edit: { kind: 'write', text: requiredText(input, 'content') } },
  ];
}

/** For a tool that replaces one text in a file with another. */
export function replaceReader(pathKey: string): ToolReader {
  return (input) => [{ file: requiredText(input, pathKey), edit: replacementIn(input) }];
}

export function replacementIn(input: JsonObject): FileEdit {
  const [find, text] = [requiredText(input, 'old_string'), requiredText(input, 'new_string')];
  // These tools create a file when there is nothing to find.
  if (find === '') return { kind: 'write', text };
  const all = String(input.replace_all ?? input.allow_multiple) === 'true';
  // Older versions of Gemini CLI take a count instead.
  return { kind: 'replace', find, text, all: all || Number(input.expected_replacements) > 1 };
}

export function requiredText(input: JsonObject, key: string): string {
  const value = input[key];
  if (typeof value === 'string') return value;
  throw new Error(`The tool's input has no "${key}", so the call was not checked.`);
}

import { comparablePath, nameOf } from '../../base/paths';
import { MINUTE } from '../../base/time-units';
import type { Change } from '../../history/change';

/** One shell command, or one call of another MCP server. Times are epoch milliseconds. */
export interface ShellCall {
  readonly vault: string;
  readonly conversation: string;
  readonly startedAt: number;
  /** Absent while it runs. No event follows a call that the person declined or interrupted. */
  readonly endedAt?: number;
  readonly input: string;
  /** Set once its turn has ended. */
  readonly isSettled?: boolean;
}

/** How long a process is taken to go on when nothing says that it has ended. */
const UNHEARD_OF_MS = 10 * MINUTE;
/** FAT keeps only even seconds. */
const TIME_GRAIN_MS = 2000;

/**
 * Gives the conversation during whose call a change appeared. Where the calls of several were running, it is the one whose
 * input names the file. Failing that it is undefined, since no label is better than a wrong one.
 */
export function whoRan(
  calls: readonly ShellCall[],
  change: Change,
  paths: readonly string[],
): string | undefined {
  const { at, seenAt, waits } = change;
  const running = calls.filter(
    ({ startedAt, endedAt }) =>
      seenAt >= startedAt &&
      (endedAt === undefined ? at <= startedAt + UNHEARD_OF_MS : seenAt <= endedAt) &&
      // A file that another device saved earlier keeps that time when a sync delivers it.
      !(waits && at < startedAt - TIME_GRAIN_MS),
  );
  const names = paths.map((path) => comparablePath(nameOf(path)));
  const naming = () =>
    running.filter(({ input }) => names.some((name) => comparablePath(input).includes(name)));
  return soleConversation(running) ?? soleConversation(naming());
}

function soleConversation([first, ...others]: readonly ShellCall[]): string | undefined {
  return others.every(({ conversation }) => conversation === first?.conversation)
    ? first?.conversation
    : undefined;
}

/** Stands for the processes that a conversation's calls may have left running. */
export function afterLastCall(calls: readonly ShellCall[], conversation: string): ShellCall[] {
  const own = calls.filter((call) => call.conversation === conversation);
  const startedAt = Math.max(...own.map((call) => call.endedAt ?? call.startedAt));
  return own.slice(0, 1).map(({ vault }) => ({
    vault,
    conversation,
    startedAt,
    input: own.map(({ input }) => input).join('\n'),
  }));
}

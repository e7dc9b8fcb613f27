import { phraseOf, type ErrorCode, type SignoffError } from '../../../src/core/base/errors';
import { oneLine } from '../../../src/core/base/text/inert';
import { localDayAndTime } from '../../../src/core/base/time';
import { en } from '../../../src/locales/en';
import type { Terminal } from '../terminal';

/** Scripts depend on these, so they never change. */
export const EXIT = { done: 0, checkFailed: 1, badInput: 2, refused: 3, conflict: 4, proposed: 5 } as const;

const EXIT_FOR: Record<ErrorCode, number> = {
  'invalid-input': EXIT.badInput,
  'not-found': EXIT.badInput,
  io: EXIT.badInput,
  refused: EXIT.refused,
  conflict: EXIT.conflict,
};

export interface Reply {
  readonly json: unknown;
  /** A function, so that `--json` does not pay for it. */
  readonly lines: () => readonly string[];
  readonly exitCode?: number;
}

/** The reply when the person was asked to confirm, and said no. */
export function declined(json: unknown, line = 'Nothing was changed.'): Reply {
  return { json, lines: () => [line], exitCode: EXIT.checkFailed };
}

export function printReply(terminal: Terminal, reply: Reply, asJson = false): void {
  terminal.stdout.write(asJson ? `${JSON.stringify(reply.json, null, 2)}\n` : printable(reply.lines()));
  terminal.exitCode = reply.exitCode ?? EXIT.done;
}

export function printError(terminal: Terminal, error: unknown, asJson: boolean): void {
  // Each bundle has its own copy of the class.
  const code = (error as Error | null)?.name === 'SignoffError' ? (error as SignoffError).code : 'internal';
  const message = phraseOf(error)(en);
  if (asJson) terminal.stdout.write(`${JSON.stringify({ error: { code, message } })}\n`);
  else terminal.stderr.write(printable([`signoff: ${message}`]));
  terminal.exitCode = code === 'internal' ? EXIT.badInput : EXIT_FOR[code];
}

/** Agents' text is printed, so it must not be able to move the cursor or start a line of its own. */
export function printable(lines: readonly string[]): string {
  return lines
    .map((line) => `${line.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ').trimEnd()}\n`)
    .join('');
}

/** Rows with their columns aligned. */
export function table(rows: readonly (readonly string[])[], indent = ''): string[] {
  // Characters that take two columns. The pattern is slow to build, so that is not done at the top level.
  const wide =
    /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;
  const widthOf = (cell: string) => [...cell].length + (cell.match(wide)?.length ?? 0);
  const cells = rows.map((row) => row.map(oneLine));
  const widths = cells.reduce<number[]>(
    (most, row) => row.map((cell, at) => Math.max(most[at] ?? 0, widthOf(cell))),
    [],
  );
  return cells.map(
    (row) => indent + row.map((cell, at) => cell + ' '.repeat((widths[at] ?? 0) - widthOf(cell))).join('  '),
  );
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function shortTime(at: string): string {
  const { day, time } = localDayAndTime(at);
  return time ? `${day} ${time}` : day;
}

export function unreadableLines(unreadable: readonly { path: string; message: string }[]): string[] {
  return unreadable.map(({ path, message }) => `Could not be read: ${path}: ${message}`);
}

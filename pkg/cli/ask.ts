import { createInterface } from 'node:readline';
import { printable } from './output';

/** One reader for all questions: a second would miss what the first has read ahead. */
let typed: AsyncIterator<string> | undefined;

/** Shows some lines and reads one. Null when the person breaks off. */
export async function ask(lines: readonly string[], question: string): Promise<string | null> {
  process.stderr.write(`${printable(lines)}${question} `);
  typed ??= createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  process.stdin.resume();
  const answer = await typed.next();
  // Or the open terminal would keep the process from ending.
  process.stdin.pause();
  return answer.done ? null : answer.value.trim();
}

export async function confirm(lines: readonly string[], question: string): Promise<boolean> {
  return /^y(?:es)?$/i.test((await ask(lines, `${question} [y/N]`)) ?? '');
}

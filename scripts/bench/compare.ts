import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export const SIGNOFF = join(__dirname, '../../dist/signoff.js');

export interface Contender {
  readonly name: string;
  /** Node's arguments. */
  readonly args: readonly string[];
}

export function signoff(vault: string, ...args: string[]): string[] {
  return [SIGNOFF, '--vault', vault, ...args];
}

/** Nothing is inherited: `NODE_EXTRA_CA_CERTS`, for one, slows every start and so flatters a ratio. */
export function runNode(args: readonly string[], home: string): void {
  const env = { HOME: home, USERPROFILE: home };
  execFileSync(process.execPath, args, { env, maxBuffer: Infinity });
}

/**
 * A Markdown table of whole-process times, with ratios to the first contender. They take turns, so that
 * a change in the machine's load falls on all alike.
 */
export function compare(contenders: readonly Contender[], rounds: number, home: string): string {
  const runs = contenders.map((contender) => ({ ...contender, times: [] as number[] }));
  // An untimed round fills the system's file cache.
  for (const { args } of runs) runNode(args, home);
  for (let round = 0; round < rounds; round++) {
    for (const { args, times } of runs) {
      const start = performance.now();
      runNode(args, home);
      times.push(performance.now() - start);
    }
  }
  const baseline = runs[0]?.times ?? [];
  const rows = runs.map(({ name, times }) => [
    name,
    ...[median, best].flatMap((of) => [of(times).toFixed(0), (of(times) / of(baseline)).toFixed(2)]),
  ]);
  const head = ['Command', 'Median ms', 'Ratio', 'Best ms', 'Ratio'];
  return markdownTable(head, rows);
}

export function median(times: readonly number[]): number {
  return [...times].sort((a, b) => a - b)[Math.floor(times.length / 2)] ?? NaN;
}

function best(times: readonly number[]): number {
  return Math.min(...times);
}

export function markdownTable(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const all = [head, head.map(() => '---'), ...rows];
  const widths = head.map((_, at) => Math.max(...all.map((row) => row[at]?.length ?? 0)));
  return all
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(' | ')} |`)
    .join('\n');
}

import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const SIGNOFF = join(__dirname, '../../dist/signoff.js');
const REPORT_CPU = join(__dirname, 'report-cpu.cjs');
const REPORT_MEMORY = join(__dirname, 'report-memory.cjs');

export interface Contender {
  readonly name: string;
  /** Node's arguments. */
  readonly args: readonly string[];
  /** Done before each run, and not timed. */
  readonly prepare?: () => void;
}

export const BARE_NODE: Contender = { name: 'node -e 0', args: ['-e', '0'] };

export function signoff(vault: string, ...args: string[]): string[] {
  return [SIGNOFF, '--vault', vault, ...args];
}

/** Nothing is inherited: `NODE_EXTRA_CA_CERTS`, for one, slows every start and so flatters a ratio. */
export function cleanEnvironment(home: string): NodeJS.ProcessEnv {
  return { HOME: home, USERPROFILE: home, TMPDIR: home };
}

export function runNode(args: readonly string[], home: string): void {
  execFileSync(process.execPath, args, { env: cleanEnvironment(home), maxBuffer: Infinity });
}

/** One kind of process, for `timeBeside`. */
export interface Trial extends Contender {
  /** What to run in place of Node. */
  readonly program?: string;
  /** Sent as JSON on standard input. */
  readonly payload?: () => object;
  readonly exitCode?: number;
  /** Gives CPU time in place of wall time, which a busy machine distorts more. Only for Node. */
  readonly isCpuTime?: boolean;
}

export function timeBesideNode(trials: readonly Trial[], rounds: number, home: string) {
  return timeBeside(BARE_NODE, trials, rounds, home);
}

/**
 * The median time of each trial. Every run follows one of the baseline, and the ratio is the median of those pairs, so
 * that a change in the machine's load falls on both.
 */
export function timeBeside(baseline: Trial, trials: readonly Trial[], rounds: number, home: string) {
  const runs = trials.map((trial) => ({ trial, times: [] as number[], ratios: [] as number[] }));
  // The first round, which fills the system's file cache and Node's compile cache, is not counted.
  for (let round = 0; round <= rounds; round++) {
    for (const { trial, times, ratios } of runs) {
      const bare = timeOnce(baseline, home);
      const time = timeOnce(trial, home);
      if (round === 0) continue;
      times.push(time);
      ratios.push(time / bare);
    }
  }
  return runs.map(({ trial, times, ratios }) => ({
    name: trial.name,
    ms: median(times),
    ratio: median(ratios),
  }));
}

function timeOnce(trial: Trial, home: string): number {
  const { name, program = process.execPath, args, prepare, payload, exitCode = 0, isCpuTime } = trial;
  prepare?.();
  const options = { env: cleanEnvironment(home), input: JSON.stringify(payload?.()), maxBuffer: Infinity };
  const start = performance.now();
  const { status, stderr } = spawnSync(
    program,
    isCpuTime ? ['--require', REPORT_CPU, ...args] : args,
    options,
  );
  if (status !== exitCode) throw new Error(`${name} ended with ${status}: ${stderr.toString()}`);
  return isCpuTime ? Number(stderr.toString().split('\n').pop()) / 1000 : performance.now() - start;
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
    for (const { args, prepare, times } of runs) {
      prepare?.();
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

/** The time and peak memory of one run. */
export function measure(args: readonly string[], home: string) {
  const start = performance.now();
  const options = { env: cleanEnvironment(home), maxBuffer: Infinity };
  const { status, stderr } = spawnSync(process.execPath, ['--require', REPORT_MEMORY, ...args], options);
  if (status !== 0) throw new Error(`${args.join(' ')} ended with ${status}: ${stderr.toString()}`);
  return { ms: performance.now() - start, megabytes: Number(stderr.toString()) / 1024 };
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

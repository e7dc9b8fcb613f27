import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { REPOSITORY } from '../demo/make-demo';

export const ZONE = 'Asia/Shanghai';

const WHOLE_VAULT = ['route', 'status', 'log --limit 1000', 'gate', 'handoff ledger', 'memory'];

/** A list command's name, the field that holds its rows, and the field of a row that `show` takes. */
const LISTS = [
  ['job', 'jobs', 'jobId'],
  ['handoff', 'handoffs', 'id'],
  ['proposal', 'proposals', 'id'],
  ['schedule', 'schedules', 'name'],
] as const;

/** Sentences for people, which a later version may word better, and a figure that grows while the answers are taken. */
const LEFT_OUT = new Set(['message', 'nextStep', 'waitsBecause', 'warnings', 'waitingHours']);

type Answers = Record<string, { code: number | null; json: unknown }>;

/**
 * The exit code and JSON of every command that reads stored data, by its arguments. Those in `history` come last, since they
 * take a snapshot.
 */
export function answersOf(root: string, home: string): { answers: Answers; history: Answers } {
  const [answers, history]: [Answers, Answers] = [{}, {}];
  const ask = (command: string, into = answers): unknown => {
    const words = [join(REPOSITORY, 'dist/signoff.js'), ...command.split(' '), '--json'];
    const env = { HOME: home, USERPROFILE: home, TZ: ZONE };
    const { status, stdout } = spawnSync(process.execPath, words, { cwd: root, env, encoding: 'utf8' });
    const json: unknown = JSON.parse(stdout, (key, value: unknown) =>
      LEFT_OUT.has(key) ? undefined : value,
    );
    if ((status ?? 2) > 1) throw new Error(`${command}: ${stdout}`);
    into[command] = { code: status, json };
    return json;
  };
  for (const command of WHOLE_VAULT) ask(command);
  for (const [kind, field, key] of LISTS) {
    const list = ask(`${kind} list`) as Record<string, Record<string, string>[]>;
    for (const row of list[field] ?? []) ask(`${kind} show ${row[key]}`);
  }
  const { entries } = answers['log --limit 1000']?.json as { entries: Record<string, string | undefined>[] };
  // The lists leave out what has been tidied away, but the log names it.
  for (const kind of ['job', 'proposal'])
    for (const id of new Set(entries.flatMap((entry) => entry[kind] ?? []))) ask(`${kind} show ${id}`);
  const { sets } = ask('changes', history) as { sets: { id: string }[] };
  for (const { id } of sets) ask(`diff ${id}`, history);
  return { answers, history };
}

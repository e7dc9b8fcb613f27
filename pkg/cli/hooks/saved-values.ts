import { mkdirSync, readdirSync, readFileSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ShellCall } from '../../../src/core/app/hooks/who-ran';
import { textHash } from '../../../src/core/base/hash';
import { DAY, HOUR, MINUTE } from '../../../src/core/base/time-units';
import { orNothing } from '../../node/file-errors';
import { renameWhenFree } from '../../node/in-use';
import { stateFolder } from '../../node/user-folders';
import { jsonIn, type Hook } from './hook';

/** How long each kind of thing is remembered. */
const LIFETIMES = {
  session: 7 * DAY,
  maps: 5 * MINUTE,
  call: 12 * HOUR,
  recorded: HOUR,
  snapshot: DAY,
  settled: 7 * DAY,
} as const;
type Kind = keyof typeof LIFETIMES;

/** `fingerprint` is the vault's as the call began. */
export type SavedCall = ShellCall & { readonly fingerprint?: string };

/** Something that one event leaves for a later one, in a file that only the user can read. */
export class SavedValue {
  private readonly file: string;

  /** `key` may also be the name of the file. */
  constructor(
    env: Hook['env'],
    private readonly kind: Kind,
    key: readonly unknown[] | string,
  ) {
    const name = typeof key === 'string' ? key : `${kind}-${textHash(JSON.stringify(key))}.json`;
    this.file = join(savedFolder(env), name);
  }

  static all(env: Hook['env'], kind: Kind): SavedValue[] {
    return savedNames(env)
      .filter((name) => kindOf(name) === kind && name.endsWith('.json'))
      .map((name) => new SavedValue(env, kind, name));
  }

  read(): unknown {
    return orNothing(() =>
      hasExpired(this.file, this.kind) ? undefined : jsonIn(readFileSync(this.file, 'utf8')),
    );
  }

  write(value: unknown): void {
    const temporary = `${this.file}.${process.pid}`;
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    writeFileSync(temporary, JSON.stringify(value), { mode: 0o600 });
    renameWhenFree(temporary, this.file);
  }
}

/** Keyed by vault too, since the hooks of two vaults may both fire. */
export function savedForSession(
  { root, agent, payload, env }: Hook,
  name: 'began' | 'reached' | 'asked' | 'untold',
) {
  return new SavedValue(env, 'session', [root, agent, payload.session, name]);
}

/** Notes when the conversation first had to do with the vault. */
export function markReached(hook: Hook): void {
  const reached = savedForSession(hook, 'reached');
  if (!reached.read()) orNothing(() => reached.write(Date.now()));
}

/** Gives, once, the warning that a client could not pass on after its call. */
export function takeUntold(hook: Hook): string | undefined {
  const untold = savedForSession(hook, 'untold');
  const warning = untold.read() as string | undefined;
  if (warning) untold.write('');
  return warning || undefined;
}

export function removeExpired({ env }: Hook): void {
  for (const name of savedNames(env)) {
    const file = join(savedFolder(env), name);
    orNothing(() => hasExpired(file, kindOf(name)) && unlinkSync(file));
  }
}

function savedNames(env: Hook['env']): string[] {
  return orNothing(() => readdirSync(savedFolder(env))) ?? [];
}

function kindOf(name: string): Kind {
  return (Object.keys(LIFETIMES) as Kind[]).find((kind) => name.startsWith(`${kind}-`)) ?? 'maps';
}

function hasExpired(file: string, kind: Kind): boolean {
  return Math.abs(Date.now() - statSync(file).mtimeMs) > LIFETIMES[kind];
}

function savedFolder(env: Hook['env']): string {
  return join(stateFolder(env), 'hooks');
}

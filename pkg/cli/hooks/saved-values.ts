import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { textHash } from '../../../src/core/base/hash';
import { DAY, MINUTE } from '../../../src/core/base/time-units';
import { orNothing } from '../../node/file-errors';
import { stateFolder } from '../../node/user-folders';
import { jsonIn, type Hook } from './hook';

/** How long each kind of thing is remembered. */
const LIFETIMES = { session: 7 * DAY, maps: 5 * MINUTE } as const;
type Kind = keyof typeof LIFETIMES;

/** Something that one event leaves for a later one, in a file that only the user can read. */
export class SavedValue {
  private readonly file: string;

  constructor(
    env: Hook['env'],
    private readonly kind: Kind,
    key: readonly unknown[],
  ) {
    this.file = join(savedFolder(env), `${kind}-${textHash(JSON.stringify(key))}.json`);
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
    renameSync(temporary, this.file);
  }
}

/** Keyed by vault too, since the hooks of two vaults may both fire. */
export function savedForSession({ root, agent, payload, env }: Hook, name: 'began' | 'written' | 'asked') {
  return new SavedValue(env, 'session', [root, agent, payload.session, name]);
}

export function removeExpired({ env }: Hook): void {
  const folder = savedFolder(env);
  for (const name of orNothing(() => readdirSync(folder)) ?? []) {
    const kind = name.startsWith('session-') ? 'session' : 'maps';
    orNothing(() => hasExpired(join(folder, name), kind) && unlinkSync(join(folder, name)));
  }
}

function hasExpired(file: string, kind: Kind): boolean {
  return Math.abs(Date.now() - statSync(file).mtimeMs) > LIFETIMES[kind];
}

function savedFolder(env: Hook['env']): string {
  return join(stateFolder(env), 'hooks');
}

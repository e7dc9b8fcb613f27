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

/** How long each kind of thing is remembered. A `call` holds notes' text, and is normally gone within the second. */
const LIFETIMES = { call: DAY, session: 7 * DAY, maps: 5 * MINUTE } as const;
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

  forget(): void {
    orNothing(() => unlinkSync(this.file));
  }
}

/** Keyed by vault too, since the hooks of two vaults may both fire. */
export function savedForSession({ root, agent, payload, env }: Hook, name: 'began' | 'written' | 'asked') {
  return new SavedValue(env, 'session', [root, agent, payload.session, name]);
}

/**
 * Keyed by the call's id. A client that sends none edits a file in one call at a time, so the paths serve as the key.
 */
export function savedForCall({ root, agent, payload, env }: Hook, paths: readonly string[]): SavedValue {
  return new SavedValue(env, 'call', [root, agent, payload.session, payload.fields.tool_use_id ?? paths]);
}

/** A call that the person declined, or that failed, has no event after it to clean up. */
export function removeExpired({ env }: Hook): void {
  const folder = savedFolder(env);
  for (const name of orNothing(() => readdirSync(folder)) ?? []) {
    const kind = (Object.keys(LIFETIMES) as Kind[]).find((each) => name.startsWith(`${each}-`));
    orNothing(() => kind && hasExpired(join(folder, name), kind) && unlinkSync(join(folder, name)));
  }
}

function hasExpired(file: string, kind: Kind): boolean {
  return Math.abs(Date.now() - statSync(file).mtimeMs) > LIFETIMES[kind];
}

function savedFolder(env: Hook['env']): string {
  return join(stateFolder(env), 'hooks');
}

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
import { stateFolder } from '../../node/device-id';
import { orNothing } from '../../node/or-nothing';
import type { Hook } from './hook';
import { jsonIn } from './payload';

/** How long each kind of thing is remembered. A `call` holds notes' text, and is normally gone within the second. */
const LIFETIMES = { call: DAY, session: 7 * DAY, maps: 5 * MINUTE } as const;
type Kind = keyof typeof LIFETIMES;

/** Something that one event leaves for a later one, in a file that only the user can read. */
export class Memo {
  private readonly file: string;

  constructor(
    env: Hook['env'],
    private readonly kind: Kind,
    key: readonly unknown[],
  ) {
    this.file = join(memoFolder(env), `${kind}-${textHash(JSON.stringify(key))}.json`);
  }

  read(): unknown {
    return orNothing(() =>
      hasLapsed(this.file, this.kind) ? undefined : jsonIn(readFileSync(this.file, 'utf8')),
    );
  }

  write(value: unknown): void {
    const draft = `${this.file}.${process.pid}`;
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
    renameSync(draft, this.file);
  }

  forget(): void {
    orNothing(() => unlinkSync(this.file));
  }
}

/** Keyed by vault too, since the hooks of two vaults may both fire. */
export function sessionMemo({ root, agent, payload, env }: Hook, name: 'began' | 'written' | 'asked') {
  return new Memo(env, 'session', [root, agent, payload.session, name]);
}

/** Without an id for the call, its files stand in: such clients change a file with one call at a time. */
export function callMemo({ root, agent, payload, env }: Hook, paths: readonly string[]): Memo {
  return new Memo(env, 'call', [root, agent, payload.session, payload.fields.tool_use_id ?? paths]);
}

/** A call that the person declined, or that failed, has no event after it to clean up. */
export function forgetLapsed({ env }: Hook): void {
  const folder = memoFolder(env);
  for (const name of orNothing(() => readdirSync(folder)) ?? []) {
    const kind = (Object.keys(LIFETIMES) as Kind[]).find((each) => name.startsWith(`${each}-`));
    orNothing(() => kind && hasLapsed(join(folder, name), kind) && unlinkSync(join(folder, name)));
  }
}

function hasLapsed(file: string, kind: Kind): boolean {
  return Math.abs(Date.now() - statSync(file).mtimeMs) > LIFETIMES[kind];
}

function memoFolder(env: Hook['env']): string {
  return join(stateFolder(env), 'hooks');
}

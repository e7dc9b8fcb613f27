import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { sha256Hex } from '../core/text/hash';
import { isRandomId, randomId } from '../core/vault/random-id';

/** Kept outside the vault, where no sync can copy it to another machine. */
export function readDeviceId(environment: NodeJS.ProcessEnv): string {
  const folder = environment.XDG_STATE_HOME || environment.LOCALAPPDATA || join(homedir(), '.local', 'state');
  const file = join(folder, 'vault-signoff', 'device-id');
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, randomId(), { flag: 'wx' });
  } catch {
    // It is there already, or a sandbox forbids writing it.
  }
  try {
    const id = readFileSync(file, 'utf8').trim();
    if (isRandomId(id)) return id;
  } catch {
    // A sandbox may forbid reading it too.
  }
  return sha256Hex(`${hostname()} ${homedir()}`).slice(0, 8);
}

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { sha256Hex } from '../../src/core/base/hash';
import { isRandomId, randomId } from '../../src/core/base/random-id';

/** As `os.homedir()`, for the environment given. */
export function homeFolder(environment: NodeJS.ProcessEnv): string {
  return environment[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'] || homedir();
}

/** Where the command keeps what belongs to this user on this machine. */
export function stateFolder(environment: NodeJS.ProcessEnv, home = homeFolder(environment)): string {
  const folder = environment.XDG_STATE_HOME || environment.LOCALAPPDATA || join(home, '.local', 'state');
  return join(folder, 'vault-signoff');
}

/** Kept outside the vault, where no sync can copy it to another machine. */
export function readDeviceId(environment: NodeJS.ProcessEnv): string {
  const id = readOrMake(join(stateFolder(environment), 'device-id'), randomId);
  return id && isRandomId(id) ? id : sha256Hex(`${hostname()} ${homeFolder(environment)}`).slice(0, 8);
}

/** A secret that never leaves this machine. */
export function readMachineKey(environment: NodeJS.ProcessEnv): string | undefined {
  const make = () => Array.from({ length: 4 }, () => randomId()).join('');
  return readOrMake(join(stateFolder(environment), 'machine-key'), make, 0o600) || undefined;
}

function readOrMake(file: string, make: () => string, mode?: number): string | undefined {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, make(), { flag: 'wx', mode });
  } catch {
    // It is there already, or a sandbox forbids writing it.
  }
  try {
    return readFileSync(file, 'utf8').trim();
  } catch {
    // A sandbox may forbid reading it too.
    return undefined;
  }
}

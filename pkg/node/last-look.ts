import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { lookSchema, type Look } from '../../src/core/app/health/new-findings';
import { textHash } from '../../src/core/base/hash';
import { stateFolder } from './user-folders';

function fileOf(root: string, environment: NodeJS.ProcessEnv): string {
  return join(stateFolder(environment), 'looks', `${textHash(realpathSync.native(root))}.json`);
}

/** Gives what the person last saw of a vault's health at this machine's terminal, if that is known. */
export function readLastLook(root: string, environment: NodeJS.ProcessEnv): Look | undefined {
  try {
    return lookSchema.parse(JSON.parse(readFileSync(fileOf(root, environment), 'utf8')));
  } catch {
    return undefined;
  }
}

export function saveLastLook(root: string, environment: NodeJS.ProcessEnv, look: Look): void {
  try {
    const file = fileOf(root, environment);
    if (file.startsWith(join(root, sep))) return;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(look));
  } catch {
    // A sandbox may forbid it. Then the same findings are new again next time.
  }
}

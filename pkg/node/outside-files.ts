import { createHmac } from 'node:crypto';
import { statSync } from 'node:fs';
import { hostname } from 'node:os';
import { isAbsolute } from 'node:path';
import type { OutsideFiles } from '../../src/core/vault/ports';
import { isMissing, orNothing } from './file-errors';
import { readWhole } from './read-whole';
import { homeFolder, readMachineKey } from './user-folders';

/** `server:/etc/hosts`, as scp has it. One letter before the colon is a Windows drive. */
const ON_HOST = /^(?:[\w.-]+@)?([\w.-]{2,}):(?=[/~])/;
const HOME = /^(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=[\\/])/i;
/** Looking at a share would reach out to another machine. */
const ON_NETWORK = /^[\\/]{2}/;
const CHANGES_BY_DESIGN = /\.(?:log|jsonl|db|sqlite3?|pid)$|^\/(?:var\/log|proc|sys|dev|run)\//i;

export function outsideFiles(environment: NodeJS.ProcessEnv): OutsideFiles {
  function markOf(file: string, size: number): string | undefined {
    const key = readMachineKey(environment);
    // The kernel's own files have no size, and reading one may never end.
    const bytes = size === 0 ? Buffer.alloc(0) : orNothing(() => readWhole(file));
    return key && bytes && createHmac('sha256', key).update(bytes).digest('hex').slice(0, 8);
  }

  return {
    machine: hostname,
    async look(path) {
      const [prefix = '', host] = ON_HOST.exec(path) ?? [];
      const file = path.slice(prefix.length).replace(HOME, () => homeFolder(environment));
      if ((host && !isThisHost(host)) || !isAbsolute(file) || ON_NETWORK.test(file)) return undefined;
      try {
        const stat = statSync(file);
        const isRead = stat.isFile() && !CHANGES_BY_DESIGN.test(file);
        return { modifiedAt: stat.mtimeMs, mark: isRead ? markOf(file, stat.size) : undefined };
      } catch (error) {
        return isMissing(error) ? null : undefined;
      }
    },
  };
}

function isThisHost(name: string): boolean {
  const shortName = (host: string) => host.toLowerCase().replace(/\..*/, '');
  return shortName(name) === shortName(hostname());
}

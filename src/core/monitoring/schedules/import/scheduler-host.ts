import { SignoffError, systemCauseOf } from '../../../base/errors';
import { textHash } from '../../../base/hash';
import { decodeText } from '../../../base/text/decode';

/** The computer that a scheduler's files are on. It can only be read. Paths are full, with forward slashes. */
export interface SchedulerHost {
  readonly name: string;
  readonly home: string;
  readonly zone: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Where the vault is, if the host says. */
  readonly vault?: string;
  /** Lists the names in a folder, in order, or none when it is missing. */
  list(folder: string): Promise<string[]>;
  /** Returns null only when there is no such file. */
  read(file: string): Promise<string | null>;
  /** Returns the time of a file or folder in epoch milliseconds, or null when nothing is there. */
  modifiedAt(path: string): Promise<number | null>;
  /** Expands `~`, and follows links if the path exists. */
  resolve(path: string): Promise<string>;
}

/**
 * The few functions of Node that a `SchedulerHost` needs. The plugin and the command each load them in their own way.
 */
export interface NodeParts {
  readonly fs: {
    readdir(folder: string): Promise<string[]>;
    readFile(file: string): Promise<Uint8Array>;
    stat(path: string): Promise<{ mtimeMs: number }>;
    realpath(path: string): Promise<string>;
  };
  readonly os: { hostname(): string; homedir(): string };
  readonly path: { resolve(path: string): string };
  readonly env: SchedulerHost['env'];
}

export function schedulerHostOf({ fs, os, path, env }: NodeParts, vault: string | undefined): SchedulerHost {
  const slashed = (each: string) => (/^\w:|^\\\\/.test(each) ? each.replaceAll('\\', '/') : each);
  const home = slashed(os.homedir());
  const orNull = <Value>(file: string, result: Promise<Value>) =>
    result.catch((error: { code?: string }) => {
      if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return null;
      throw new SignoffError('io', (t) => t.files.failed(file, systemCauseOf(error)));
    });
  return {
    // The part after a dot is dropped, since it changes with the network that the computer is on.
    name: os.hostname().toLowerCase().replace(/\..*/, ''),
    home,
    zone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
    env,
    vault,
    list: async (folder) => ((await orNull(folder, fs.readdir(folder))) ?? []).sort(),
    read: (file) => orNull(file, fs.readFile(file).then(decodeText)),
    modifiedAt: async (file) => (await orNull(file, fs.stat(file)))?.mtimeMs ?? null,
    async resolve(given) {
      const full = path.resolve(given.trim().replace(/^~(?=$|[\\/])/, () => home));
      return slashed(await fs.realpath(full).catch(() => full));
    },
  };
}

/** Derives an id for one scheduler's home on one machine, which gives away neither. */
export function installationOf(machine: SchedulerHost, scheduler: string, home: string): string {
  return `${scheduler}-${textHash(`${machine.name} ${home}`).slice(0, 8)}`;
}

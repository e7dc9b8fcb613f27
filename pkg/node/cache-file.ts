import { createHash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { stateFolder } from './user-folders';

/** The build puts in a hash of the sources. */
declare const BUILD_ID: string | undefined;

/** Code without an id may have been edited since it last ran, so it trusts only what this process wrote. */
const BUILD = typeof BUILD_ID === 'string' ? BUILD_ID : `${process.pid} ${Date.now()}`;
const KEPT_UNUSED_MS = 30 * 24 * 3600_000;
const CHECKSUM_BYTES = 32;
/** It takes more room than UTF-8, but is several times faster to write and read once there is any Chinese. */
const ENCODING = 'utf16le';

/** A throw-away text about one vault, outside that vault. No method throws. */
export interface CacheFile {
  /** Gives nothing unless the file is whole, and this build wrote it for this vault. Any other file is removed. */
  read(): string | undefined;
  /** Takes the text in pieces, so that it is never in memory as a whole. */
  write(pieces: Iterable<string>): void;
}

/** There is none when the environment names no folder of the user's, or names one inside the vault. */
export function cacheFileOf(root: string, environment: NodeJS.ProcessEnv): CacheFile | undefined {
  const { XDG_STATE_HOME, LOCALAPPDATA, HOME, USERPROFILE } = environment;
  if (!(XDG_STATE_HOME || LOCALAPPDATA || (process.platform === 'win32' ? USERPROFILE : HOME)))
    return undefined;
  return attempt(() => {
    const vault = realpathSync.native(root);
    const caches = resolve(stateFolder(environment), 'cache');
    if (join(nearestRealPath(caches), sep).startsWith(join(vault, sep))) return undefined;
    return cacheFileIn(join(caches, createHash('sha256').update(vault).digest('hex').slice(0, 16)), vault);
  });
}

function cacheFileIn(folder: string, vault: string): CacheFile {
  const file = join(folder, 'notes');
  // Node's version counts too, since it words the errors of JSON and brings the Unicode tables.
  const newChecksum = () => createHash('sha256').update(`${BUILD} ${process.version} ${vault}\0`);
  const remove = () => rmSync(file, { recursive: true, force: true });
  return {
    read() {
      // The folder's time says when the vault was last used.
      attempt(() => utimesSync(folder, new Date(), new Date()));
      attempt(() => forgetUnused(dirname(folder)));
      return attempt(() => {
        const content = readFileSync(file);
        const body = content.subarray(0, -CHECKSUM_BYTES);
        if (newChecksum().update(body).digest().equals(content.subarray(body.length)))
          return body.toString(ENCODING);
        remove();
        return undefined;
      });
    },
    // The checksum shows a half-written file. A temporary one would, after a crash, keep notes that are long gone.
    write: (pieces) =>
      attempt(() => {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        remove();
        const descriptor = openSync(file, 'wx', 0o600);
        try {
          const checksum = newChecksum();
          for (const piece of pieces) {
            const bytes = Buffer.from(piece, ENCODING);
            checksum.update(bytes);
            writeFileSync(descriptor, bytes);
          }
          writeFileSync(descriptor, checksum.digest());
        } finally {
          closeSync(descriptor);
        }
      }),
  };
}

function forgetUnused(caches: string): void {
  for (const name of readdirSync(caches)) {
    const folder = join(caches, name);
    if (/^[\da-f]{16}$/.test(name) && statSync(folder).mtimeMs < Date.now() - KEPT_UNUSED_MS)
      attempt(() => rmSync(folder, { recursive: true, force: true }));
  }
}

/** The real path of as much of `path` as exists. */
function nearestRealPath(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : nearestRealPath(dirname(path));
}

/** A sandbox, a full disk or another process may get in the way. Then the notes are simply read again. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

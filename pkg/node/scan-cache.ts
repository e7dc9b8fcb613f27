import { statSync, type Stats } from 'node:fs';
import { findSecrets, mayHoldSecret } from '../../src/core/base/secrets/find-secrets';
import type { CacheFile } from './cache-file';
import { scanFile, type Scan } from './scan-file';

/** A file that is this fresh may change again without its times showing it. */
export const TIME_GRAIN_MS = 2000;
/** Opening a file costs about as much as scanning this many bytes. */
const OPENING_BYTES = 2000;
/** The cache is rewritten once the scans that it would save come to this many bytes for each entry that it has. */
const WORTH_BYTES_PER_ENTRY = 64;
const ENTRIES_PER_WRITE = 100;
/** Keeps the search for repeated secrets short. A note with more is scanned every time. */
const MOST_SECRETS = 10;
const PIECES = /.{8}|^.+/g;
const NO_SECRETS: Scan['secrets'] = [];

/** A list, since the names of the fields would be a third of the file. */
type Entry = readonly [
  path: string,
  size: number,
  mtimeMs: number,
  ctimeMs: number,
  inode: number,
  properties: Scan['properties'],
  targets: Scan['targets'],
  fingerprint: number,
  rare?: Pick<Scan, 'damage' | 'secrets' | 'subpaths'> & Pick<Scan['traits'], 'numberedLine'>,
];

/** Spares unchanged files a second scan. It serves one pass over the vault, which ends with `save`. */
export class ScanCache {
  private readonly settledBefore = Date.now() - TIME_GRAIN_MS;
  private readonly known = new Map<string, Entry>();
  private readonly confirmed: Entry[] = [];
  /** The new entries, as JSON. */
  private readonly added: string[] = [];
  private addedBytes = 0;

  constructor(private readonly file: CacheFile) {
    for (const entry of JSON.parse(file.read() ?? '[]') as Entry[]) this.known.set(entry[0], entry);
  }

  /** Gives what `scanFile` would, and throws as it does. */
  scan(path: string, stored: string): Scan {
    let stats: Stats;
    try {
      stats = statSync(stored);
    } catch {
      // Reading fails too, and in the words that it would have without a cache.
      return scanFile(path, stored);
    }
    // `cp -p` and `touch` cannot set `ctime` back. The inode shows a swapped folder, which changes no file's times.
    const { size, mtimeMs, ctimeMs, ino } = stats;
    const old = this.known.get(path);
    if (old && old[1] === size && old[2] === mtimeMs && old[3] === ctimeMs && old[4] === ino) {
      this.confirmed.push(old);
      const rare = old[8];
      return {
        properties: old[5],
        targets: old[6],
        subpaths: rare?.subpaths,
        traits: { size, fingerprint: old[7], numberedLine: rare?.numberedLine },
        damage: rare?.damage,
        secrets: rare?.secrets ?? NO_SECRETS,
      };
    }

    const scan = scanFile(path, stored, size);
    const { properties, targets, subpaths, damage, secrets, secretTexts } = scan;
    const { fingerprint, numberedLine } = scan.traits;
    if (Math.max(mtimeMs, ctimeMs) >= this.settledBefore || !survivesJson(properties)) return scan;
    // A parser's complaint may quote the text, and so a piece of a secret that is too short to be recognised.
    if (secrets.length > (damage ? 0 : MOST_SECRETS)) return scan;
    const usual = [path, size, mtimeMs, ctimeMs, ino, properties, targets, fingerprint] as const;
    const isUsual = !damage && !subpaths && !numberedLine && secrets.length === 0;
    const entry: Entry = isUsual ? usual : [...usual, { damage, secrets, subpaths, numberedLine }];
    const json = JSON.stringify(entry);
    if (revealsSecret(json, secretTexts)) return scan;
    this.added.push(json);
    this.addedBytes += OPENING_BYTES + size;
    return scan;
  }

  /** Rewrites the file if that pays, or if it holds a note that is not among `notes`. */
  save(notes: ReadonlyMap<string, unknown>): void {
    const { known, confirmed, added } = this;
    const pays = this.addedBytes > known.size * WORTH_BYTES_PER_ENTRY;
    if (!pays && (confirmed.length === known.size || [...known.keys()].every((path) => notes.has(path))))
      return;
    this.file.write(jsonOf(confirmed, added));
  }
}

/** Gives one JSON list of them all, a piece at a time. */
function* jsonOf(entries: readonly Entry[], asJson: readonly string[]): Generator<string> {
  yield '[';
  for (let at = 0; at < entries.length; at += ENTRIES_PER_WRITE)
    yield (at > 0 ? ',' : '') + JSON.stringify(entries.slice(at, at + ENTRIES_PER_WRITE)).slice(1, -1);
  for (let at = 0; at < asJson.length; at += ENTRIES_PER_WRITE)
    yield (at + entries.length > 0 ? ',' : '') + asJson.slice(at, at + ENTRIES_PER_WRITE).join();
  yield ']';
}

/** YAML also has NaN, infinities, a negative zero and, by a tag, dates, sets, maps and bytes. */
function survivesJson(value: unknown): boolean {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return true;
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (Array.isArray(value)) return value.every(survivesJson);
  const isPlain = typeof value === 'object' && Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && Object.values(value).every(survivesJson);
}

/**
 * A property or a link may hold only a part of a secret that was found. Its escapes may also spell one that the note's
 * text does not show.
 */
function revealsSecret(json: string, secretTexts: readonly string[]): boolean {
  return (
    secretTexts.some((secret) => secret.match(PIECES)?.some((piece) => json.includes(piece))) ||
    (mayHoldSecret(json) && findSecrets(json).length > 0)
  );
}

import { lstatSync, statfsSync, statSync, watch, type FSWatcher } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isHidden, isWithin, joinPath } from '../../src/core/base/paths';
import { toDecomposed } from '../../src/core/base/text/normalize';
import { normalizeLinkName } from '../../src/core/markdown/links/link-syntax';
import type { Corpus, CorpusContents } from '../../src/core/vault/search/corpus';
import { StoredNotes } from './corpus';
import { codeOf, isMissing } from './file-errors';

/** NFS, three kinds of SMB, 9P (WSL's Windows drives), FUSE, VirtualBox, Ceph and AFS, as Linux numbers them. */
const SHARED_FILE_SYSTEMS = [
  0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x65735546, 0x786f4256, 0x00c36400, 0x5346414f,
];

interface WatchListener {
  /** Something happened at this vault path. Without one, it could be anywhere. */
  changed(path: string | undefined, event: 'rename' | 'change'): void;
  /** Changes can no longer be seen. */
  failed(): void;
}

/** Watches folders without keeping the process alive. */
class FolderWatcher {
  private readonly watchers = new Map<string, FSWatcher>();

  /**
   * macOS and Windows watch a whole tree at once, and on Windows a watched subfolder would keep the person from
   * renaming the folder above it. On Linux, Node would imitate that with a watcher for every file.
   */
  constructor(
    private readonly listener: WatchListener,
    private readonly isRecursive = ['darwin', 'win32'].includes(process.platform),
  ) {}

  add(folder: string, stored: string): void {
    if (this.watchers.has(folder) || (this.isRecursive && folder !== '')) return;
    try {
      if (isOnSharedDrive(stored)) return this.listener.failed();
      const watcher = watch(stored, { persistent: false, recursive: this.isRecursive }, (event, name) => {
        const below = process.platform === 'win32' ? name?.replaceAll('\\', '/') : name;
        this.listener.changed(below ? joinPath(folder, normalizeLinkName(below)) : undefined, event);
      });
      this.watchers.set(
        folder,
        watcher.on('error', () => this.listener.failed()),
      );
    } catch (error) {
      // A subfolder that has gone or is locked cannot be listed either, and its parent tells when that changes.
      if (!isMissing(error) && (folder === '' || codeOf(error) !== 'EACCES')) this.listener.failed();
    }
  }

  /** A watcher follows its folder through a rename, and would go on reporting under the old name. */
  remove(isAffected: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.watchers) {
      if (!isAffected(folder)) continue;
      watcher.close();
      this.watchers.delete(folder);
    }
  }
}

/** On a shared drive, watching succeeds but misses the changes that other machines make. */
function isOnSharedDrive(stored: string): boolean {
  if (process.platform === 'win32') return stored.startsWith('\\\\');
  if (process.platform === 'darwin') return stored.startsWith('/Volumes/');
  return SHARED_FILE_SYSTEMS.includes(statfsSync(stored).type >>> 0);
}

/** The system drops events without a word once its queue is full, by default at 16,384 on Linux. */
const MAX_EVENTS = 4000;
/** Some changes raise no event at all, such as one through a hard link. This bounds how long they go unseen. */
const MAX_AGE_MS = 300_000;

/** Keeps notes in memory, and forgets what the watchers say has changed. Without watchers it keeps nothing. */
export class WatchedCorpus implements Corpus, WatchListener {
  private readonly watcher = new FolderWatcher(this);
  private readonly notes: StoredNotes;
  private folders = new Set<string>();
  private events = 0;
  private since = 0;
  private rootIdentity = '';

  constructor(
    private readonly root: string,
    public isWatching: boolean,
  ) {
    // Watching starts before listing, so nothing can slip in between.
    this.notes = new StoredNotes(root, (folder, stored) => {
      this.folders.add(folder);
      if (this.isWatching) this.watcher.add(folder, stored);
    });
  }

  async contents(): Promise<CorpusContents> {
    // Let the watchers deliver the events that arrived together with this request.
    await setImmediate();
    const identity = identityOf(this.root);
    const isTrusted = this.isWatching && this.events < MAX_EVENTS && identity === this.rootIdentity;
    if (!isTrusted || Math.abs(Date.now() - this.since) > MAX_AGE_MS) this.forgetAll();
    [this.rootIdentity, this.events] = [identity, 0];
    return this.notes.contents();
  }

  changed(path: string | undefined, event: 'rename' | 'change'): void {
    if (++this.events > MAX_EVENTS) return;
    // When the watched folder itself is moved or deleted, the event carries that folder's name.
    if (path === undefined || (event === 'rename' && path === basename(this.root))) return this.forgetAll();
    if (isHidden(path)) return;
    if (this.folders.has(path) && event === 'rename') return this.forgetFolder(path);
    if (this.folders.has(path) && !this.notes.storedAt(path)) return;
    this.notes.forgetNote(path);
    // An edit, also one saved through a rename, leaves the listing as it is. But a name with an accent may have
    // come a second time, in its other Unicode form.
    const mayBeTwin = event === 'rename' && toDecomposed(path) !== path;
    if (mayBeTwin || !isFile(this.notes.storedAt(path))) this.notes.forgetListing();
  }

  failed(): void {
    this.close();
  }

  close(): void {
    this.isWatching = false;
    this.watcher.remove(() => true);
  }

  private forgetAll(): void {
    this.forgetFolder('');
    this.since = Date.now();
  }

  private forgetFolder(folder: string): void {
    const isAffected = (path: string) => isWithin(path, folder);
    this.watcher.remove(isAffected);
    this.folders = new Set([...this.folders].filter((path) => !isAffected(path)));
    this.notes.forgetNotes(isAffected);
    this.notes.forgetListing();
  }
}

/** Changes when the vault's folder is replaced by another, for which the watchers may get no event. */
function identityOf(root: string): string {
  try {
    const { dev, ino } = statSync(root);
    return `${dev} ${ino}`;
  } catch {
    return '';
  }
}

function isFile(stored: string | undefined): boolean {
  try {
    return stored !== undefined && lstatSync(stored).isFile();
  } catch {
    return false;
  }
}

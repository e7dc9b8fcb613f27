import { lstatSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isHidden, isWithin } from '../../src/core/base/paths';
import { toDecomposed } from '../../src/core/base/text/normalize';
import type { Corpus, CorpusContents } from '../../src/core/vault/search/corpus';
import { StoredNotes } from './corpus';
import { FolderWatcher, type WatchListener } from './folder-watcher';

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
    // Events that came in together with the request are heard first.
    await setImmediate();
    const identity = identityOf(this.root);
    const isTrusted = this.isWatching && this.events < MAX_EVENTS && identity === this.rootIdentity;
    if (!isTrusted || Math.abs(Date.now() - this.since) > MAX_AGE_MS) this.forgetAll();
    [this.rootIdentity, this.events] = [identity, 0];
    return this.notes.contents();
  }

  changed(path: string | undefined, event: 'rename' | 'change'): void {
    if (++this.events > MAX_EVENTS) return;
    // A watcher reports the end of its own folder under that folder's name.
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

/** Tells when the vault's own folder has been replaced, which no watcher inside it need hear. */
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

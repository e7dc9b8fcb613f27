import { statfsSync, watch, type FSWatcher } from 'node:fs';
import { joinPath } from '../../src/core/base/paths';
import { normalizeLinkName } from '../../src/core/markdown/links/link-syntax';
import { codeOf, isMissing } from './file-errors';

/** NFS, three kinds of SMB, 9P (WSL's Windows drives), FUSE, VirtualBox, Ceph and AFS, as Linux numbers them. */
const SHARED_FILE_SYSTEMS = [
  0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x65735546, 0x786f4256, 0x00c36400, 0x5346414f,
];

export interface WatchListener {
  /** Something happened at this vault path. Without one, it could be anywhere. */
  changed(path: string | undefined, event: 'rename' | 'change'): void;
  /** Changes can no longer be seen. */
  failed(): void;
}

/** Watches folders without keeping the process alive. */
export class FolderWatcher {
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

/** There, watching succeeds but is not told what other machines do. */
function isOnSharedDrive(stored: string): boolean {
  if (process.platform === 'win32') return stored.startsWith('\\\\');
  if (process.platform === 'darwin') return stored.startsWith('/Volumes/');
  return SHARED_FILE_SYSTEMS.includes(statfsSync(stored).type >>> 0);
}

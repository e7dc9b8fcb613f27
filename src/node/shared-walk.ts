import type { VaultFiles } from '../core/vault/ports';
import { pathsIn, walkStored, type StoredTree } from './walk';

/**
 * Where no route map is named, an operation lists the whole vault to find one, just before it asks for the index.
 * `takeWalk` answers that listing if the process has neither waited nor written since, and otherwise walks anew.
 */
export function sharingWalk(
  root: string,
  disk: VaultFiles,
): { files: VaultFiles; takeWalk: () => StoredTree } {
  let recent: StoredTree | undefined;
  let mayWrite = false;

  const files: VaultFiles = {
    ...disk,
    list: async (folder) => {
      if (folder !== '' || mayWrite) return disk.list(folder);
      recent = walkStored(root, '');
      process.nextTick(() => (recent = undefined));
      return pathsIn(recent);
    },
    exclusive: (work) => {
      mayWrite = true;
      recent = undefined;
      return disk.exclusive(work);
    },
  };
  const takeWalk = () => {
    const tree = recent ?? walkStored(root, '');
    recent = undefined;
    return tree;
  };
  return { files, takeWalk };
}

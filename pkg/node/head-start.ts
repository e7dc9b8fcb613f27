import type { NoteIndex } from '../../src/core/markdown/note-index';
import type { Ports } from '../../src/core/vault/ports';
import { startIndex } from './note-index';
import { scanInParallel } from './scan-in-parallel';
import { tuneEngineForOnePass } from './tune-engine';
import { pathsIn, walkStored } from './walk';

/**
 * Lists the vault and sets its scan going, and answers what makes ports use both. They then show the vault as it was
 * listed, so they are for one operation that only reads.
 */
export function headStart(root: string): (ports: Ports) => Ports {
  const tree = walkStored(root, '');
  const finish = startIndex(tree, scanInParallel);
  let index: NoteIndex | undefined;
  return (ports) => ({
    ...ports,
    files: {
      ...ports.files,
      list: async (folder) => (folder === '' ? pathsIn(tree) : ports.files.list(folder)),
    },
    index: async (progress) => {
      // Not sooner: under changed flags a worker takes twice as long to start.
      tuneEngineForOnePass();
      return (index ??= finish(progress));
    },
  });
}

import type { VaultTree } from '../../src/core/markdown/note-index';
import type { Ports, VaultFiles } from '../../src/core/vault/ports';
import type { Corpus } from '../../src/core/vault/search/corpus';
import { nodePorts } from './node-ports';
import { WatchedCorpus } from './watched-corpus';

export interface LiveVault {
  readonly ports: Ports;
  readonly corpus: Corpus;
  /** Stops watching. What is asked afterwards is still answered, from the disk. */
  close(): void;
}

/** A vault for a long-running process. Nothing is read or watched until an operation needs it. */
export function openLiveVault(root: string, environment: NodeJS.ProcessEnv): LiveVault {
  const corpus = new WatchedCorpus(root, environment.SIGNOFF_WATCH !== 'off');
  const ports = nodePorts(root, environment);
  return {
    ports: { ...ports, files: liveFiles(ports.files, corpus) },
    corpus,
    close: () => corpus.close(),
  };
}

/** Every operation may list the whole vault to find the route map, so one that only reads gets the watched tree. */
function liveFiles(disk: VaultFiles, corpus: WatchedCorpus): VaultFiles {
  let writers = 0;
  /** Reports our own writes at once, since the watcher's event may arrive after the next request. */
  const reportingChange = (paths: readonly string[], write: Promise<void>) =>
    write.finally(() => paths.forEach((path) => corpus.changed(path, 'change')));

  return {
    ...disk,
    list: async (folder) => {
      const isLive = folder === '' && writers === 0 && corpus.isWatching;
      return (isLive && (await watchedTree(disk, corpus).catch(() => undefined))) || disk.list(folder);
    },
    create: (path, text) => reportingChange([path], disk.create(path, text)),
    createFolder: (path) => reportingChange([path], disk.createFolder(path)),
    update: (path, edit) => reportingChange([path], disk.update(path, edit)),
    append: (path, text) => reportingChange([path], disk.append(path, text)),
    writeBytes: (path, bytes, expected) => reportingChange([path], disk.writeBytes(path, bytes, expected)),
    move: (from, to) => reportingChange([from, to], disk.move(from, to)),
    remove: (path) => reportingChange([path], disk.remove(path)),
    exclusive: (work) =>
      disk.exclusive(() => {
        writers++;
        return work().finally(() => writers--);
      }),
  };
}

/** Fails where a link leads out of the vault, since `list` follows it and no watcher does. */
async function watchedTree(disk: VaultFiles, corpus: Corpus): Promise<VaultTree> {
  const { files, folders, links, locked } = await corpus.contents();
  if (locked) return disk.list('');
  const linked = [];
  // A link and a file may have the same name in different Unicode forms. Then only a real listing is right.
  const names = new Set(links.length > 0 ? [...files, ...folders] : []);
  for (const link of links) {
    if (names.has(link)) return disk.list('');
    names.add(link);
    if ((await disk.locate(link)).kind === 'file') linked.push(link);
  }
  return { files: [...files, ...linked], folders: [...folders] };
}

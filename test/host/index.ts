import { setDevice } from './device';
import type { Disk } from './disk';
import { Host } from './host';
import { MemoryDisk } from './memory-disk';
import { DEFAULT_QUIRKS, type Quirks } from './quirks';
import { installDomHelpers } from './ui/dom';
import type { RestoredLeaf } from './workspace/layout';

export type { Host };
export { MemoryDisk };

export interface HostOptions extends Partial<Quirks> {
  /** Written to the disk before the app starts. */
  files?: Record<string, string | Uint8Array>;
  /** By default, an empty one in memory. */
  disk?: Disk;
  /** Makes the default disk ignore letter case, as on macOS and Windows. */
  caseInsensitive?: boolean;
  mobile?: boolean;
  language?: string;
  /** What `saveLocalStorage` writes to. Give two hosts the same object to model a restart on one device. */
  localStorage?: Record<string, string>;
  restoredLeaves?: RestoredLeaf[];
  /** Stops where the app loads its plugins, with no files and no layout yet. `finishStartup` goes on. */
  coldStart?: boolean;
}

/** Starts the stand-in for Obsidian in the current document. Stop one host before starting the next. */
export async function startHost(options: HostOptions = {}): Promise<Host> {
  const { files = {}, caseInsensitive, disk = new MemoryDisk({}, { caseInsensitive }) } = options;
  for (const [path, content] of Object.entries(files)) await disk.write(path, content);
  installDomHelpers();
  setDevice(options.mobile ?? false, options.language ?? 'en');

  const quirks = { ...DEFAULT_QUIRKS, ...options };
  const host = new Host(disk, quirks, options.localStorage ?? {}, options.restoredLeaves ?? []);
  if (!options.coldStart) {
    await host.finishStartup();
    await host.settle();
  }
  return host;
}

import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import type { Disk, DiskEntry } from '../disk';
import type { DiskAnswer, DiskCall } from './disk-calls';

async function ask<T>(call: DiskCall): Promise<T> {
  const response = await fetch('/disk', { method: 'POST', body: JSON.stringify(call) });
  const { value, error } = (await response.json()) as DiskAnswer;
  if (error) throw Object.assign(new Error(error.message), { code: error.code });
  return value as T;
}

/** The preview server's folder, as the page reaches it. */
export class RemoteDisk implements Disk {
  constructor(readonly name: string) {}

  scan = (path: string) => ask<DiskEntry[]>({ method: 'scan', path });
  list = (path: string) => ask<DiskEntry[]>({ method: 'list', path });
  stat = (path: string) => ask<DiskEntry | null>({ method: 'stat', path });
  read = (path: string) => ask<string>({ method: 'read', path });
  readBytes = async (path: string) => fromBase64(await ask<string>({ method: 'readBytes', path }));
  readMany = (paths: string[]) => ask<(string | null)[]>({ method: 'readMany', paths });
  urlOf = (path: string) => `${location.origin}/images/${encodeURIComponent(path)}`;
  append = (path: string, text: string) => ask<void>({ method: 'append', path, text });
  makeFolder = (path: string) => ask<void>({ method: 'makeFolder', path });
  move = (path: string, to: string) => ask<void>({ method: 'move', path, to });
  remove = (path: string) => ask<void>({ method: 'remove', path });

  write(path: string, content: string | Uint8Array): Promise<void> {
    return typeof content === 'string'
      ? ask({ method: 'write', path, text: content })
      : ask({ method: 'writeBytes', path, base64: toBase64(content) });
  }

  watch(onChange: () => void): () => void {
    const changes = new EventSource('/changes');
    changes.addEventListener('message', onChange);
    // Covers whatever happened before the stream was connected.
    changes.addEventListener('open', onChange);
    return () => changes.close();
  }
}

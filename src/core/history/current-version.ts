import type { Context } from '../vault/context';
import { ABSENT, isContentHash, unreadHash } from './change';
import { isUnchanged } from './recording/compare';
import type { History } from './store/history';

/** A file's hash as it is on the disk. `bytes` are given only if it had to be read, because no snapshot has seen it so. */
export async function currentVersion(
  { files, codec }: Context,
  history: History,
  path: string,
): Promise<{ hash: string; bytes?: Uint8Array }> {
  const [stat, known] = [await files.stat(path), history.files.get(path)];
  if (!stat) return { hash: ABSENT };
  if (known && isUnchanged(known, stat)) return { hash: known[1] };
  if (known && !isContentHash(known[1])) return { hash: unreadHash(stat.size) };
  const bytes = await files.readBytes(path);
  return bytes ? { hash: await codec.hash(bytes), bytes } : { hash: ABSENT };
}

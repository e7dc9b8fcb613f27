import type { DataAdapter } from 'obsidian';
import { causeOf, SignoffError } from '../core/base/errors';
import { isHiddenName, joinPath, nameOf, parentOf } from '../core/base/paths';
import { randomId } from '../core/base/random-id';
import { fileFailure, HIDDEN_FOLDER, PART, type VaultFiles } from '../core/vault/ports';

type HiddenFiles = Pick<VaultFiles, Extract<keyof VaultFiles, `${string}Hidden`>>;

/** The Vault API cannot see a dot folder, so these go through the adapter. */
export function hiddenFiles(adapter: DataAdapter): HiddenFiles {
  /** The other program may remove a file at any moment, so whether it exists is asked only after a failure. */
  const ifThere = <T>(name: string, work: (path: string) => Promise<T>) => {
    const path = joinPath(HIDDEN_FOLDER, name);
    return attempt(path, () =>
      work(path).catch(async (error: unknown) => {
        if (await adapter.exists(path)) throw error;
        return undefined;
      }),
    );
  };
  const makeParent = async (path: string) => {
    if (!(await adapter.exists(parentOf(path)))) await adapter.mkdir(parentOf(path));
  };
  return {
    listHidden: async (folder) =>
      ((await ifThere(folder, (path) => adapter.list(path)))?.files ?? [])
        .map(nameOf)
        .filter((name) => !isHiddenName(name)),
    readHidden: async (name) =>
      (await ifThere(name, async (path) => new Uint8Array(await adapter.readBinary(path)))) ?? null,
    createHidden(name, bytes) {
      const path = joinPath(HIDDEN_FOLDER, name);
      return attempt(path, async () => {
        if (await adapter.exists(path)) return;
        await makeParent(path);
        // The adapter writes in place, and the command must never see half a file.
        const part = `${path}.${randomId()}${PART}`;
        try {
          await adapter.writeBinary(part, bufferOf(bytes));
          await adapter.rename(part, path);
        } catch (error) {
          await adapter.remove(part).catch(() => undefined);
          if (!(await adapter.exists(path))) throw error;
        }
      });
    },
    moveHidden(from, to) {
      const path = joinPath(HIDDEN_FOLDER, to);
      return attempt(path, () =>
        makeParent(path).then(() => adapter.rename(joinPath(HIDDEN_FOLDER, from), path)),
      );
    },
    // Obsidian's `ctime` is the time of creation, and not the system's time of the last change.
    birthOfHidden: async (name) => (await ifThere(name, (path) => adapter.stat(path)))?.ctime,
    removeHidden: (name) => ifThere(name, (path) => adapter.remove(path)),
  };
}

export function bufferOf(bytes: Uint8Array): ArrayBuffer {
  return new Uint8Array(bytes).buffer;
}

export async function attempt<T>(path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof SignoffError) throw error;
    throw fileFailure(path, causeOf(error));
  }
}

import { textHash } from '../base/hash';
import { parentOf } from '../base/paths';
import { decodeText } from '../base/text/decode';
import { loadControlPlane, type ControlPlane } from '../vault/config/control-plane';
import type { Context } from '../vault/context';
import type { VaultFiles } from '../vault/ports';
import { ABSENT } from './change';
import type { History } from './store/history';
import { readCopy } from './store/packs';

/**
 * The rules that changes are held to: the vault's present ones and, after a change to them that nothing explains and the
 * person has not reviewed, the earlier ones too. Such a change must not loosen anything.
 */
export async function rulesInForce(context: Context, history: History): Promise<ControlPlane[]> {
  // An agent's context hides every note while the exclusions are unknown.
  const present = context.control.areExclusionsKnown ? context.control : await loadControlPlane(context);
  const earlier = new Map<string, string>();
  for (const path of history.settings.controlFiles ?? []) {
    const hash = trustedVersion(history, path);
    const text = await context.files.read(path).catch(() => null);
    const copy = hash !== ABSENT && hash !== textHash(text ?? '') && (await readCopy(context, history, hash));
    if (copy) earlier.set(path, decodeText(copy));
  }
  if (earlier.size === 0) return [present];
  return [present, await loadControlPlane({ ...context, files: withTexts(context.files, earlier) })];
}

function trustedVersion(history: History, path: string): string {
  let hash = history.hashAt(path);
  for (const { before, actor, isReviewed } of [...history.changesTo(path)].reverse()) {
    if (isReviewed || (actor && actor.basis !== 'guess') || before === ABSENT) break;
    hash = before;
  }
  return hash;
}

function withTexts(files: VaultFiles, texts: ReadonlyMap<string, string>): VaultFiles {
  const paths = [...texts.keys()];
  const joined = (listed: readonly string[], more: readonly string[]) => [...new Set([...listed, ...more])];
  return {
    ...files,
    read: async (path) => texts.get(path) ?? files.read(path),
    stat: async (path) => (await files.stat(path)) ?? (texts.has(path) ? { size: 0, modifiedAt: 0 } : null),
    listRoot: async () =>
      joined(
        await files.listRoot(),
        paths.filter((path) => parentOf(path) === ''),
      ),
    async list(folder) {
      const tree = await files.list(folder);
      return folder === '' ? { ...tree, files: joined(tree.files, paths) } : tree;
    },
  };
}

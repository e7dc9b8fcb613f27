import { hashOf } from '../base/hash';
import { parentOf } from '../base/paths';
import { decodeText } from '../base/text/decode';
import { loadControlPlane, type ControlPlane } from '../vault/config/control-plane';
import type { Context } from '../vault/context';
import type { VaultFiles } from '../vault/ports';
import { isCertain } from './actor-of';
import { ABSENT, type Change } from './change';
import type { History } from './store/history';
import { readCopy } from './store/packs';

/** The hash of each control file that is to be read from the history instead of the disk, by its path. */
type Versions = readonly (readonly [path: string, hash: string])[];

/** The rules that a change made now is held to. */
export function rulesInForce(context: Context, history: History): Promise<ControlPlane[]> {
  return rulesByTime(context, history)(Infinity);
}

/**
 * Makes a function that gives the rules that a change made at some time is held to: the vault's rules of that time and,
 * after a change to them that nothing explains and the person has not reviewed, the earlier ones too. Such a change must
 * not loosen anything.
 */
export function rulesByTime(context: Context, history: History): (time: number) => Promise<ControlPlane[]> {
  const loaded = new Map<string, Promise<ControlPlane[]>>();
  return (time) => {
    const [then, trusted]: [[string, string][], [string, string][]] = [[], []];
    for (const path of history.settings.controlFiles ?? []) {
      const changes = history.changesTo(path);
      const next = changes.find(({ at }) => at > time);
      if (next) then.push([path, next.before]);
      const hash = trustedVersion(next ? changes.slice(0, changes.indexOf(next)) : changes);
      const last = hash ?? next?.before ?? history.hashAt(path);
      if (next ?? last !== ABSENT) trusted.push([path, last]);
    }
    const key = JSON.stringify([then, trusted]);
    const rules = loaded.get(key) ?? loadRules(context, history, then, trusted);
    loaded.set(key, rules);
    return rules;
  };
}

/** The version from before the last changes, if those are neither explained nor reviewed. */
function trustedVersion(changes: readonly Change[]): string | undefined {
  let hash;
  for (const { before, actor, isReviewed } of [...changes].reverse()) {
    if (isReviewed || isCertain(actor) || before === ABSENT) break;
    hash = before;
  }
  return hash;
}

async function loadRules(
  context: Context,
  history: History,
  ...choices: Versions[]
): Promise<ControlPlane[]> {
  const rules = new Map<string, ControlPlane>();
  for (const versions of choices) {
    const texts = await textsUnlikeDisk(context, history, versions);
    const key = JSON.stringify([...texts]);
    // An agent's context hides every note while the exclusions are unknown.
    const isPresent = texts.size === 0 && context.control.areExclusionsKnown;
    if (rules.has(key)) continue;
    const files = withTexts(context.files, texts);
    rules.set(key, isPresent ? context.control : await loadControlPlane({ ...context, files }));
  }
  return [...rules.values()];
}

/** Null stands for a file that did not exist. */
async function textsUnlikeDisk(context: Context, history: History, versions: Versions) {
  const texts = new Map<string, string | null>();
  for (const [path, hash] of versions) {
    if (hash === (hashOf(await context.files.read(path).catch(() => null)) ?? ABSENT)) continue;
    const copy = hash === ABSENT ? undefined : await readCopy(context, history, hash);
    if (copy ?? hash === ABSENT) texts.set(path, copy ? decodeText(copy) : null);
  }
  return texts;
}

function withTexts(files: VaultFiles, texts: ReadonlyMap<string, string | null>): VaultFiles {
  const paths = [...texts.keys()];
  const joined = (listed: readonly string[], more: readonly string[]) =>
    [...new Set([...listed, ...more])].filter((path) => texts.get(path) !== null);
  return {
    ...files,
    read: async (path) => (texts.has(path) ? (texts.get(path) ?? null) : files.read(path)),
    async stat(path) {
      if (!texts.has(path)) return files.stat(path);
      return texts.get(path) === null ? null : { size: 0, modifiedAt: 0 };
    },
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

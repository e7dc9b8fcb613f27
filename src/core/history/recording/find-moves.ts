import { addTo } from '../../base/groups';
import { comparablePath, extensionOf, nameOf } from '../../base/paths';
import type { Ports } from '../../vault/ports';
import { isContentHash } from '../change';
import type { History } from '../store/history';
import { readText } from '../store/packs';

/** Every file that is left is compared with every other, so that is done only for a few. */
const MOST_COMPARED = 50;
const ALIKE = 0.5;

export interface Version {
  readonly path: string;
  readonly hash: string;
}

/**
 * Works out which of the new files are missing ones in another place: first by the same content, then by the same name,
 * then by like text. Returns the old path by the new. `known` are the moves that the host has reported.
 */
export async function findMoves(
  ports: Ports,
  history: History,
  { missing, added }: Record<'missing' | 'added', readonly Version[]>,
  known: ReadonlyMap<string, string> = new Map(),
): Promise<Map<string, string>> {
  const moves = new Map<string, string>();
  const [sources, targets] = [new Set(missing), new Set(added)];
  const pair = (source: Version, target: Version) => {
    moves.set(target.path, source.path);
    sources.delete(source);
    targets.delete(target);
  };
  const pairBy = async (
    keyOf: (version: Version, isTarget: boolean) => string | undefined,
    fits?: (source: Version, target: Version) => Promise<boolean>,
  ) => {
    const byKey = new Map<string | undefined, Version[]>();
    for (const source of targets.size > 0 ? sources : []) {
      const key = keyOf(source, false);
      if (key !== undefined) addTo(byKey, key, source);
    }
    for (const target of byKey.size > 0 ? targets : []) {
      const candidates = byKey.get(keyOf(target, true));
      const source = candidates?.at(-1);
      if (source && (!fits || (await fits(source, target)))) pair(candidates?.pop() ?? source, target);
    }
  };
  const phrasesOf = async ({ hash }: Version) => phrasesIn((await readText(ports, history, hash)) ?? '');

  await pairBy(({ path }, isTarget) => (isTarget ? known.get(path) : path));
  // A disk that ignores letter case has room for only one of the two, however unlike their texts are.
  await pairBy(({ path }) => comparablePath(path));
  await pairBy(({ path, hash }) => `${hash} ${nameOf(path)}`);
  await pairBy(({ path, hash }) => (isContentHash(hash) ? hash : `${hash} ${extensionOf(path)}`));
  await pairBy(
    ({ path }) => nameOf(path),
    async (source, target) => likeness(await phrasesOf(source), await phrasesOf(target)) >= ALIKE,
  );
  if (sources.size === 0 || targets.size === 0 || Math.max(sources.size, targets.size) > MOST_COMPARED)
    return moves;

  const phrases = new Map<Version, Set<string>>();
  for (const version of [...sources, ...targets]) phrases.set(version, await phrasesOf(version));
  const scored = [];
  for (const source of sources) {
    for (const target of targets)
      scored.push({ source, target, score: likeness(phrases.get(source), phrases.get(target)) });
    await ports.pace?.();
  }
  for (const { source, target, score } of scored.sort((a, b) => b.score - a.score))
    if (score >= ALIKE && sources.has(source) && targets.has(target)) pair(source, target);
  return moves;
}

/** A paragraph is one line, so lines are cut at their punctuation too. */
function phrasesIn(text: string): Set<string> {
  return new Set(text.split(/[\r\n.,;，。；]+/).map((phrase) => phrase.trim()));
}

/** The share of the longer text that the other has too. */
function likeness(one = new Set<string>(), other = new Set<string>()): number {
  const lengthOf = (phrases: Iterable<string>) => [...phrases].reduce((sum, { length }) => sum + length, 0);
  return (
    lengthOf([...one].filter((phrase) => other.has(phrase))) / Math.max(1, lengthOf(one), lengthOf(other))
  );
}

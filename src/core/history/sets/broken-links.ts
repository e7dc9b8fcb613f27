import { changedRanges } from '../../base/patch/make-patch';
import { bareLines, endedLines } from '../../base/patch/patch';
import { isMarkdown } from '../../base/paths';
import { isCanvas, readCanvas } from '../../markdown/canvas';
import { bodyLinks } from '../../markdown/links/inline-links';
import { createLinkResolver, type LinkResolver } from '../../markdown/links/link-resolver';
import { linkName } from '../../markdown/links/link-syntax';
import { withoutLinks } from '../../markdown/links/without-links';
import { canvasTargets, contentsOf } from '../../markdown/read-note';
import { isInSystemFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { inSlices } from '../../vault/in-slices';
import { ABSENT, type BrokenLink } from '../change';
import type { History } from '../store/history';
import type { Step } from './net-files';

/** Resolves the given links among the files. Leaving out all other names keeps that quick in a large vault. */
function resolverFor(paths: Iterable<string>, targets: Iterable<string>): LinkResolver {
  const names = new Set([...targets].map(linkName));
  return createLinkResolver([...paths].filter((path) => names.has(linkName(path))));
}

/** A card finds its file only by the exact path, as a link that starts with a slash does. */
function targetsOf(path: string, text: string): string[] {
  const targets = isCanvas(path)
    ? canvasTargets(readCanvas(text).fields, '/')
    : contentsOf(path, text).targets;
  return [...new Set(targets.map((target) => target.replace(/\.md$/i, '')))];
}

/** The targets of each note's links, as the notes are now. A note that cannot be read has null. */
async function targetsIn(context: Context, sources: Iterable<string>): Promise<Map<string, string[] | null>> {
  const targets = new Map<string, string[] | null>();
  for (const path of sources) {
    if (!isMarkdown(path) && !isCanvas(path)) continue;
    const text = await context.files.read(path).catch(() => null);
    targets.set(path, text === null ? null : targetsOf(path, text));
    await context.pace?.();
  }
  return targets;
}

/**
 * Finds the links that lead nowhere because these steps moved or deleted a file, by that file's old path. `isComplete`
 * is false while the host is still indexing.
 */
export async function linksBrokenByRemovals(
  context: Context,
  history: History,
  steps: readonly Pick<Step, 'path' | 'from'>[],
  justWritten: readonly string[] = [],
) {
  const removed = new Set(steps.map(({ path, from = path }) => from));
  const origins = new Map(steps.flatMap(({ path, from }) => (from ? [[path, from] as const] : [])));
  const names = new Set([...removed].map(linkName));
  const index = await context.index(context.progress);
  // The host's index may not have caught up, so it only says which notes are worth reading.
  const sources = new Set([...origins.keys(), ...justWritten]);
  await inSlices(context, 'comparing', [...index.notes.values()], (notes) => {
    for (const { path, resolved, unresolved } of notes)
      if (
        [...Object.keys(unresolved), ...Object.keys(resolved)].some((target) => names.has(linkName(target)))
      )
        sources.add(path);
  });
  const isWanted = (path: string) =>
    history.files.has(path) && !isInSystemFolder(context.control.folders, path);
  const targets = await targetsIn(context, [...sources].filter(isWanted));
  const all = [...targets.values()].flatMap((each) => each ?? []);
  const now = resolverFor(history.files.keys(), all);
  const before = resolverFor(
    [...removed, ...[...history.files.keys()].filter((path) => !origins.has(path))],
    all,
  );

  const byRemoved = new Map<string, BrokenLink[]>();
  for (const [source, each] of targets) {
    for (const target of each ?? []) {
      const was = now(target, source) === null ? before(target, origins.get(source) ?? source) : null;
      // A note that moves may also break its own relative links.
      const cause = was === null ? undefined : removed.has(was) ? was : origins.get(source);
      if (was && cause && !byRemoved.get(cause)?.push({ source, target, was }))
        byRemoved.set(cause, [{ source, target, was }]);
    }
  }
  return { byRemoved, isComplete: index.complete };
}

/** Finds the links that worked until an edit changed their target, and nothing else in their line. */
export function linksBrokenByEdit(
  history: History,
  { path, before }: Step,
  texts: readonly [string, string],
): BrokenLink[] {
  if (before === ABSENT || !isMarkdown(path)) return [];
  const lines = endedLines(texts[0]);
  const pairs = changedRanges(lines, endedLines(texts[1])).flatMap(({ start, end, after }) => {
    const [old, fresh] = [bareLines(lines.slice(start, end).join('')), bareLines(after)];
    return old.length !== fresh.length
      ? []
      : old.flatMap((line, at) => {
          const next = fresh[at] ?? '';
          // A line that is only a link says nothing, so another link in its place may well be meant.
          if (withoutLinks(line) !== withoutLinks(next) || !/\p{L}/u.test(withoutLinks(line))) return [];
          const targets = bodyLinks(next).map(({ target }) => target);
          return bodyLinks(line).flatMap(({ target }, index) =>
            targets[index] === target ? [] : { old: target, target: targets[index] ?? '' },
          );
        });
  });
  if (pairs.length === 0) return [];
  const resolve = resolverFor(
    history.files.keys(),
    pairs.flatMap(({ old, target }) => [old, target]),
  );
  return pairs.flatMap(({ old, target }) => {
    const was = resolve(old, path);
    return was !== null && resolve(target, path) === null
      ? { source: path, target: target.replace(/\.md$/i, ''), was }
      : [];
  });
}

/** Makes the test of whether one of these links is still there, and still leads nowhere. */
export async function stillBrokenTest(context: Context, history: History, links: readonly BrokenLink[]) {
  const moves = new Map(history.changes.flatMap(({ from, path }) => (from ? [[from, path] as const] : [])));
  const placeOf = (source: string) => {
    const places = new Set([source]);
    for (const place of places) {
      if (history.files.has(place)) return place;
      places.add(moves.get(place) ?? place);
    }
    return undefined;
  };
  const targets = await targetsIn(context, new Set(links.flatMap(({ source }) => placeOf(source) ?? [])));
  const resolve = resolverFor(
    history.files.keys(),
    links.map(({ target }) => target),
  );
  return ({ source, target }: BrokenLink) => {
    const place = placeOf(source);
    // A note that cannot be read just now has not been mended.
    return (
      place !== undefined && (targets.get(place)?.includes(target) ?? true) && resolve(target, place) === null
    );
  };
}

import type { BrokenLink } from '../../history/change';
import type { ChangeSet } from '../../history/sets/change-sets';
import { pathNow } from '../../history/sets/follow-moves';
import { isRelative } from '../../markdown/links/link-syntax';

export interface RepairableLink extends BrokenLink {
  /** Where the file that it used to reach is now. It is absent unless a move explains the break. */
  readonly movedTo?: string;
}

export function brokenLinksOf(sets: readonly ChangeSet[], { files, changes }: ChangeSet): RepairableLink[] {
  const since = (changes[0]?.seenAt ?? 0) - 1;
  const deleted = new Set(files.flatMap(({ kind, path }) => (kind === 'deleted' ? path : [])));
  return files.flatMap(({ kind, links }) =>
    links.map((link) =>
      kind === 'moved' && !deleted.has(link.was)
        ? { ...link, movedTo: pathNow(sets, link.was, since) }
        : link,
    ),
  );
}

/** The links that the history saw break, by `breakKey`, each with the newest set that broke it. */
export type Breaks = ReadonlyMap<string, RepairableLink & { readonly set: string }>;

export function breaksIn(sets: readonly ChangeSet[]): Breaks {
  return new Map(
    [...sets]
      .reverse()
      .flatMap((set) =>
        brokenLinksOf(sets, set).map(
          (link) => [breakKey(link.target, link.source), { ...link, set: set.id }] as const,
        ),
      ),
  );
}

/** Only a relative link depends on its note, which may have moved since. The history spells a canvas card from the root. */
export function breakKey(target: string, source: string): string {
  return isRelative(target) ? `${source}\n${target}` : target.replace(/^\//, '');
}

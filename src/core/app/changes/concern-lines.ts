import type { Catalogue } from '../../../locales/catalogue';
import { nameOf } from '../../base/paths';
import { CONCERN_KINDS, type ConcernKind } from '../../history/change';
import type { ChangedFile } from '../../history/sets/change-sets';

export interface ConcernLine {
  readonly kind: ConcernKind;
  readonly text: string;
}

/** Says in plain words what is wrong with some files: a line for each kind of concern, the worst first. */
export function concernLines(
  { history: { concerns: words } }: Catalogue,
  all: readonly ChangedFile[],
): ConcernLine[] {
  return CONCERN_KINDS.flatMap((kind): ConcernLine | ConcernLine[] => {
    const files = all.filter(({ concerns }) => concerns.includes(kind));
    const [first] = files;
    if (!first) return [];
    const about = { name: nameOf(first.path), count: files.length };
    if (kind === 'rule') {
      const rules = [...new Set(files.map(({ rule }) => rule ?? 'none'))];
      return rules
        .sort((a, b) => Number(b === 'control') - Number(a === 'control'))
        .map((rule) => {
          const breaking = files.filter((file) => file.rule === rule);
          return {
            kind,
            text: words.rule[rule]({ name: nameOf(breaking[0]?.path ?? ''), count: breaking.length }),
          };
        });
    }
    if (kind === 'links-broken')
      return { kind, text: words.links(files.reduce((sum, { links }) => sum + links.length, 0)) };
    const lost = first.removed - first.added;
    if (kind === 'shrunk' && files.length === 1 && first.lines && lost > first.lines / 2)
      return { kind, text: words.lostLines(about.name, Math.min(lost, first.lines), first.lines) };
    return { kind, text: words[kind](about) };
  });
}

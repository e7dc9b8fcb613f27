import { memoize } from '../../base/lazy';
import { isMarkdown } from '../../base/paths';
import { anchorKey, anchorsIn } from '../../markdown/blocks/anchors';
import { isLeftAsItIs } from '../left-as-it-is';
import type { ClassifiedNote } from '../links/inbound-links';
import { partsOf } from '../note-relations';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

/** Matches a footnote, a cited page or line, a part of a drawing such as `^frame=a`, a placeholder, and a browser's `#top`. */
const NO_ANCHOR = /^\[\^|^\^?\w+=|^L\d+(?:-L?\d+)?$|\{\{|<%|^top$/;
/** A page that was saved from the web keeps its links to elements, such as `#main-content`, that are no headings. */
const ELEMENT_ID = /^(?:[a-z]+|[A-Za-z]*[\d_.:/-][\w.:/-]*)$/;

/** Reports links to a heading or block that their note does not have. */
export const brokenHeadingLink: HealthRule = { checkNotes };

async function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): Promise<RuleFinding[]> {
  const { health } = state.t;
  const lacks = anchorTest(state);
  const findings: RuleFinding[] = [];
  for (const classified of notes) {
    const { path, subpaths } = classified.note;
    // A clipped page or a converted book is full of links to its own parts, and would have to be read for them.
    if (!subpaths || classified.kind === 'templates' || isLeftAsItIs(classified)) continue;
    for (const subject of new Set(subpaths)) {
      const [linkpath, subpath] = partsOf(subject);
      const target = linkpath === '' ? path : state.resolve(linkpath, path);
      if (target === null || !isMarkdown(target) || state.isIgnored(target) || NO_ANCHOR.test(subpath))
        continue;
      if (!(await lacks(target, subpath))) continue;
      findings.push({
        severity: 'warning',
        path,
        subject,
        message: (subpath.startsWith('^') ? health.missingBlock : health.missingHeading)(subpath, target),
        cause: health.causes.partsMissingFrom(target),
        minor: linkpath === '' && ELEMENT_ID.test(subpath),
        fixes: target === path ? [] : [{ kind: 'open', path: target }],
      });
    }
  }
  return findings;
}

/** The host's list spares most notes a reading, but only the text shows that an anchor is missing. */
function anchorTest({ index, read }: VaultState): (path: string, subpath: string) => Promise<boolean> {
  const listed = memoize((path) => new Set(index.anchorsOf?.(path).map(anchorKey)));
  const written = memoize(async (path) => {
    const text = await read(path);
    return text === null ? undefined : new Set(anchorsIn(text).map(anchorKey));
  });
  return async (path, subpath) => {
    const wanted = subpath.split('#').map(anchorKey).filter(Boolean);
    const areIn = (keys: ReadonlySet<string>) =>
      keys.has(anchorKey(subpath)) || wanted.every((key) => keys.has(key));
    if (areIn(listed(path))) return false;
    const keys = await written(path);
    return keys !== undefined && !areIn(keys);
  };
}

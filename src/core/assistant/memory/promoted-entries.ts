import { parentOf } from '../../base/paths';
import { inertLine, shorten } from '../../base/text/inert';
import { bodyLinks } from '../../markdown/links/inline-links';
import { createLinkResolver } from '../../markdown/links/link-resolver';
import { relink } from '../../markdown/links/relink';
import type { Promotion } from '../../review/proposals/change';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { plainText } from '../daily/plain-text';
import { PROMOTED, withoutDoubles, type Entry } from './entries';
import { entryLines } from './entry-lines';
import type { Store } from './stores';

/** The chosen entries as the note `to` gets them: meaning there what they meant where they were. */
export async function promotedEntries(
  context: Context,
  { name, path, entries }: Store,
  chosen: readonly string[],
  to: string,
): Promise<Promotion['entries']> {
  const promoted = withoutDoubles(entries.filter(({ id }) => chosen.includes(id))).map(
    ({ id, text, date, author }) => {
      const owner = path ? byHand(entries.filter((each) => each.id === id)) : name.replace(/:.*/, '');
      const item = /^\[[ xX/-]\] /.test(text) ? `- ${text.replaceAll('\n', '\n  ')}` : text;
      return { id, lines: entryLines(item, date ?? today(context), author ?? owner) };
    },
  );
  const hasLinks = promoted.some(({ lines }) => bodyLinks(lines).length > 0);
  if (!path || !hasLinks || parentOf(path) === parentOf(to)) return promoted;
  const resolve = createLinkResolver((await context.files.list('')).files);
  // As if a note beside the hot memory moved, since links to the hot memory itself must stay.
  const from = `${path} entry.md`;
  return promoted.map(({ id, lines }) => ({
    id,
    lines: relink(lines, from, { from, to }, resolve, resolve),
  }));
}

/** "Never restart it" says little without the heading that it stood under. */
function byHand(copies: readonly Entry[]): string {
  const headings = new Set(copies.flatMap(({ heading }) => heading ?? []));
  const under = shorten([...headings].map(plainText).join(', ').replace(/[()]/g, ''), 120);
  return under ? `${PROMOTED} from ${inertLine(under)}` : PROMOTED;
}

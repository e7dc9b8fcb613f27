import { memoizeWeakly } from '../base/lazy';
import { isMarkdown } from '../base/paths';
import type { Change } from '../history/change';
import type { ChangedFile } from '../history/sets/change-sets';
import { textOf } from '../history/sets/file-texts';
import { isCanvas } from '../markdown/canvas';
import type { LinkResolver } from '../markdown/links/link-resolver';
import type { Note } from '../markdown/note-index';
import { contentsOf, noteOf, type Contents } from '../markdown/read-note';
import type { Audit } from '../monitoring/audit/findings';
import type { Context } from '../vault/context';
import type { NoteKind } from '../vault/layout/note-kinds';
import type { RuleName } from './finding';
import type { InboundLinks } from './links/inbound-links';

/**
 * The files for which the history shows that a rule's finding is a change, and not how the person has always kept them:
 * a note that used to be linked, one that used to have text, a file that has only lately arrived.
 */
export type Witnessed = Partial<Record<RuleName, ReadonlySet<string>>>;

interface Links {
  readonly resolve: LinkResolver;
  readonly kindOf: (note: Note) => NoteKind | undefined;
  readonly inbound: InboundLinks;
}

/** Every scan reads this many earlier versions at most, the newest first. */
const MOST_READS = 100;

const readBefore = memoizeWeakly<Change, { contents?: Contents }>(() => ({}));

export async function witnessedIn(
  context: Context,
  { history, sets }: Audit,
  { resolve, kindOf, inbound }: Links,
): Promise<Witnessed> {
  const files = sets.flatMap((set) => set.files);
  const cut = files.filter(hasLostText);
  const linked = new Set<string>();
  for (const { path, before, steps } of cut.slice(0, MOST_READS)) {
    const known = readBefore(steps[0].changes[0]);
    const text = known.contents ? undefined : await textOf(context, history, before);
    if (text) known.contents = contentsOf(path, text);
    if (!known.contents) continue;
    const note = noteOf(path, known.contents, resolve);
    for (const target of inbound.targetsOf({ note, kind: kindOf(note) })) linked.add(target);
  }
  return {
    orphan: linked,
    'empty-note': new Set(cut.flatMap(({ kind, path }) => (kind === 'deleted' ? [] : path))),
    'stray-file': new Set(files.flatMap(({ kind, path }) => (kind === 'created' ? path : []))),
  };
}

function hasLostText({ path, kind, removed }: ChangedFile): boolean {
  return (isMarkdown(path) || isCanvas(path)) && (kind === 'deleted' || removed > 0);
}

import * as z from 'zod/mini';
import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { compareText, normalizeVaultPath } from '../../base/paths';
import { filledText } from '../../base/validation';
import { createLinkResolver } from '../../markdown/links/link-resolver';
import type { LinkCounts, Note, NoteIndex } from '../../markdown/note-index';
import { resolveTarget } from '../../vault/config/target';
import { isProposalNote } from '../../vault/config/withhold';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { checkExclusionsKnown } from '../../vault/search/access';

export const showLinks = defineOperation({
  name: 'links.show',
  access: 'read',
  input: z.object({ note: z.optional(filledText) }),
  run: async (context, { note: name }) => {
    checkExclusionsKnown(context);
    const index = await context.index();
    const isShown = (path: string) =>
      context.caller === PERSON ||
      !(context.control.isExcluded(path) || (context.withholds && isProposalNote(context.control, path)));
    const shown = (links: LinkCounts) =>
      Object.fromEntries(Object.entries(links).filter(([path]) => isShown(path)));
    const notes = (name === undefined ? [...index.notes.values()] : noteCalled(context, index, name))
      .filter(({ path }) => isShown(path))
      .sort((a, b) => compareText(a.path, b.path));
    if (name !== undefined && notes.length === 0) {
      throw new SignoffError('not-found', (t) => t.health.noSuchNote(name));
    }
    return {
      resolved: Object.fromEntries(notes.map((note) => [note.path, shown(note.resolved)])),
      unresolved: Object.fromEntries(notes.map((note) => [note.path, note.unresolved])),
    };
  },
});

/** Finds a note by its path, else as a target, else as the text of a link. */
function noteCalled(context: Context, index: NoteIndex, name: string): Note[] {
  const linkpath = normalizeVaultPath(name.replace(/^!?\[\[|[#|].*$|\]\]$/gs, ''));
  const linked = () => index.notes.get(createLinkResolver(index.files)(linkpath, '') ?? '');
  try {
    const note =
      index.notes.get(normalizeVaultPath(name)) ?? index.notes.get(resolveTarget(context, name)) ?? linked();
    return note ? [note] : [];
  } catch (error) {
    // A colon in a note's name makes it look like a target with an unknown route.
    const note = error instanceof SignoffError && error.code === 'not-found' ? linked() : undefined;
    if (!note) throw error;
    return [note];
  }
}

import type { Phrase } from '../../../locales/catalogue';
import { livingAfter } from '../../assistant/memory/promotion';
import { phraseOf, SignoffError } from '../../base/errors';
import { applyPatch, mergePatch } from '../../base/patch/apply-patch';
import { jsonHash } from '../../base/text/hash';
import { appendText, headingLine } from '../../markdown/changes/append-text';
import { readProperties } from '../../markdown/properties';
import { setProperty } from '../../markdown/set-property';
import type { ControlPlane } from '../../vault/config/control-plane';
import type { Context } from '../../vault/context';
import { checkContent } from '../../writes/check-content';
import { hashOf } from '../../writes/journal/reverse';
import { fitFold, type FoldRemarks } from '../facts/fit-fold';
import { timesIn, type ProposedChange } from './change';

/** The note as approving would leave it, which is the note itself when the change is there already. Or why it is outdated. */
export type Fit = Partial<FoldRemarks> &
  (
    | { readonly text: string; readonly outdatedReason?: undefined }
    | { readonly text?: undefined; readonly outdatedReason: Phrase }
  );

export async function fitOf(context: Context, change: ProposedChange, current: string | null): Promise<Fit> {
  return change.fold ? fitFold(context, change, current) : fitPatch(context.control, change, current);
}

export function fitPatch(control: ControlPlane, change: ProposedChange, current: string | null): Fit {
  try {
    const text = changedText(change, current);
    if (text !== current) checkContent(control, change.path, current, text);
    return { text };
  } catch (error) {
    return { outdatedReason: phraseOf(error) };
  }
}

function changedText(change: ProposedChange, current: string | null): string {
  const { path, mode, base, patch, append, property, promotion, amended } = change;
  const fitting = (text: string | null, why: Phrase = (t) => t.proposals.changedThere(path)) => {
    if (text === null) throw new SignoffError('conflict', why);
    return text;
  };
  if (mode !== 'archive' && (hashOf(current) ?? null) === base)
    return fitting(applyPatch(current ?? '', patch));
  const note = fitting(current, (t) => t.proposals.noteGone(path));
  if (mode === 'archive') return note;

  if (promotion && !amended) return livingAfter(promotion, note, path);
  if (append) return appended(note, append, path, base === null);
  if (property) {
    const now = jsonHash(readProperties(note).properties[property.key]);
    const isUntouched = [property.was, property.value].some((value) => jsonHash(value) === now);
    return fitting(isUntouched ? setProperty(note, property.key, property.value, path) : null);
  }
  if (base !== null) return fitting(mergePatch(note, patch));
  return fitting(applyPatch('', patch) === note ? note : null, (t) => t.proposals.noteAppeared(path));
}

/** One that would have made the note, heading and all, brings its heading when another made the note first. */
function appended(
  note: string,
  append: NonNullable<ProposedChange['append']>,
  path: string,
  bringsHeading: boolean,
): string {
  const { text, heading, timesThere } = append;
  try {
    return timesIn(note, append, path) > timesThere ? note : appendText(note, text, heading, path);
  } catch (error) {
    if (!heading || !bringsHeading || !(error instanceof SignoffError && error.code === 'not-found'))
      throw error;
    return appendText(note, `\n${headingLine(heading)}\n\n${text}`, undefined, path);
  }
}

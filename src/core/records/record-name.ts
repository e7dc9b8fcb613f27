import { portableName, safeNamePart } from '../base/file-names';
import { nameOf } from '../base/paths';
import { byteLength } from '../base/text/decode';
import { toCaseless } from '../base/text/normalize';
import { isNamedAsConflict } from '../vault/conflict-names';
import type { RecordKind } from './record';

const TITLE_LENGTH = 60;
/** Leaves room below the limit of 255 for what a sync service adds to a conflict copy's name. */
const NAME_BYTES = 200;
/** An id that the product made: from the day and a random part, or from the content of a dropped file. */
const MADE_ID = /^(?:job|handoff|proposal)-(?:\d{8}-([0-9a-z]{8})|([0-9a-f]{12}))$/;

export function isMadeId(id: string): boolean {
  return MADE_ID.test(id);
}

export function replaceMadeIds(text: string, replace: (id: string, kind: string) => string): string {
  return text.replace(/\b(job|handoff|proposal)-[\w-]+/g, (id, kind: string) =>
    isMadeId(id) ? replace(id, kind) : id,
  );
}

function shortId(id: string): string {
  const [, random, digest] = MADE_ID.exec(id) ?? [];
  return random ?? digest ?? id;
}

/**
 * Names a new record's note, as in `Deploy the post (job k3f9a2bq).md`. An id that the sender chose stays whole, since
 * an agent without the tools looks for it, and no part of it need be unique.
 */
export function recordFileName(kind: RecordKind, id: string, title: string, isIdChosen: boolean): string {
  const ending = ` (${kind} ${isIdChosen ? id : shortId(id)}).md`;
  const bare = title.replace(/\.md$/i, '');
  // A title about a conflict copy must not make the note pass for one.
  const safe = isNamedAsConflict(bare + ending) ? bare.replace(/[()（）]/g, ' ') : bare;
  let length = TITLE_LENGTH;
  while (length > 8 && byteLength(safeNamePart(safe, length) + ending) > NAME_BYTES) length -= 4;
  return portableName((safeNamePart(safe, length) || 'Untitled') + ending);
}

/**
 * Tests whether a file's name says that it may be this record's note or a copy of it. Up to version 0.2.0 a name began
 * with the id. Only the content can tell for sure.
 */
export function namedAfter(id: string): (path: string) => boolean {
  const whole = toCaseless(id);
  const endings = [` ${whole})`, ` ${shortId(whole)})`];
  return (path) => {
    const name = toCaseless(nameOf(path));
    return name.startsWith(whole) || endings.some((ending) => name.includes(ending));
  };
}

import { titleOf } from '../../base/paths';
import { isCanvas } from '../../markdown/canvas';
import { withoutTicks } from '../../markdown/edits/only-adds';
import { linksIn, withoutLinks } from '../../markdown/links/without-links';
import { readProperties } from '../../markdown/properties/read-properties';

/*
 * Obsidian makes some edits for the person without an editor. That one follows their click is only a hint, so the edit
 * must also be of the kind that such a click makes.
 */

export type EditTest = (before: string, after: string) => boolean;

export function differOnlyInTicks(before: string, after: string): boolean {
  return withoutTicks(before) === withoutTicks(after);
}

export function differOnlyInProperties(before: string, after: string): boolean {
  return bodyOf(before) === bodyOf(after) && !readProperties(after).damage;
}

/** Whether only those links changed that a rename changes. `titles` are the new names of the files that moved. */
export function differOnlyInLinks(
  path: string,
  titles: ReadonlySet<string>,
  ...texts: [before: string, after: string]
): boolean {
  // Obsidian lays a canvas or a block of properties out anew when it updates a link in it.
  const [before = '', after = ''] = texts.map((text) =>
    isCanvas(path) ? text : JSON.stringify(readProperties(text).properties, null, 1) + bodyOf(text),
  );
  const rest = (text: string) =>
    isCanvas(path) ? withoutLinks(text).replace(/\s+/g, '') : withoutLinks(text);
  if (rest(before) !== rest(after)) return false;
  const [old, names] = [linksIn(before), [...titles]];
  return linksIn(after).every(
    (link, at) =>
      link === old[at] ||
      // The way from a note that has moved to any other may change.
      (titles.has(titleOf(path)) && withoutFolders(link) === withoutFolders(old[at] ?? '')) ||
      names.some((name) =>
        [name, name.replaceAll(' ', '%20'), encodeURI(name)].some((each) => link.includes(each)),
      ),
  );
}

function withoutFolders(link: string): string {
  return link.replace(/^(?:.*\/|\[\[|\]\(<?)/, '');
}

function bodyOf(text: string): string {
  return text.slice(readProperties(text).bodyStart).replace(/\r/g, '').trim();
}

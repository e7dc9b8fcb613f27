import { isWithin, parentOf, titleOf } from '../../base/paths';
import { toCaseless } from '../../base/text/normalize';
import type { Note } from '../../markdown/note-index';
import { readYaml } from '../../markdown/properties/read-properties';
import type { VaultState } from '../vault-state';

/** Whether a filter picks a note. It is undefined where the filter cannot be read here, or only leaves notes out. */
type Verdict = boolean | undefined;

export const DB_FOLDER = 'database-plugin';
const IN_FOLDER = /^file\.(?:inFolder\(|folder\s*==|(?:folder|path)\.(?:startsWith|contains)\()/;
const HAS_TAG = /^file\.(?:hasTag\(|tags\.contains)/;
const HAS_LINK = /^file\.(?:hasLink\(|links\.contains)/;
const HAS_VALUE = /^(?:list\()?(?:note\.)?([\p{L}\p{N}_-]+)\)?\s*(?:==|\.contains(?:Any)?\()/u;

/** Makes a test of whether some Base picks a note by its folder, a tag, a link or a property. */
export async function listedByBaseTest({
  index,
  read,
  isIgnored,
}: VaultState): Promise<(note: Note) => boolean> {
  const bases: { filters: unknown[]; shownIn: string[] }[] = [];
  for (const path of index.files.filter((each) => each.endsWith('.base') && !isIgnored(each))) {
    const text = (await read(path)) ?? '';
    const { filters, views } = readYaml(text).properties;
    const ofViews = Array.isArray(views)
      ? views.map((view) => (view as { filters?: unknown } | null)?.filters)
      : [undefined];
    const hosts = /\bthis\b/.test(text)
      ? [...index.notes.values()].filter(({ resolved }) => path in resolved)
      : [];
    bases.push({
      filters: ofViews.map((ofView) => ({ and: [filters, ofView] })),
      shownIn: hosts.map((note) => titleOf(note.path)),
    });
  }
  // DB Folder's note shows its own folder as a table, unless it is told otherwise.
  const tabled = [...index.notes.values()].flatMap(({ path, properties }) =>
    DB_FOLDER in properties ? parentOf(path) : [],
  );
  return (note) =>
    tabled.includes(parentOf(note.path)) ||
    bases.some(({ filters, shownIn }) => filters.some((filter) => picks(filter, note, shownIn)));
}

/** `shownIn` names the notes that embed the Base, which a filter calls `this`. */
function picks(filter: unknown, note: Note, shownIn: readonly string[]): Verdict {
  if (typeof filter === 'string') return meets(filter.trim(), note, shownIn);
  const { and, or, not } = (filter ?? {}) as Record<string, unknown>;
  const verdicts = [and ?? or ?? not].flat().map((each) => (each ? picks(each, note, shownIn) : undefined));
  if (not) return verdicts.includes(true) ? false : undefined;
  const decisive = Boolean(or);
  return verdicts.includes(decisive) ? decisive : verdicts.includes(!decisive) ? !decisive : undefined;
}

function meets(condition: string, note: Note, shownIn: readonly string[]): Verdict {
  if (condition.startsWith('!')) return meets(condition.slice(1), note, shownIn) ? false : undefined;
  const quoted = [...condition.matchAll(/"([^"]*)"|'([^']*)'/g)].map(
    ([, double, single]) => double ?? single ?? '',
  );
  const wanted = /[(=]\s*this\b/.test(condition) ? shownIn : quoted.length > 0 ? quoted : undefined;
  if (!wanted) return undefined;
  if (IN_FOLDER.test(condition))
    return wanted.some((folder) => folder !== '' && isWithin(note.path, folder.replace(/\/$/, '')));
  const property = HAS_TAG.test(condition) ? 'tags' : HAS_VALUE.exec(condition)?.[1];
  const values = HAS_LINK.test(condition)
    ? Object.keys(note.resolved)
    : property && [note.properties[property]].flat(3);
  if (!values) return undefined;
  const names = values.flatMap((value) => (typeof value === 'string' ? namesIn(value) : []));
  return wanted.some((each) => names.includes(namesIn(each).at(-1) ?? ''));
}

/** Takes a link, a path or a nested tag apart. */
function namesIn(value: string): string[] {
  return toCaseless(value.replace(/^#|^\[\[|(?:\.md)?(?:\|.*)?(?:\]\])?$/g, '')).split('/');
}

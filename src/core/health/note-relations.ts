import { addTo } from '../base/groups';
import { memoize } from '../base/lazy';
import { extensionOf, isMarkdown, nameOf } from '../base/paths';
import type { LinkResolver } from '../markdown/links/link-resolver';
import type { Note } from '../markdown/note-index';
import { isLeftAsItIs } from './left-as-it-is';
import type { ClassifiedNote } from './links/inbound-links';

/** From this many notes on, what they all link to is missed, and not just a thought for later. */
const MANY = 10;
/** Shorter notes are often alike by chance, or as the same template left them. */
const SMALLEST_COPY = 200;
const CHAPTER =
  /^(.{4,}?)(?:[ _-]+(?:ch|chap|chapter|p|part|vol|section|lesson|chương|phần)[ _.-]*\d{1,3}(?:[ _-].*)?|[ _-]*第.{1,4}[章节節回讲講卷].*)$/i;

/** The extensions of attachments. They are listed, because a note may well be called "Node.js" or "v1.2". */
const ATTACHMENT =
  /^(?:png|jpe?g|gif|bmp|svg|webp|avif|heic|mp3|wav|m4a|ogg|flac|3gp|mp4|webm|ogv|mov|mkv|pdf|epub|docx?|xlsx?|pptx?|csv|zip|canvas|base)$/;

export function isAttachment(target: string): boolean {
  return ATTACHMENT.test(extensionOf(target));
}

/** Gives the name of the book that a link names a chapter of. */
export function bookOf(target: string): string | undefined {
  return CHAPTER.exec(nameOf(target))?.[1];
}

/** Splits an entry of a note's `subpaths`. */
export function partsOf(link: string): [target: string, subpath: string] {
  const hash = link.indexOf('#');
  return [link.slice(0, hash), link.slice(hash + 1)];
}

/** The ways, other than a plain link, in which one note's findings depend on another note. */
export class NoteRelations {
  /** How many notes link to each missing note or book, and to missing attachments of each type. */
  private readonly wanted = new Map<string, number>();
  /** The notes that link to a heading or block of each note. */
  private readonly quoting = new Map<string, string[]>();
  private readonly byFingerprint = new Map<number, string[]>();
  private readonly wishOf = memoize((target) =>
    isAttachment(target) ? `.${extensionOf(target)}` : (bookOf(target) ?? target).toLowerCase(),
  );

  constructor(private readonly resolve: LinkResolver) {}

  add(classified: ClassifiedNote): void {
    const { note } = classified;
    for (const wish of this.wishesOf(classified)) this.wanted.set(wish, (this.wanted.get(wish) ?? 0) + 1);
    for (const target of this.quotedBy(note)) addTo(this.quoting, target, note.path);
    const fingerprint = fingerprintOf(note);
    if (fingerprint !== undefined) addTo(this.byFingerprint, fingerprint, note.path);
  }

  /** Follows an edit. Gives the notes to check again, or undefined if it may bear on any note. */
  replace(before: ClassifiedNote, after: ClassifiedNote): string[] | undefined {
    const { note } = before;
    const wishes = [...this.wishesOf(before), ...this.wishesOf(after)];
    const missed = () => wishes.map((wish) => (this.wanted.get(wish) ?? 0) >= MANY).join();
    const [missedBefore, lookalikes] = [missed(), this.lookalikesOf(note)];
    for (const wish of this.wishesOf(before)) this.wanted.set(wish, (this.wanted.get(wish) ?? 0) - 1);
    for (const target of this.quotedBy(note)) removeFrom(this.quoting, target, note.path);
    removeFrom(this.byFingerprint, fingerprintOf(note), note.path);
    this.add(after);
    if (missed() !== missedBefore) return undefined;
    return [...lookalikes, ...this.lookalikesOf(after.note), ...(this.quoting.get(note.path) ?? [])];
  }

  isMissedByMany(target: string): boolean {
    return (this.wanted.get(this.wishOf(target)) ?? 0) >= MANY;
  }

  /** Lists the notes that may have the same bytes as this one, itself included. */
  lookalikesOf(note: Note): readonly string[] {
    const fingerprint = fingerprintOf(note);
    return (fingerprint !== undefined && this.byFingerprint.get(fingerprint)) || [];
  }

  private wishesOf(classified: ClassifiedNote): Iterable<string> {
    const targets = Object.keys(classified.note.unresolved);
    return targets.length === 0 || isLeftAsItIs(classified) ? [] : new Set(targets.map(this.wishOf));
  }

  private quotedBy({ path, subpaths }: Note): Iterable<string> {
    return subpaths ? new Set(subpaths.flatMap((link) => this.resolve(partsOf(link)[0], path) ?? [])) : [];
  }
}

function fingerprintOf({ path, traits }: Note): number | undefined {
  return traits && traits.size >= SMALLEST_COPY && isMarkdown(path) ? traits.fingerprint : undefined;
}

function removeFrom<Key>(groups: Map<Key, string[]>, key: Key | undefined, path: string): void {
  if (key !== undefined) groups.set(key, groups.get(key)?.filter((each) => each !== path) ?? []);
}

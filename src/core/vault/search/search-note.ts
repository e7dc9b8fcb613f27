import { isWithin, titleOf } from '../../base/paths';
import { decodeText, toUtf8 } from '../../base/text/decode';
import type { DayRange } from '../../markdown/dates/read-date';
import { findPropertiesBlock } from '../../markdown/properties/properties-block';
import { readProperties } from '../../markdown/properties/read-properties';
import { hasMarkProperty, mayBeMarked } from './do-not-ingest';
import { daysInProperties, daysInTitle } from './note-days';
import { keyBytesOf, searchKey, type Spelling } from './search-key';
import { namesIn } from '../layout/fitting-names';
import { tagsIn } from './tags';

/** A larger note is searched only up to this size. */
export const MAX_SEARCHED_BYTES = 4 * 2 ** 20;

export interface NoteReader {
  /** Reads at most `MAX_SEARCHED_BYTES`, which stay valid until the next call. An unreadable file is empty. */
  bytesOf(path: string): Uint8Array;
  /** Makes a string with one character for each byte. JavaScript has no fast way to do that, but Node does. */
  stringOf(bytes: Uint8Array): string;
}

const NAME_ENTRIES = /^["']?(?:title|alias|aliases)["']? *:.*(?:\r?\n(?:[ \t]|- ).*)*/gm;
/**
 * Matches the start of an Excalidraw note's drawing data. That is not searched, since any short word can be found in
 * it.
 */
const DRAWING = /\n#{1,2} drawing\r?\n```(?:compressed-)?json/;

/**
 * A note as search holds it. Only its key is kept, not its text, and what few searches need is worked out on demand.
 */
export class SearchNote {
  readonly key: string;
  readonly hasAccents: boolean;
  readonly titleKey: string;
  /** Whether only its start was read. */
  readonly isCutShort: boolean;
  /** The offset in the key at which the body starts, which is 0 without properties. */
  readonly bodyStart: number;
  private accented?: string;
  private accentedTitle?: string;
  private nameEntries?: string;
  private parsedNames?: readonly string[];
  private parsedTags?: readonly string[];
  private parsedDays?: readonly DayRange[];
  private knownPathKey?: string;
  private marked?: boolean;
  private own?: boolean;

  constructor(
    readonly path: string,
    private readonly reader: NoteReader,
  ) {
    const { key, lostAccents, isCutShort } = this.readKey('plain');
    this.isCutShort = isCutShort;
    this.key = key;
    this.hasAccents = lostAccents;
    this.titleKey = searchKey(titleOf(path));
    this.bodyStart = findPropertiesBlock(this.key)?.bodyStart ?? 0;
  }

  get accentedKey(): string {
    return this.hasAccents ? (this.accented ??= this.readKey('accented').key) : this.key;
  }

  get accentedTitleKey(): string {
    return (this.accentedTitle ??= searchKey(titleOf(this.path), 'accented'));
  }

  /** The key of the `title` and `aliases` properties, found without parsing them. */
  get namesKey(): string {
    return (this.nameEntries ??= this.propertiesKey.match(NAME_ENTRIES)?.join('\n') ?? '');
  }

  /** The values of the `title` and `aliases` properties. */
  get names(): readonly string[] {
    return (this.parsedNames ??= this.namesKey === '' ? [] : namesIn(readProperties(this.text()).properties));
  }

  get pathKey(): string {
    return (this.knownPathKey ??= searchKey(this.path));
  }

  /** The date in its name, else those in its properties. */
  get days(): readonly DayRange[] {
    return (this.parsedDays ??= this.readDays());
  }

  /** Whether the note has this tag or one nested below it. `tag` is a result of `tagKey`. */
  hasTag(tag: string): boolean {
    if (!this.key.includes(tag)) return false;
    return (this.parsedTags ??= tagsIn(this.text())).some((each) => isWithin(each, tag));
  }

  get isMarked(): boolean {
    return (this.marked ??= mayBeMarked(this.propertiesKey) && hasMarkProperty(this.text()));
  }

  /** Whether the product wrote it. */
  get isOwn(): boolean {
    return (this.own ??= /^signoff_version:/m.test(this.propertiesKey));
  }

  text(): string {
    return decodeText(this.reader.bytesOf(this.path));
  }

  private get propertiesKey(): string {
    return this.key.slice(0, this.bodyStart);
  }

  private readDays(): DayRange[] {
    const named = daysInTitle(titleOf(this.path));
    if (named) return [named];
    return /\d\d/.test(this.propertiesKey) ? daysInProperties(readProperties(this.text()).properties) : [];
  }

  private readKey(spelling: Spelling): { key: string; lostAccents: boolean; isCutShort: boolean } {
    const stored = this.reader.bytesOf(this.path);
    const { bytes, lostAccents } = keyBytesOf(toUtf8(stored), spelling);
    const key = this.reader.stringOf(bytes);
    const end = key.slice(0, 500).includes('\nexcalidraw-plugin:') ? key.search(DRAWING) : -1;
    return {
      key: end < 0 ? key : this.reader.stringOf(bytes.subarray(0, end)),
      lostAccents,
      isCutShort: end < 0 && stored.length === MAX_SEARCHED_BYTES,
    };
  }
}

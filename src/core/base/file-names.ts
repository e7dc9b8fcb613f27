import { byteLength } from './text/decode';
import { shorten } from './text/inert';
import { toComposed } from './text/normalize';
import { withoutEnding } from './text/patterns';

type NameProblem = 'characters' | 'ending' | 'device' | 'length';

/** What Windows or Android forbids, and what would hide or reorder a name on screen. */
const FORBIDDEN = /[:*?"<>|\p{Cc}\p{Cs}\u2028\u2029\u200b\u202a-\u202e\u2066-\u2069\ufeff]/gu;
/** Windows opens a device for these, with any extension, and another file for a short name such as `AGENTS~1.MD`. */
const DEVICE =
  /^(?:(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?=\.|$)|[^.~ ]{1,6}~\d(?=(?:\.\w{1,3})?$))/i;
const MAX_BYTES = 255;

/** Tells why a file or folder name would not work on some device that a vault syncs to, if it would not. */
export function problemInName(name: string): NameProblem | undefined {
  if (name.search(FORBIDDEN) >= 0) return 'characters';
  if (/[. ]$/.test(name)) return 'ending';
  if (DEVICE.test(name)) return 'device';
  return byteLength(name) > MAX_BYTES ? 'length' : undefined;
}

/** Gives the most similar name that works on every device. */
export function portableName(name: string): string {
  if (!problemInName(name)) return name;
  const allowed = name
    .replace(/:/g, (_, at: number) => (name[at + 1] === ' ' ? ' -' : '-'))
    .replace(FORBIDDEN, '');
  const cleaned = withoutEnding(allowed, /[. ]/).replace(DEVICE, '$&_');
  const [, stem = '', extension = ''] = /^(.*?)(\.\w{1,8})?$/s.exec(cleaned) ?? [];
  const characters = [...stem].slice(0, MAX_BYTES);
  while (byteLength(characters.join('') + extension) > MAX_BYTES) characters.pop();
  return (characters.join('').replace(/^\.+|[. ]+$/g, '') || 'Untitled') + extension;
}

/** Gives the most similar name that a wikilink can hold, with a stand-in for each character that ends a link's target. */
export function linkableName(name: string): string {
  const standIns: Record<string, string> = { '#': '＃', '^': '＾', '[': '(', ']': ')', '|': '｜' };
  return name
    .replace(/[#^[\]|]/g, (character) => standIns[character] ?? '')
    .replace(/^\s+|\s+(?=(?:\.md)?$)/gi, '');
}

/** Turns free text into part of a file name that every synced device accepts, and that a wikilink can hold. */
export function safeNamePart(text: string, length: number): string {
  const short = shorten(toComposed(text).replace(/[\\/:*?"<>|#^[\]`%$\p{Cf}\p{Cs}]/gu, ' '), length);
  // Drop a word that was cut short, unless it is most of the name, as in Chinese.
  return short.replace(/ \S{1,12}…$/u, '').replace(/^[. ]+|[.,… ]+$/g, '');
}

import type { Catalogue, Phrase } from '../../locales/catalogue';
import { en } from '../../locales/en';
import { isObject, membersOf } from './json';
import { redact } from './secrets/redact';
import { oneLine, shorten } from './text/inert';

/*
 * Logs and trails are in English, for agents and for plain reading. Beside a sentence of the product's they keep which of
 * the catalogue's phrases it is, as in `{"rights.route":["work","propose"]}`, so that each reader gets it in their language.
 * That field, `says`, has the phrase's arguments whole, also those that the sentence only counts, so the JSON of the log and
 * of a trail leaves it out.
 */

/** A phrase of the product's, or someone's own words. */
export type Words = Phrase | string;

export interface StoredWords {
  readonly text: string;
  readonly says?: string;
}

/** A longer one quotes so much, such as a program's output, that little of it could be translated. */
const MAX_SAYS_LENGTH = 800;
/** The key for parts that stand one after another. */
const JOINED = '+';

export function inWordsOf(t: Catalogue, words: Words): string {
  return typeof words === 'string' ? words : words(t);
}

/** Gives words as they are stored: on one line, without secrets, and within a length. */
export function storeWords(words: Words, maxLength: number): StoredWords {
  const calls: Call[] = [];
  const whole = typeof words === 'string' ? words : words(traced(en, '', calls) as Catalogue);
  const text = shorten(redact(whole), maxLength);
  const tree = treeOf(whole, calls);
  const says = JSON.stringify(tree);
  const isKept =
    tree !== whole && text === oneLine(whole) && says.length <= MAX_SAYS_LENGTH && redact(says) === says;
  return isKept ? { text, says } : { text };
}

/** Says stored words in a language. The text stands where `says` does not amount to it: after an edit, or a new wording. */
export function readWords(t: Catalogue, { text, says }: StoredWords): string {
  if (says === undefined) return text;
  try {
    const tree: unknown = JSON.parse(says);
    return oneLine(String(say(en, tree))) === text ? oneLine(String(say(t, tree))) : text;
  } catch {
    return text;
  }
}

interface Call {
  readonly key: string;
  readonly args: readonly unknown[];
  readonly result: string;
}

/** Stands in for a part of the catalogue, and notes each sentence that is taken from it. */
function traced(part: unknown, key: string, calls: Call[]): unknown {
  const note = (args: unknown[], result: unknown) => {
    if (typeof result === 'string' && result !== '') calls.push({ key, args, result });
    return result;
  };
  if (isFunction(part)) return (...args: unknown[]) => note(args, part(...args));
  if (!isObject(part)) return note([], part);
  return new Proxy(part, {
    get: (_, name: string) => traced(part[name], key ? `${key}.${name}` : name, calls),
  });
}

/** Takes a text apart into the sentences that it was made of. A sentence is made after those that it holds. */
function treeOf(text: string, calls: readonly Call[]): unknown {
  const call = calls.filter(({ result }) => text.includes(result)).at(-1);
  if (!call) return text;
  const earlier = calls.slice(0, calls.indexOf(call));
  const args = call.args.map((arg) => (typeof arg === 'string' ? treeOf(arg, earlier) : arg));
  const at = text.lastIndexOf(call.result);
  const parts = [
    treeOf(text.slice(0, at), earlier),
    { [call.key]: args },
    treeOf(text.slice(at + call.result.length), earlier),
  ].filter((part) => part !== '');
  return parts.length === 1 ? parts[0] : { [JOINED]: parts };
}

function say(t: Catalogue, tree: unknown): unknown {
  const [key = '', given] = Object.entries(membersOf(tree))[0] ?? [];
  // JSON has null for an argument that was left out.
  if (!Array.isArray(given) || !(key === JOINED || key.includes('.'))) return tree ?? undefined;
  const args = given.map((each) => say(t, each));
  if (key === JOINED) return args.join('');
  const found = key.split('.').reduce<unknown>((part, name) => membersOf(part)[name], t);
  return isFunction(found) ? found(...args) : found;
}

function isFunction(value: unknown): value is (...args: unknown[]) => unknown {
  return typeof value === 'function';
}

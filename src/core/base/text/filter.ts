import { withoutAccents } from './normalize';

const comparable = (text: string) => withoutAccents(text).toLowerCase();

/** Makes the test for what was typed into a filter: each of its words, in any order, whatever the case and accents. */
export function filterBy(typed: string): (...texts: readonly string[]) => boolean {
  const words = comparable(typed).split(/\s+/).filter(Boolean);
  return (...texts) => {
    const text = words.length > 0 ? comparable(texts.join('\n')) : '';
    return words.every((word) => text.includes(word));
  };
}

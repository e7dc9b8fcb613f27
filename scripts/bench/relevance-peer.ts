import MiniSearch from 'minisearch';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isHidden, isMarkdown, titleOf } from '../../src/core/base/paths';

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
const CJK_RUN = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]+)/u;

/** The two usual ways to cut Chinese, which MiniSearch's own tokenizer leaves whole. */
export const CUTS = {
  pairs: (run: string) => [...run].map((_, at, all) => all.slice(at, at + 2).join('')),
  words: (run: string) => Array.from(segmenter.segment(run), ({ segment }) => segment),
};

/** Indexes a vault with MiniSearch, and gives a function from a query to paths, best first. */
export function miniSearchOn(vault: string, cut: (run: string) => string[]): (query: string) => string[] {
  const index = new MiniSearch({
    fields: ['title', 'text'],
    tokenize: (text) =>
      text
        .split(CJK_RUN)
        .flatMap((part, at) => (at % 2 === 1 ? cut(part) : (part.match(/[\p{L}\p{N}]+/gu) ?? []))),
    searchOptions: { boost: { title: 3 }, fuzzy: 0.2 },
  });
  for (const name of readdirSync(vault, { recursive: true, encoding: 'utf8' })) {
    const id = name.replaceAll('\\', '/');
    if (isMarkdown(id) && !isHidden(id))
      index.add({ id, title: titleOf(id), text: readFileSync(join(vault, id), 'utf8') });
  }
  return (query) => index.search(query).map(({ id }) => String(id));
}

import { lazy } from '../../base/lazy';
import { toSimplified } from './chinese';
import { searchKey } from './search-key';

/*
 * Fillers make a sentence of a query and say nothing of its subject. Rarity cannot tell them, since `how` is rare in a
 * vault of notes. Published lists of stop words lack `does`, `why` and `怎么`, and have words that matter, as `never`.
 */
const ENGLISH = `about and any are as been by could did does for from had has have how if into is its of or our should
  their there these they this those was we were what when where which who whom whose why will with would you your`;
/** Each is also a Vietnamese word as typed without accents: `du an` is a project, and `the duc` is exercise. */
const ENGLISH_OR_VIETNAMESE = 'a am an at be can do i in it me my on so that the them to';
const VIETNAMESE = 'các của được gì không là nào những và';
const CHINESE = `的 了 吗 呢 吧 啊 是 和 与 及 或 在 把 被 有 我 你 要 会 能 该 都 很 也 就 才 我的 我们 什么 什么样 是什么 为什么
  为何 怎么 怎样 怎么样 怎么办 如何 哪 哪个 哪些 哪里 哪种 是否 是不是 有没有 能否 可以 应该 还是 这个 那个 一个 一下 关于 请问`;
const VIETNAMESE_SYLLABLE = /^(?:[cgknpt]h|ngh?|tr|[b-dghk-np-tvx])?[aeiouy]{1,3}(?:[cn]h|ng|[cmnpt])?$/;

const lists = lazy(() => {
  const setOf = (words: string) => new Set(words.split(/\s+/));
  return {
    english: setOf(ENGLISH),
    unsure: setOf(ENGLISH_OR_VIETNAMESE),
    others: setOf(`${VIETNAMESE} ${CHINESE}`),
  };
});

/** Leaves out the fillers, unless there is nothing else. */
export function withoutFillers(words: readonly string[]): readonly string[] {
  const { english, unsure, others } = lists();
  const rest = words.filter((word) => !english.has(asListed(word)) && !others.has(asListed(word)));
  const subject = rest.filter((word) => !unsure.has(asListed(word)));
  const mayBeVietnamese =
    !words.some((word) => english.has(asListed(word))) &&
    subject.some((word) => VIETNAMESE_SYLLABLE.test(searchKey(word)));
  if (subject.length > 0 && !mayBeVietnamese) return subject;
  return rest.length > 0 ? rest : words;
}

function asListed(word: string): string {
  return toSimplified(word.toLowerCase());
}

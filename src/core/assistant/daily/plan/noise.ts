import { causeOf } from '../../../base/errors';
import { toComposed } from '../../../base/text/normalize';
import { escapeRegExp } from '../../../base/text/patterns';
import { badInput } from './pages';

/** A pattern is part of a title, with `*` for anything, or a regular expression between slashes. Case is ignored. */
export function matchNoise(patterns: readonly string[]): (title: string) => boolean {
  const expressions = patterns
    .filter((pattern) => pattern.trim() !== '')
    .map((pattern) => {
      const text = toComposed(pattern);
      const source =
        /^\/(.+)\/i?$/.exec(text)?.[1] ?? text.split('*').filter(Boolean).map(escapeRegExp).join('.*');
      try {
        return new RegExp(source, 'i');
      } catch (error) {
        throw badInput('policy.noise', causeOf(error));
      }
    });
  return (title) => expressions.some((expression) => expression.test(toComposed(title)));
}

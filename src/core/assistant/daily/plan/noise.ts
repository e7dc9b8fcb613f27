import { causeOf } from '../../../base/errors';
import { escaped } from '../../../base/text/escape-pattern';
import { badInput } from './pages';

/** A pattern is part of a title, with `*` for anything, or a regular expression between slashes. Case is ignored. */
export function matchNoise(patterns: readonly string[]): (title: string) => boolean {
  const expressions = patterns
    .filter((pattern) => pattern.trim() !== '')
    .map((pattern) => {
      const text = pattern.normalize('NFC');
      const source =
        /^\/(.+)\/i?$/.exec(text)?.[1] ?? text.split('*').filter(Boolean).map(escaped).join('.*');
      try {
        return new RegExp(source, 'i');
      } catch (error) {
        throw badInput('policy.noise', causeOf(error));
      }
    });
  return (title) => expressions.some((expression) => expression.test(title.normalize('NFC')));
}

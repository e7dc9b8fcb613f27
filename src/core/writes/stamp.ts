import { isMarkdown } from '../base/paths';
import { formatDateLike } from '../markdown/dates/format-date-like';
import { freshnessReader } from '../markdown/properties/freshness-properties';
import { readProperties } from '../markdown/properties/read-properties';
import { setProperty } from '../markdown/properties/set-property';
import type { Context } from '../vault/context';

/** Brings a note's last-changed properties up to now. One that the change set itself is left as it was set. */
export function withModifiedDate(
  { clock, control }: Context,
  path: string,
  before: string | null,
  after: string,
): string {
  if (before === null || !isMarkdown(path)) return after;
  const old = readProperties(before).properties;
  const { changed = [] } = freshnessReader()(readProperties(after).properties);
  return changed.reduce((text, { name, value }) => {
    const fresh =
      value === old[name] ? formatDateLike(value, clock.now(), control.policy.timezone) : undefined;
    try {
      return fresh === undefined ? text : setProperty(text, name, fresh, path);
    } catch {
      // A value that other properties share through a YAML anchor cannot change alone. The write matters more.
      return text;
    }
  }, after);
}

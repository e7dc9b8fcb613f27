import { isObject } from '../json';
import { comparableName } from '../text/normalize';
import { findSecrets } from './find-secrets';
import { redact } from './redact';

const MAX_NAME_LENGTH = 200;

/** Some secrets are known only by the name before them, which a fact keeps apart from its value. */
export function redactUnder(name: string, value: string): string {
  const lead = `${comparableName(name.slice(-MAX_NAME_LENGTH))
    .replace(/[\s.-]/g, '_')
    .replace(/[*"':=]+$/, '')}:`;
  const bare = value.replace(/^[\s`*"']+/, '');
  const secret = findSecrets(lead + bare).find(({ start, end }) => start < lead.length && end > lead.length);
  if (!secret) return value;
  return `${value.slice(0, -bare.length)}[redacted ${secret.kind}]${bare.slice(secret.end - lead.length)}`;
}

/**
 * For fields that have been read, which joins some names to their values and parts others. A text's name is that of
 * its member, the `key` beside it, or the first text beside it, as in a row with other titles.
 */
export function redactSplitSecrets<Value>(value: Value, names: readonly unknown[] = []): Value {
  if (typeof value === 'string') {
    const texts = names.filter((name) => typeof name === 'string');
    return texts.reduce((text, name) => redactUnder(name, text), redact(value)) as Value;
  }
  if (Array.isArray(value))
    return value.map((item: unknown) => redactSplitSecrets(item, [...names, value[0]])) as Value;
  if (!isObject(value)) return value;
  const [first] = Object.values(value);
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [
      name,
      redactSplitSecrets(member, [name, value.key, first]),
    ]),
  ) as Value;
}

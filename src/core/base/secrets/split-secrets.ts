import { isObject } from '../json';
import { comparableName } from '../text/normalize';
import { findSecrets } from './find-secrets';
import { redact } from './redact';

const MAX_NAME_LENGTH = 200;

/**
 * Redacts a value that is recognised as a secret only together with its name, as when a fact has the two in separate
 * cells.
 */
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
 * Redacts parsed fields, in which a secret may have been parted from the name that gives it away. Each text is checked
 * with three possible names: its member's name, the `key` beside it, and the first text beside it.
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

import { redactJson, wasRedacted } from '../base/secrets/redact';
import { redactSplitSecrets } from '../base/secrets/split-secrets';
import type { FieldReader } from './fields';

/**
 * Takes secrets out before the fields are read, since reading may split a key of several lines into a list, and after,
 * for those that only the name of their field gives away.
 */
export function redacting(reader: FieldReader): FieldReader {
  return {
    ...reader,
    normalize(raw) {
      const fields = redactSplitSecrets(reader.normalize(redactJson(raw)));
      return wasRedacted(fields) ? { ...fields, redaction_applied: true } : fields;
    },
  };
}

import { redactJson, wasRedacted } from '../secrets/redact';
import type { FieldReader } from './fields';

/** Takes secrets out before the fields are read, since reading may split a key of several lines into a list. */
export function redacting(reader: FieldReader): FieldReader {
  return {
    ...reader,
    normalize(raw) {
      const fields = reader.normalize(redactJson(raw));
      return wasRedacted(fields) ? { ...fields, redaction_applied: true } : fields;
    },
  };
}

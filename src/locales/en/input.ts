const TYPES: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
};

const EXPECTATIONS = {
  day: 'a date such as 2026-12-24',
  timeZone: 'a time zone such as Asia/Shanghai',
  id: 'at most 64 letters, digits, dots, hyphens and underscores',
  hash: 'the hash of a note: 16 or more hexadecimal digits',
  recordHash: "the record's hash, or its first 12 digits or more",
  duration: 'a length of time such as 30m or 2h',
  moment: 'a date and time such as 2026-12-24T09:00',
  cron: 'a cron expression of five fields, such as 15 22 * * *',
  agentName: 'a short name such as codex or hermes/work, other than "person"',
};

const JSON_SYNTAX: Readonly<Record<string, string>> = {
  CommaExpected: 'A comma is missing.',
  ColonExpected: 'A colon is missing.',
  ValueExpected: 'A value is missing.',
  PropertyNameExpected: 'A name in double quotes is missing.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'There is more text after the end of the JSON.',
  UnexpectedEndOfString: 'A closing quote is missing.',
  UnexpectedEndOfComment: 'A comment is not closed.',
  InvalidEscapeCharacter: 'A backslash must be doubled, or written as a forward slash.',
  InvalidUnicode: 'A backslash must be doubled, or written as a forward slash.',
  InvalidCharacter: 'A tab or other control character stands inside quotes.',
};

const subject = (field: string) => (field ? `"${field}"` : 'The content');

export const input = {
  at: (line: number, column: number, cause: string) => `Line ${line}, column ${column}: ${cause}`,
  badProperties: (line: number, cause: string) =>
    `Line ${line}: the properties are not valid YAML (${cause}).`,
  atInFile: (path: string, line: number, column: number, cause: string) =>
    `${path}, line ${line}, column ${column}: ${cause}`,
  inFile: (path: string, cause: string) => `${path}: ${cause}`,
  jsonSyntax: (code: string) => JSON_SYNTAX[code] ?? 'This is not JSON. Names and text need double quotes.',
  fullWidth: (character: string) => `JSON needs plain punctuation, not ${character}.`,
  tooDeep: (limit: number) => `The JSON is nested more than ${limit} levels deep.`,
  required: (field: string) => `"${field}" is missing.`,
  wrongType: (field: string, type: string) => `${subject(field)} must be ${TYPES[type] ?? 'an object'}.`,
  notOneOf: (field: string, values: string[]) => `${subject(field)} must be one of: ${values.join(', ')}.`,
  notPositive: (field: string) => `${subject(field)} must be more than 0.`,
  atLeast: (field: string, limit: number) => `${subject(field)} must be at least ${limit}.`,
  atMost: (field: string, limit: number) => `${subject(field)} must be at most ${limit}.`,
  empty: (field: string) => `${subject(field)} must not be empty.`,
  tooLong: (field: string, limit: number) => `${subject(field)} is over the limit of ${limit}.`,
  expected: (field: string, kind: keyof typeof EXPECTATIONS, found: string) =>
    `${subject(field)} must be ${EXPECTATIONS[kind]}, not "${found}".`,
  invalid: (field: string) => `${subject(field)} is not valid.`,
};

import type { Catalogue } from '../catalogue';

const TYPES: Readonly<Record<string, string>> = {
  string: '文字',
  number: '數字',
  int: '整數',
  boolean: ' true 或 false',
  array: '清單',
};

const EXPECTATIONS = {
  day: '日期，如 2026-12-24',
  timeZone: '時區，如 Asia/Taipei',
  id: '不超過 64 個字母、數字、句點、連字號或底線',
  hash: '筆記的雜湊值：至少 16 位十六進位數字',
  recordHash: '紀錄的雜湊值，或其至少前 12 位',
  duration: '時間長度，如 30m 或 2h',
  moment: '日期和時間，如 2026-12-24T09:00',
  cron: '五段式 cron 運算式，如 15 22 * * *',
  agentName: '「person」以外的簡短名稱，如 codex 或 hermes/work',
};

const JSON_SYNTAX: Readonly<Record<string, string>> = {
  CommaExpected: '缺少逗號。',
  ColonExpected: '缺少冒號。',
  ValueExpected: '缺少值。',
  PropertyNameExpected: '缺少加上雙引號的名稱。',
  CloseBraceExpected: '缺少右大括號 }。',
  CloseBracketExpected: '缺少右中括號 ]。',
  EndOfFileExpected: 'JSON 結束後還有多餘的文字。',
  UnexpectedEndOfString: '缺少右引號。',
  UnexpectedEndOfComment: '註解沒有結束。',
  InvalidEscapeCharacter: '反斜線須寫兩個，或改用斜線。',
  InvalidUnicode: '反斜線須寫兩個，或改用斜線。',
  InvalidCharacter: '引號內有定位字元或其他控制字元。',
};

const subject = (field: string) => (field ? `「${field}」` : '內容');

export const input: Catalogue['input'] = {
  at: (line, column, cause) => `第 ${line} 行第 ${column} 個字元：${cause}`,
  badProperties: (line, cause) => `第 ${line} 行：屬性不是有效的 YAML（${cause}）。`,
  atInFile: (path, line, column, cause) => `${path} 第 ${line} 行第 ${column} 個字元：${cause}`,
  inFile: (path, cause) => `${path}：${cause}`,
  jsonSyntax: (code) => JSON_SYNTAX[code] ?? '這不是 JSON。名稱和文字須用半形雙引號。',
  fullWidth: (character) => `JSON 須用半形標點，不能用 ${character}。`,
  tooDeep: (limit) => `JSON 的巢狀結構超過 ${limit} 層。`,
  required: (field) => `缺少「${field}」。`,
  wrongType: (field, type) => `${subject(field)}必須是${TYPES[type] ?? '物件'}。`,
  notOneOf: (field, values) => `${subject(field)}必須是以下之一：${values.join('、')}。`,
  notPositive: (field) => `${subject(field)}必須大於 0。`,
  atLeast: (field, limit) => `${subject(field)}不能小於 ${limit}。`,
  atMost: (field, limit) => `${subject(field)}不能大於 ${limit}。`,
  empty: (field) => `${subject(field)}不可空白。`,
  tooLong: (field, limit) => `${subject(field)}超過了上限 ${limit}。`,
  expected: (field, kind, found) => `${subject(field)}必須是${EXPECTATIONS[kind]}，不能是「${found}」。`,
  invalid: (field) => `${subject(field)}無效。`,
};

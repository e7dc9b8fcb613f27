import type { Catalogue } from '../catalogue';

const TYPES: Readonly<Record<string, string>> = {
  string: '文本',
  number: '数字',
  int: '整数',
  boolean: ' true 或 false',
  array: '列表',
};

const EXPECTATIONS = {
  day: '日期，如 2026-12-24',
  timeZone: '时区，如 Asia/Shanghai',
  id: '不超过 64 个字母、数字、句点、连字符或下划线',
  hash: '笔记的哈希：至少 16 位十六进制数',
  recordHash: '记录的哈希，或其至少前 12 位',
  duration: '时长，如 30m 或 2h',
  moment: '日期和时间，如 2026-12-24T09:00',
  cron: '五段式 cron 表达式，如 15 22 * * *',
  agentName: '“person”以外的简短名称，如 codex 或 hermes/work',
};

const JSON_SYNTAX: Readonly<Record<string, string>> = {
  CommaExpected: '缺少逗号。',
  ColonExpected: '缺少冒号。',
  ValueExpected: '缺少值。',
  PropertyNameExpected: '缺少带双引号的名称。',
  CloseBraceExpected: '缺少右花括号 }。',
  CloseBracketExpected: '缺少右方括号 ]。',
  EndOfFileExpected: 'JSON 结束后还有多余的文本。',
  UnexpectedEndOfString: '缺少右引号。',
  UnexpectedEndOfComment: '注释没有闭合。',
  InvalidEscapeCharacter: '反斜杠须写两个，或改用正斜杠。',
  InvalidUnicode: '反斜杠须写两个，或改用正斜杠。',
  InvalidCharacter: '引号内有制表符或其他控制字符。',
};

const subject = (field: string) => (field ? `“${field}”` : '内容');

export const input: Catalogue['input'] = {
  at: (line, column, cause) => `第 ${line} 行第 ${column} 列：${cause}`,
  badProperties: (line, cause) => `第 ${line} 行：属性不是有效的 YAML（${cause}）。`,
  atInFile: (path, line, column, cause) => `${path} 第 ${line} 行第 ${column} 列：${cause}`,
  inFile: (path, cause) => `${path}：${cause}`,
  jsonSyntax: (code) => JSON_SYNTAX[code] ?? '这不是 JSON。名称和文本须用半角双引号。',
  fullWidth: (character) => `JSON 须用半角标点，不能用 ${character}。`,
  tooDeep: (limit) => `JSON 嵌套超过了 ${limit} 层。`,
  required: (field) => `缺少“${field}”。`,
  wrongType: (field, type) => `${subject(field)}必须是${TYPES[type] ?? '对象'}。`,
  notOneOf: (field, values) => `${subject(field)}必须是以下之一：${values.join('、')}。`,
  notPositive: (field) => `${subject(field)}必须大于 0。`,
  atLeast: (field, limit) => `${subject(field)}不能小于 ${limit}。`,
  atMost: (field, limit) => `${subject(field)}不能大于 ${limit}。`,
  empty: (field) => `${subject(field)}不能为空。`,
  tooLong: (field, limit) => `${subject(field)}超过了上限 ${limit}。`,
  expected: (field, kind, found) => `${subject(field)}必须是${EXPECTATIONS[kind]}，不能是“${found}”。`,
  invalid: (field) => `${subject(field)}无效。`,
};

import type { Catalogue } from '../catalogue';

const TYPES: Readonly<Record<string, string>> = {
  string: 'văn bản',
  number: 'số',
  int: 'số nguyên',
  boolean: 'true hoặc false',
  array: 'danh sách',
};

const EXPECTATIONS = {
  day: 'một ngày như 2026-12-24',
  timeZone: 'một múi giờ như Asia/Ho_Chi_Minh',
  id: 'tối đa 64 chữ cái, chữ số, dấu chấm, gạch nối và gạch dưới',
  hash: 'mã băm của ghi chú: từ 16 chữ số thập lục phân trở lên',
  recordHash: 'mã băm của hồ sơ, hoặc ít nhất 12 chữ số đầu',
  duration: 'một khoảng thời gian như 30m hoặc 2h',
  moment: 'ngày giờ như 2026-12-24T09:00',
  cron: 'biểu thức cron năm trường, như 15 22 * * *',
  agentName: 'một tên ngắn khác “person”, như codex hoặc hermes/work',
};

const JSON_SYNTAX: Readonly<Record<string, string>> = {
  CommaExpected: 'Thiếu dấu phẩy.',
  ColonExpected: 'Thiếu dấu hai chấm.',
  ValueExpected: 'Thiếu giá trị.',
  PropertyNameExpected: 'Thiếu tên trong ngoặc kép.',
  CloseBraceExpected: 'Thiếu dấu đóng }.',
  CloseBracketExpected: 'Thiếu dấu đóng ].',
  EndOfFileExpected: 'Còn văn bản thừa sau phần JSON.',
  UnexpectedEndOfString: 'Thiếu dấu đóng ngoặc kép.',
  UnexpectedEndOfComment: 'Có chú thích chưa đóng.',
  InvalidEscapeCharacter: 'Dấu gạch chéo ngược phải viết hai lần, hoặc đổi thành gạch chéo xuôi.',
  InvalidUnicode: 'Dấu gạch chéo ngược phải viết hai lần, hoặc đổi thành gạch chéo xuôi.',
  InvalidCharacter: 'Có dấu tab hoặc ký tự điều khiển khác trong ngoặc kép.',
};

const subject = (field: string) => (field ? `“${field}”` : 'Nội dung');

export const input: Catalogue['input'] = {
  at: (line, column, cause) => `Dòng ${line}, cột ${column}: ${cause}`,
  badProperties: (line, cause) => `Dòng ${line}: thuộc tính không phải YAML hợp lệ (${cause}).`,
  atInFile: (path, line, column, cause) => `${path}, dòng ${line}, cột ${column}: ${cause}`,
  inFile: (path, cause) => `${path}: ${cause}`,
  jsonSyntax: (code) => JSON_SYNTAX[code] ?? 'Đây không phải JSON. Tên và văn bản phải nằm trong ngoặc kép.',
  fullWidth: (character) => `JSON cần dấu câu thường, không dùng ${character}.`,
  tooDeep: (limit) => `JSON lồng nhau quá ${limit} cấp.`,
  required: (field) => `Thiếu “${field}”.`,
  wrongType: (field, type) => `${subject(field)} phải là ${TYPES[type] ?? 'đối tượng'}.`,
  notOneOf: (field, values) => `${subject(field)} phải là một trong: ${values.join(', ')}.`,
  notPositive: (field) => `${subject(field)} phải lớn hơn 0.`,
  atLeast: (field, limit) => `${subject(field)} không được nhỏ hơn ${limit}.`,
  atMost: (field, limit) => `${subject(field)} không được lớn hơn ${limit}.`,
  empty: (field) => `${subject(field)} không được để trống.`,
  tooLong: (field, limit) => `${subject(field)} vượt giới hạn ${limit}.`,
  expected: (field, kind, found) => `${subject(field)} phải là ${EXPECTATIONS[kind]}, không phải “${found}”.`,
  invalid: (field) => `${subject(field)} không hợp lệ.`,
};

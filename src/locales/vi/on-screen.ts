import { fieldIn, spelledOut, type FormField, type OnScreen } from '../en/on-screen';
import { dialogs } from './dialogs';
import { input } from './input';
import { jobs } from './jobs';
import { log } from './log';
import { review } from './review';

const FIELDS: Record<FormField, string> = {
  until: 'Ngày',
  reason: 'Nhận xét',
  override: 'Lý do',
  text: 'Nội dung',
  title: 'Tiêu đề',
  name: 'Tên',
  path: 'Thư mục hoặc ghi chú',
  to: 'Ghi chú hoặc tuyến',
  staleAfterDays: 'Số ngày',
  days: 'Số ngày',
  olderThan: 'Số ngày',
  intent: 'Việc cần làm',
  tool: 'Công cụ',
  summary: 'Phần tóm tắt',
  changes: 'Danh sách thay đổi',
  verification: 'Phần xác minh',
  rollback: 'Cách quay lại',
  risks: 'Danh sách rủi ro',
  domains: 'Danh sách lĩnh vực',
  job: 'Công việc',
  facts: 'Danh sách dữ kiện',
  key: 'Khóa của dữ kiện',
  value: 'Nội dung dữ kiện',
  source_path: 'Nguồn của dữ kiện',
};

function subject(path: string): string {
  const field = fieldIn(path);
  return field ? FIELDS[field] : 'Một giá trị';
}

const action = (name: string) => `“${dialogs.newJob.action(name)}”`;
const movedOn = (status: string) => `Không làm được nữa: trạng thái hiện là “${review.status(status)}”.`;

export const onScreen: OnScreen = {
  forms: {
    required: (field) => `Thiếu ${subject(field).toLowerCase()}.`,
    empty: (field) => `${subject(field)} không được để trống.`,
    wrongType: (field, type) => input.wrongType('', type).replace('Nội dung', subject(field)),
    notOneOf: (field) => `${subject(field)} không nằm trong các lựa chọn.`,
    notPositive: (field) => `${subject(field)} phải lớn hơn 0.`,
    atLeast: (field, limit) => `${subject(field)} không được nhỏ hơn ${limit}.`,
    atMost: (field, limit) => `${subject(field)} không được lớn hơn ${limit}.`,
    tooLong: (field, limit) => `${subject(field)} quá dài. Giới hạn là ${limit}.`,
    expected: (field, kind) => (kind === 'day' ? 'Hãy chọn một ngày.' : `${subject(field)} không hợp lệ.`),
    invalid: (field) => `${subject(field)} không hợp lệ.`,
  },
  log: {
    withTool: (done) => done,
    withOthers: log.stored.mixed,
    unforeseen: log.stored.mixed,
    unchecked: () => log.stored.unchecked,
  },
  records: {
    notFound: () => 'Hồ sơ đó không còn ở đây. Ghi chú của nó có thể đã bị chuyển hoặc xóa.',
    alreadyDone: (_id, status, by) =>
      `Trạng thái đã là “${review.status(status)}”: ${by === 'person' ? 'bạn' : by} đã xử lý trước.`,
    wrongState: (_id, status) => movedOn(status),
    noSuchDecision: (_id, status) => movedOn(status),
    forked: () => review.conflicted,
    changedSinceShown: () => 'Nội dung đã đổi trong lúc bạn xem nên chưa có gì được quyết định. Hãy xem lại.',
    factsNotFolded: () => 'Dữ kiện của nó chưa có trong ghi chú chuẩn nên nó vẫn được hiển thị.',
  },
  jobs: {
    riskBecause: (risk, reason) => jobs.riskBecause(risk, spelledOut(reason, action)),
    neverQueued: (reason) => jobs.neverQueued(spelledOut(reason, action)),
    stillHeld: (_id, agent) => `${agent} vẫn đang làm việc này.`,
    notItsAction: () => 'Công việc đó không cho phép loại thay đổi này.',
    notHeld: () => 'Chốt kiểm tra không còn chặn công việc này nên không cần cho qua.',
  },
  facts: { nothingToFold: () => 'Bản bàn giao này không có dữ kiện nên không cần gộp.' },
  health: {
    recordCopy: () =>
      'Đây là bản sao, không phải hồ sơ thứ hai. Trước khi xóa, hãy kiểm tra bản gốc có đủ mọi dòng lịch sử xử lý.',
  },
  memory: {
    entry: (text) => `“${text}”`,
    noEntries: () => 'Bộ nhớ đã đổi từ lúc bạn xem. Hãy chọn lại các mục.',
  },
  undo: {
    nothing: (_name, days) => `Không có gì của nó để hoàn tác trong ${days} ngày qua.`,
    alreadyUndone: () => 'Việc đó đã được hoàn tác rồi.',
    noData: () =>
      'Thiết bị này không có bản sao trước lần ghi đó. Hãy hoàn tác cả đợt thay đổi, hoặc hoàn tác trên thiết bị đã ghi.',
  },
  history: {
    noSuchSet: () => 'Những thay đổi đó không có trong lịch sử của thiết bị này. Có thể chúng đã hết hạn.',
    notInSet: (path) => `${path} không nằm trong những thay đổi đó.`,
    noSuchVersion: (path) => `Phiên bản đó của ${path} không còn được lưu.`,
  },
};

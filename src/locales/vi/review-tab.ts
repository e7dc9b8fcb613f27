import type { Catalogue } from '../catalogue';
import { clockTime, daysBetween } from '../when';
import { dayAndMonth } from './dates';
import { number } from './number';

export const reviewTab: Catalogue['reviewTab'] = {
  title: 'Xem xét thay đổi',
  review: 'Xem xét',
  reviewed: 'Đã xem xét',
  unnamed: 'Agent không tên',
  probably: (agent) => `Có lẽ là ${agent}`,
  when(time, now) {
    const days = daysBetween(time, now);
    return clockTime(time) + (days === 0 ? '' : days === 1 ? ' hôm qua' : ` ${dayAndMonth(new Date(time))}`);
  },
  listOf: (names) => names.join(', '),

  filter: 'Lọc thay đổi',
  showMine: 'Cả của tôi',
  empty: 'Chưa có thay đổi',
  emptyHint:
    'Ghi chú của bạn đã có bản sao. Mọi thay đổi của agent hay chương trình khác sẽ hiện ở đây và hoàn tác được.',
  keepQuiet: (count) => `Giữ ${count} đợt không đáng ngại`,
  waiting: 'Có thể chính bạn đã sửa trên thiết bị khác, và nhật ký bên đó chưa đồng bộ.',
  noMatch: 'Không có thay đổi nào khớp',
  noMatchHint: 'Hãy thử tên ghi chú hoặc tên agent.',
  looking: 'Đang tìm thay đổi…',
  notRecorded: 'Hiện không ghi lại được thay đổi',
  notHere: 'Thiết bị này không có những thay đổi đó',
  notHereHint: 'Chúng sẽ hiện ở đây sau khi đồng bộ. Thay đổi quá cũ không còn được lưu.',

  files: 'Tệp',
  detail: 'Nội dung thay đổi',
  keepAll: 'Giữ hết',
  keepRest: 'Giữ phần còn lại',
  undoRest: 'Hoàn tác phần còn lại',
  restore: 'Khôi phục',
  states: { kept: 'Đã giữ', undone: 'Đã hoàn tác' },
  kinds: { created: 'Mới', moved: 'Đã chuyển', deleted: 'Đã xóa' },
  concerns: {
    rule: 'Trái quy tắc',
    deleted: 'Đã xóa',
    shrunk: 'Mất phần lớn',
    damaged: 'Bị hỏng',
    secret: 'Có khóa bí mật',
    code: 'Có mã mới',
    'links-broken': 'Hỏng liên kết',
  },
  sameChange: (count) => `Cùng thay đổi ở ${number(count)} tệp`,
  asIn: (path) => `Ví dụ trong ${path}`,
  moved: (from, to) => `${from} → ${to}`,
  sameText: 'Nội dung không đổi.',
  emptyFile: 'Tệp trống.',
  noText: 'Đây không phải tệp văn bản nên không so sánh được. Bản sao của tệp vẫn được lưu.',
  notKept: 'Thiết bị này không lưu bản sao của tệp nên không hiện được thay đổi.',

  brokenLinks: (count) => `${number(count)} liên kết hỏng`,
  repair: (count) => `Sửa ${number(count)} liên kết`,
  linksComeBack: 'Liên kết đến tệp đã xóa sẽ dùng lại được khi tệp được khôi phục.',
  nowAt: (path) => `Hiện ở ${path}`,
  wasAt: (path) => `Từng trỏ đến ${path}`,

  history: 'Lịch sử',
  historyOf: (name) => `Lịch sử của ${name}`,
  versions: (count) => `${number(count)} phiên bản`,
  firstSeen: 'Bản thấy lần đầu',
  movedFrom: (path) => `Chuyển từ ${path}`,
  current: 'Đây là nội dung hiện tại.',
  wholeSet: 'Xem cả đợt',
  noVersions: 'Không có phiên bản nào được lưu',
  noVersionsHint: 'Tệp bị bảng tuyến loại trừ sẽ không được lưu bản sao.',
  findDeleted: 'Tìm ghi chú đã xóa',
  noneDeleted: 'Không có ghi chú đã xóa nào khớp.',
  unreviewed: 'Đã đổi, chưa xem xét',

  reallyChanged: 'Thay đổi thực tế',
  nothingChanged: 'Thiết bị này chưa thấy việc này làm thay đổi gì trong kho.',
  leftOut: (count) => `Báo cáo bỏ sót ${number(count)} tệp`,
  andUndo: { reject: 'Từ chối và hoàn tác', rework: 'Trả lại và hoàn tác' },
};

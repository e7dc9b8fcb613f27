import type { Catalogue } from '../catalogue';
import { time } from './dates';

const CLASSES: Readonly<Record<string, string>> = {
  vault: 'Kho',
  agent: 'Agent',
  feed: 'Nguồn tin',
  runtime: 'Hệ thống',
};
const SHARED = { duty: 'cùng nhiệm vụ', name: 'tên gần giống', prompt: 'prompt gần giống' };

export const scheduleView: Catalogue['scheduleView'] = {
  kind: 'Lịch chạy',
  states: {
    new: 'Mới',
    ok: 'Ổn',
    unchecked: 'Chưa kiểm tra',
    quiet: 'Không có việc',
    running: 'Đang chạy',
    late: 'Trễ',
    missed: 'Bị lỡ',
    stuck: 'Bị kẹt',
    failed: 'Thất bại',
    unverified: 'Chưa xác minh',
    paused: 'Tạm dừng',
    gone: 'Không còn',
  },
  stateClass: (name) => CLASSES[name] ?? name,
  failing: (count) => `${count} lịch bị lỗi`,
  empty: 'Chưa có lịch chạy',
  emptyHint:
    'Nhập tác vụ của agent bằng signoff schedule import, hoặc bọc tác vụ cron bất kỳ trong signoff run exec. Tác vụ của Hermes cũng nhập được từ phần cài đặt.',
  time,
  lastRun: (at) => `Lần trước ${at}`,
  nextRun: (at) => `Lần tới ${at}`,
  old: (at) => `Dữ liệu cũ: nhập lần cuối lúc ${at}. Chưa rõ các lần chạy sau đó.`,
  recentRuns: 'Các lần chạy gần đây',
  acknowledge: 'Đã biết',
  expect: (targets) => `Yêu cầu phải sửa ${targets.join(', ')}`,
  dailyNote: 'ghi chú hằng ngày',
  expectNothing: 'Không cần sửa ghi chú',
  silentUntil: (at) =>
    `Đến ${at}, các lần chạy không thay đổi gì và kết thúc như lần này sẽ không ghi nhật ký.`,
  showRun: 'Xem lần chạy',
  run: {
    started: 'Bắt đầu',
    due: 'Đến hạn',
    finished: 'Kết thúc',
    output: 'Kết quả',
    changes: 'Xem thay đổi',
    writes: 'Đã ghi',
    unlogged: 'Đổi trong lúc chạy, không có trong nhật ký',
  },
  rules: {
    titles: {
      'duplicate-owner': 'Lịch chạy trùng lặp',
      'blind-schedule': 'Lịch chạy thiếu quy tắc',
      'unbounded-schedule': 'Lịch chạy được ghi mọi nơi',
    },
    duplicate: (shared, other, otherOwner, owner) =>
      `${owner} chạy lịch này, còn ${otherOwner} chạy “${other}” với ${SHARED[shared]}. Hãy tạm dừng một lịch, hoặc cho mỗi lịch một nhiệm vụ riêng.`,
    blind: (instructions, jobId) =>
      `Làm việc trong kho nhưng không bao giờ nạp ${instructions}. Trong Hermes, hãy đặt workdir của tác vụ ${jobId} là thư mục kho.`,
    unbounded: (touched, count) =>
      `Thuộc tính “writes” đang trống nên lịch này được ghi mọi nơi.${count > 0 ? ` Các lần chạy đã sửa ${touched.join(', ')}${count > touched.length ? ' và những nơi khác' : ''}.` : ''}`,
    bound: 'Chỉ cho ghi ở đó',
  },
};

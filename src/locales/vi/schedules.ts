import type { Catalogue } from '../catalogue';
import { durations } from '../durations';
import { day, weekdayName } from './dates';

const UNITS = { day: 'ngày', hour: 'giờ', minute: 'phút', second: 'giây' };

const listed = (items: readonly (string | number)[]) => items.join(', ').replace(/, (?=[^,]*$)/, ' và ');
const some = (names: string[]) =>
  names.length > 4 ? `${names.slice(0, 3).join(', ')} và ${names.length - 3} mục khác` : listed(names);
const { exactly, about } = durations((count, unit) => `${count} ${UNITS[unit]}`);

export const schedules: Catalogue['schedules'] = {
  timing: {
    none: 'Chưa đặt giờ chạy',
    every: (length) => `Mỗi ${exactly(length).replace(/^1 /, '')}`,
    once: (time) => `Một lần, ${time.replace(/^(\S+) /, (_, date: string) => `${day(date)} lúc `)}`,
    daily: (times) => `Hằng ngày lúc ${listed(times)}`,
    weekly: (days, times) =>
      `${days.join() === '1,2,3,4,5' ? 'Thứ Hai đến Thứ Sáu' : `${listed(days.map(weekdayName))} hằng tuần`} lúc ${listed(times)}`,
    monthly: (days, times) => `Ngày ${listed(days)} hằng tháng lúc ${listed(times)}`,
    cron: (expression) => `Theo cron ${expression}`,
    inZone: (words, zone) => (zone ? `${words} (${zone})` : words),
  },
  reasons: {
    new: 'Chưa chạy lần nào.',
    traceless: 'Trình lập lịch không lưu các lần chạy. Hãy để tác vụ tự báo bằng signoff run.',
    noSign: 'Đã quá giờ mà không thấy dấu hiệu chạy, và lịch vẫn đang bật.',
    notWatched: 'Chưa chạy lần nào. Lần bị lỡ chỉ hiện sau khi ảnh chụp nhanh kế tiếp thấy ghi chú của nó.',
    ok: (writes) => (writes > 0 ? `Đã chạy và ghi vào ${writes} ghi chú.` : 'Đã chạy.'),
    changed: (files) => `Đã chạy và sửa ${files} tệp.`,
    nothingExpected: 'Báo thành công và không thay đổi gì. Chưa có yêu cầu phải sửa gì.',
    unseen: 'Báo thành công. Chưa rõ đã thay đổi gì.',
    brokeHabit: (runs) => `Báo thành công nhưng không thay đổi gì, khác với ${runs} lần chạy trước.`,
    datedAhead: (missed) => `${missed} Có lần chạy ghi ngày trong tương lai, có thể đồng hồ bị sai.`,
    quiet: 'Đã chạy, không có gì để làm hay báo.',
    running: 'Đang chạy.',
    due: 'Đã đến giờ nhưng chưa bắt đầu.',
    ranLate: (delay) => `Chạy trễ ${about(delay)}.`,
    missed: (count, isDead) =>
      `${count === 1 ? 'Đến giờ mà không chạy' : `Đã lỡ ${count >= 100 ? 'ít nhất 100' : count} lần chạy`}${isDead ? ', và trình lập lịch đã dừng' : ''}.`,
    stuck: (timeout) => `Đã bắt đầu nhưng không xong trong ${exactly(timeout)}.`,
    failed: (error) => (error ? `Thất bại: ${error}` : 'Thất bại.'),
    untouched: (targets) => `Báo thành công nhưng không sửa ${some(targets)}.`,
    'empty-reply': 'Báo thành công nhưng mô hình không trả lời gì.',
    'delivery-failed': 'Đã chạy nhưng không gửi được tin nhắn.',
    held: 'Không chạy vì các agent đang tạm dừng.',
    paused: 'Đang tạm dừng.',
    finished: 'Đã chạy đủ số lần.',
    gone: 'Không còn trong trình lập lịch.',
    manyGone: (names) => `${names.length} tác vụ đã biến mất khỏi đó: ${some(names)}.`,
    schedulerDown: (names) => `Có vẻ trình lập lịch đã dừng. Nó đã lỡ ${some(names)}.`,
    registry: (cause) => `Có tác vụ không đọc được. ${cause}`,
  },
  faults: {
    noNextRun: 'Trình lập lịch không tính được lần chạy tới.',
    notStarted: (cause) => `Trình lập lịch không khởi chạy được. ${cause}`,
    promptLost: 'Trình lập lịch đã thay prompt bằng tên tác vụ. Ghi chú vẫn giữ prompt cũ.',
    lost: 'Kết thúc mà không có kết quả.',
  },
  check: {
    scheduler: 'Hãy kiểm tra trình lập lịch trước.',
    job: 'Hãy kiểm tra tác vụ trước.',
    'route-map': 'Hãy kiểm tra bảng tuyến trước.',
    client: 'Hãy kiểm tra cấu hình của agent trước.',
  },
  unreadTiming: (timing) => `Không hiểu được giờ chạy “${timing}” nên sẽ không báo khi bị lỡ.`,
  sourceIntro: 'Thời điểm nhập tác vụ gần nhất từ một trình lập lịch.',
  noHome: (folder) => `Không có thư mục ${folder} để nhập lịch chạy.`,
  noRegistry: 'Không thấy danh sách tác vụ.',
  noJobList: 'Đây không phải danh sách tác vụ.',
  atLine: (line, cause) => `Dòng ${line}: ${cause}`,
  brokenNote: (path) => `Không đọc được ghi chú ${path} như một lịch chạy. Hãy sửa thuộc tính của nó.`,
  importFailed: (cause) => `Chưa nhập được hết tác vụ của Hermes. ${cause}`,
  notFound: (name) => `Không có lịch chạy “${name}”.`,
  several: (name, ids) => `Có nhiều lịch chạy tên “${name}”. Hãy dùng một trong các ID ${listed(ids)}.`,
  badProperties: (line, cause) =>
    `Dòng ${line}: thuộc tính không phải YAML hợp lệ (${cause}). Biểu thức cron bắt đầu bằng * phải nằm trong ngoặc kép.`,
  strayTiming:
    'Giờ chạy không nằm trong thuộc tính. Thuộc tính phải ở giữa hai dòng --- đầu ghi chú, mỗi dòng gồm tên, dấu hai chấm và dấu cách.',
  otherTiming: (key) =>
    `Thuộc tính “${key}” không được đọc. Hãy ghi giờ chạy dạng “cron: 0 3 * * *” hoặc “every: 2h”.`,
  saidTwice: (one, other) => `Thuộc tính “${one}” và “${other}” mâu thuẫn nhau. Hãy giữ một.`,
  brokenRun: (path) => `Không đọc được một lần chạy trong ${path} vì đầu dòng đã bị sửa.`,
  notOwner: (name, owner, agent, path) =>
    `${name} do ${owner} chạy nên ${agent} không thể báo cáo các lần chạy. Nếu đã đổi, người dùng cần đặt “owner” trong ${path}.`,
  exists: (name, path) => `Đã có lịch chạy “${name}”. Chỉ người dùng được sửa, trong ${path}.`,
  oneTiming: 'Chỉ dùng một trong cron, every và at.',
  notProven: (id, status) =>
    `${id} đang ở trạng thái ${status}. Chỉ công việc đã hoàn thành mới thành lịch chạy được.`,
  pauseThere: (name, scheduler) =>
    `${name} là lịch được nhập. Hãy tạm dừng hoặc cho chạy lại trong ${scheduler} rồi nhập lại.`,
  noSuchRun: (id, name) => `${name} không có lần chạy “${id}” nào gần đây.`,
  outsideSurface: (name, path, writes) =>
    `${path} nằm ngoài phạm vi ghi của ${name}: ${writes.join(', ')}. Chỉ người dùng được mở rộng phạm vi.`,
};

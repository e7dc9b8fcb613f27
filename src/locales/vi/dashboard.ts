import type { Catalogue } from '../catalogue';
import { day } from './dates';
import { number } from './number';

const TASKS = {
  reading: 'Đang đọc ghi chú',
  records: 'Đang đọc hồ sơ',
  log: 'Đang đọc nhật ký',
  checking: 'Đang kiểm tra ghi chú',
  comparing: 'Đang so sánh tệp',
  copying: 'Đang lưu bản sao từng tệp',
  undoing: 'Đang khôi phục tệp',
  rolling: 'Đang gom đề xuất',
  archiving: 'Đang lưu trữ hồ sơ',
};

export const dashboard: Catalogue['dashboard'] = {
  number,
  loading: 'Đang đọc kho…',
  readingLog: 'Đang đọc nhật ký…',
  needsYou: (count) => (count === 0 ? 'Không có gì chờ bạn' : `${number(count)} mục chờ`),
  tabs: {
    inbox: 'Cần xử lý',
    changes: 'Thay đổi',
    jobs: 'Công việc',
    schedules: 'Lịch chạy',
    health: 'Kiểm tra',
    log: 'Nhật ký',
  },
  progress: (task, done, total) => `${TASKS[task]}: ${number(done)}/${number(total)}`,
  showMore: (next, hidden) =>
    `Hiện thêm ${number(next)}${next === hidden ? '' : ` trong ${number(hidden)}`} mục`,
  age(minutes) {
    if (minutes < 1) return 'vừa xong';
    if (minutes < 60) return `${minutes} phút`;
    return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} giờ` : `${Math.floor(minutes / (24 * 60))} ngày`;
  },
  paused: {
    title: 'Các agent đang tạm dừng',
    told: 'Các agent được yêu cầu dừng, và lệnh signoff từ chối mọi lần ghi của chúng.',
    untold:
      'Khi kho chưa được thiết lập, không có gì báo cho chúng biết. Những gì chúng thay đổi trong lúc này sẽ vào thẻ Cần xử lý.',
    by: (by, reason) => `Do ${by} tạm dừng${reason ? `: ${reason}` : '.'}`,
    resume: 'Tiếp tục',
    resumed: 'Các agent có thể làm việc lại.',
  },
  inbox: {
    empty: 'Mọi thứ đều ổn',
    emptyHint: 'Khi agent làm điều rủi ro, xin duyệt hoặc bàn giao công việc, bạn sẽ thấy ở đây.',
    agentsBlocked: 'Agent không thể ghi',
    mapMissing: 'Thiết bị này không có bảng tuyến',
    stillReadable: 'Trong lúc chờ, bạn vẫn đọc được hồ sơ và nhật ký nhưng chưa thể quyết định.',
    firstFindings: 'Hiện trạng kho của bạn',
    openFile: (name) => `Mở ${name}`,
    notSetUp: 'Đặt quy tắc cho agent',
    notSetUpHint:
      'Bước thiết lập dựa vào các thư mục sẵn có để gợi ý nơi agent được ghi. Không di chuyển hay ghi đè gì cả.',
    arrived: (agent, title, more) =>
      `${agent} đang chờ bạn: ${title}${more > 0 ? `, và ${more} mục khác` : ''}`,
    unreadable: 'Không đọc được',
    today: (activity) =>
      `Nhật ký hôm nay: ${activity.map(({ agent, entries }) => `${agent} ${number(entries)}`).join(', ')}`,
  },
  jobs: {
    empty: 'Chưa có công việc hay bàn giao',
    emptyHint:
      'Agent gửi chúng bằng lệnh signoff, hoặc để lại tệp theo hướng dẫn trong AGENTS.md. Bạn cũng có thể tự tạo công việc.',
    openJobs: 'Công việc',
    openHandoffs: 'Bàn giao',
    openProposals: 'Đề xuất',
    finished: 'Đã kết thúc',
    left: 'Tệp chưa tiếp nhận',
    leftBecause: {
      earlier: 'Tệp có từ trước khi thư mục này được thiết lập.',
      repeat: 'Nội dung trùng với một tệp trước đó nên không có yêu cầu gì mới.',
      'record-gone': 'Tệp đã từng được tiếp nhận. Ghi chú của nó đã bị chuyển, bị xóa hoặc chưa đồng bộ.',
      'own-note': 'Được coi là tệp riêng của bạn, như README hoặc mẫu.',
      unrecognized:
        'Không giống công việc hay bản bàn giao. Bản bàn giao có các tiêu đề như “Đã làm” và “Bước tiếp theo”.',
      'other-format': 'Chỉ đọc tệp .md và .json. Hãy lưu sang một trong hai dạng đó để được tiếp nhận.',
      old: 'Đây là bản bàn giao chưa đầy đủ từ hơn hai tuần trước.',
      misplaced: 'Đây là hồ sơ loại khác, chỉ có hiệu lực trong thư mục của loại đó.',
    },
    leave: 'Để nguyên',
    leaveAll: (count) => `Để nguyên cả ${number(count)} tệp`,
    takeIn: 'Tiếp nhận',
  },
  health: {
    checking: 'Đang kiểm tra ghi chú…',
    stillIndexing: 'Obsidian còn đang lập chỉ mục nên chưa hiện ghi chú mồ côi.',
    empty: 'Không có vấn đề',
    emptyHint: (notes) =>
      `Đã kiểm tra ${number(notes)} ghi chú để tìm liên kết hỏng, ghi chú lỗi thời và mồ côi.`,
    filter: 'Lọc vấn đề',
    total: (findings, notes) => `${number(findings)} vấn đề trong ${number(notes)} ghi chú`,
    matching: (shown, total) => `${number(shown)}/${number(total)} vấn đề`,
    scanForSecrets: 'Quét mọi ghi chú tìm khóa bí mật và số dòng',
    onlyMinor: 'Không có gì cần xử lý',
    fresh: 'Mới từ lần xem trước',
    minor: 'Vấn đề nhỏ',
    causedBy: (author, when) => `Do thay đổi này: ${author} · ${when}`,
    inFiles: (findings, files) => `${number(findings)} vấn đề trong ${number(files)} tệp`,
    showEach: 'Hiện từng mục',
    hideEach: 'Ẩn',
    clearTargets:
      'Một số liên kết hỏng có đích rõ ràng. Muốn hoàn tác việc sửa, hãy chọn “Cả của tôi” trong thẻ Thay đổi.',
    dismissed: 'Đã tạm ẩn và bỏ qua',
    nextSteps: 'Bước tiếp theo',
    open: 'Mở',
    openOther: (name) => `Mở ${name}`,
    openOriginal: 'Mở bản gốc',
    stillValid: 'Vẫn đúng',
    archive: 'Lưu trữ…',
    repoint: 'Trỏ tuyến đến đó',
    snooze: (days) => `Tạm ẩn ${days} ngày`,
    ignore: 'Bỏ qua',
    showAgain: 'Hiện lại',
    snoozedUntil: (until) => `Tạm ẩn đến ${day(until)}`,
    ignored: 'Đã bỏ qua',
  },
};

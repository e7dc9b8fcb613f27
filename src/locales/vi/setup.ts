import type { Catalogue } from '../catalogue';

export const setup: Catalogue['setup'] = {
  title: 'Thiết lập kho này',
  adopting: 'Các tuyến này lấy từ thư mục của bạn. Không có gì bị di chuyển hay ghi đè.',
  starting: 'Kho này đang trống nên sẽ được tạo bố cục ban đầu.',
  keeping: (path) => `Bảng tuyến ${path} của bạn được giữ nguyên.`,
  answering: (path) =>
    `Bảng tuyến ${path} chưa nói agent được ghi thế nào nên việc gì chúng cũng phải hỏi. Bước thiết lập sẽ thêm phần đó, cùng các tuyến còn thiếu bên dưới.`,
  unanswered: (path) =>
    `${path} chưa nói agent được ghi thế nào nên mọi thay đổi đều cần được duyệt. Người dùng có thể chọn lại bằng “Thiết lập kho này” trong Obsidian, hoặc signoff init ở terminal.`,
  layout: 'Bố cục',
  presets: {
    numbered: 'Thư mục đánh số cho công việc và nghiên cứu',
    assistant: 'Trợ lý cá nhân',
    wiki: 'Wiki do agent duy trì',
  },
  question: 'Khi agent muốn sửa ghi chú',
  agentsWrite: 'Agent cứ ghi, tôi hoàn tác khi cần',
  agentsWriteDetail:
    'Agent được sửa các thư mục nội dung, ghi thêm vào ghi chú hằng ngày và thêm tài liệu nguồn.',
  askFirst: 'Hỏi tôi trước',
  askFirstDetail: 'Mọi tuyến đều yêu cầu agent hỏi trước khi sửa ghi chú.',
  honesty:
    'Agent có shell vẫn được báo quy tắc nhưng có thể lách qua. Dù nó sửa gì, sau đó bạn đều thấy và hoàn tác được.',
  routes: (count) => `${count} tuyến`,
  daysInRoot: 'Ghi chú hằng ngày ở thư mục gốc',
  wholeVault: 'Thư mục gốc',
  modes: {
    free: 'Được sửa',
    append: 'Được thêm dòng',
    create: 'Được tạo mới',
    propose: 'Phải hỏi',
    none: 'Cấm ghi',
  },
  staleAfter: (days) => `lỗi thời sau ${days} ngày`,
  onFirstUse: 'tạo khi cần đến',
  files: 'Tệp',
  changes: { create: 'Mới', folder: 'Thư mục mới', extend: 'Ghi thêm' },
  upToDate: 'Kho này đã được thiết lập. Không cần thay đổi gì.',
  confirm: 'Thiết lập',
  done: 'Đã thiết lập kho. Agent sẽ thấy quy tắc ở lần khởi động tới.',
  connect: {
    name: 'Kết nối agent của bạn',
    desc: 'Cần cài riêng lệnh signoff. Dán lệnh này vào terminal trong thư mục kho, trên máy chạy agent. Lệnh sẽ thiết lập Hermes, Claude, Codex, Gemini, OpenCode và Cursor nếu tìm thấy.',
  },
  keptMap: (path) =>
    `${path} đã có và được giữ nguyên. Muốn đổi quy tắc, hãy dùng trang Tuyến hoặc sửa tệp đó.`,
  dailyFolderGone: (folder, routed) =>
    `Ghi chú hằng ngày đang dùng thư mục “${folder}”, còn tuyến daily là “${routed}”. Hãy đổi cài đặt đó cho khớp.`,
  pointDailyNotes: (folder) =>
    `Hãy đặt thư mục Ghi chú hằng ngày của Obsidian là “${folder}” để bạn và agent dùng chung một ghi chú.`,
  noRole: (agent, path) =>
    `Bảng trong ${path} không cho ${agent} vai trò nào nên nó không thể lập kế hoạch, thực hiện hay xem xét công việc. Nếu cần, hãy điền coordinator, planner, executor hoặc reviewer vào ô vai trò.`,
  hermesDrops: (path, line, words) =>
    `Hermes có thể bỏ qua toàn bộ ${path}: trình quét của nó nghi ngờ “${words}” ở dòng ${line}. Hãy diễn đạt cách khác.`,
  hermesDropsInvisible: (path, line, character) =>
    `Hermes có thể bỏ qua toàn bộ ${path}: dòng ${line} có ký tự ẩn ${character}, thường gặp trong emoji ghép và văn bản dán vào.`,
  hermesDropsBom: (path) =>
    `Hermes có thể bỏ qua toàn bộ ${path} vì tệp bắt đầu bằng dấu BOM. Hãy lưu dưới dạng UTF-8 không có BOM.`,
  codexCuts: (path) => `Codex chỉ đọc 32 KB đầu của ${path}. Hãy chuyển phần chi tiết sang ghi chú khác.`,
  hermesCuts: (path) => `${path} dài hơn 20.000 ký tự nên Hermes có thể cắt bớt phần giữa.`,
  shadowed: (name, path) => `Một số agent đọc ${name} thay vì ${path} nên không thấy các quy tắc này.`,
  onlyClaude: (path) => `Codex không đọc ${path}. Nếu bạn dùng Codex, hãy đổi tên tệp thành AGENTS.md.`,
};

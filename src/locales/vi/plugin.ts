import type { Catalogue } from '../catalogue';

export const plugin: Catalogue['plugin'] = {
  name: 'Signoff',
  ribbon: 'Mở bảng điều khiển Signoff',
  commands: {
    openDashboard: 'Mở bảng điều khiển',
    openChanges: 'Xem thay đổi',
    openJobs: 'Xem công việc',
    openSchedules: 'Xem lịch chạy',
    showHistory: 'Xem lịch sử ghi chú này',
    restoreDeleted: 'Khôi phục ghi chú đã xóa',
    setUp: 'Thiết lập kho này',
    newJob: 'Công việc mới',
    reviewNext: 'Xem xét mục tiếp theo',
    reviewCurrent: 'Xem xét ghi chú này',
    checkHealth: 'Kiểm tra kho',
    addLogEntry: 'Thêm mục nhật ký',
    goToRoute: 'Đi đến tuyến',
    openDaily: 'Mở ghi chú hôm nay',
    pause: 'Tạm dừng mọi agent',
    resume: 'Cho agent tiếp tục',
  },
  settings: {
    showStatusBar: { name: 'Hiện số đếm trên thanh trạng thái', desc: 'Chỉ hiện khi có mục chờ bạn.' },
    announceArrivals: { name: 'Báo khi có mục mới', desc: 'Hiện thông báo ngắn khi có mục mới cần xử lý.' },
    markUnreviewed: {
      name: 'Đánh dấu thay đổi chưa xem xét',
      desc: 'Đánh dấu ở lề trình chỉnh sửa những dòng do agent hoặc chương trình khác sửa.',
    },
    takeInDrops: {
      name: 'Tiếp nhận tệp agent để lại',
      desc: 'Tạo ghi chú cho tệp công việc hoặc bàn giao ngay khi tệp đến. Nếu tắt, và trên điện thoại, ghi chú được tạo khi bạn quyết định lần đầu.',
    },
    snoozeDays: { name: 'Thời gian tạm ẩn', desc: 'Số ngày một vấn đề được tạm ẩn.' },
    wholeDays: 'Hãy nhập số ngày là số nguyên từ 1 đến 3650.',
    schedules: 'Lịch chạy',
    importHermes: {
      name: 'Nhập từ Hermes trên máy tính này',
      desc: 'Cứ ba phút một lần, đọc các tác vụ và lần chạy của Hermes từ ngoài kho rồi lưu thành ghi chú. Không thay đổi gì của Hermes.',
    },
    hermesHome: { name: 'Thư mục Hermes', desc: 'Để trống để dùng thư mục mặc định, như ~/.hermes.' },
    rules: 'Quy tắc cho agent',
    setUp: { name: 'Thiết lập kho này', desc: 'Gợi ý các tuyến và báo cho agent biết qua AGENTS.md.' },
    routeMap: {
      name: 'Sửa bảng tuyến',
      desc: 'Nơi agent được ghi, múi giờ và những gì cần duyệt. Lệnh signoff cũng đọc tệp này.',
    },
  },
};

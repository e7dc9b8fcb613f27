import type { Catalogue } from '../catalogue';

const ACTIONS: Readonly<Record<string, string>> = {
  read_files: 'Đọc tệp',
  read_logs: 'Đọc nhật ký',
  run_tests: 'Chạy kiểm thử',
  summarize: 'Tóm tắt',
  write_files: 'Ghi tệp',
  write_report: 'Viết báo cáo',
  edit_config: 'Sửa cấu hình',
  deploy: 'Triển khai',
  delete_files: 'Xóa tệp',
  modify_database: 'Sửa cơ sở dữ liệu',
  send_notification: 'Gửi thông báo',
  change_permissions: 'Đổi quyền',
  payment: 'Thanh toán',
  trade: 'Giao dịch',
  withdraw: 'Rút tiền',
  manage_keys: 'Quản lý khóa',
  account: 'Thao tác tài khoản',
  kyc: 'Xác minh danh tính',
};

export const dialogs: Catalogue['dialogs'] = {
  cancel: 'Hủy',
  close: 'Đóng',
  unsaved: { title: 'Bỏ nội dung vừa nhập?', discard: 'Bỏ', keep: 'Sửa tiếp' },
  newJob: {
    title: 'Công việc mới',
    intent: 'Cần làm gì?',
    actions: { low: 'Agent được phép', medium: 'Rủi ro vừa', high: 'Rủi ro cao' },
    action: (action) => ACTIONS[action] ?? action,
    workspace: 'Ở đâu (thư mục, không bắt buộc)',
    hint: 'Công việc bắt đầu là bản nháp để agent lập kế hoạch. Bạn cũng có thể duyệt luôn.',
    confirm: 'Tạo công việc',
  },
  logEntry: {
    title: 'Thêm mục nhật ký',
    text: 'Chuyện gì đã xảy ra?',
    about: (path) => `Về ${path}`,
    confirm: 'Thêm',
    done: 'Đã thêm vào nhật ký.',
  },
  archive: {
    title: (name) => `Lưu trữ ${name}?`,
    explanation: (path, folder) =>
      `${path} sẽ chuyển vào ${folder}. Liên kết đến nó vẫn dùng được, và bạn có thể khôi phục trong thẻ Nhật ký.`,
    noRoute: 'Kho này chưa có tuyến lưu trữ. Hãy thiết lập kho, hoặc thêm “archive” vào bảng tuyến.',
    confirm: 'Lưu trữ',
    done: (path) => `Đã lưu trữ tại ${path}`,
  },
  json: { confirm: 'Lưu' },
  routes: {
    pickRoute: 'Đi đến tuyến',
    option: (name, path) => `${name}: ${path || '/'}`,
    pickNote: (route) => `Mở ghi chú trong ${route}`,
    none: 'Kho này chưa có tuyến nào. Hãy chạy “Thiết lập kho này” trước.',
    emptyRoute: (path) => `Không có ghi chú nào tại ${path}.`,
  },
};

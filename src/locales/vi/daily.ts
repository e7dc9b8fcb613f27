import type { Catalogue } from '../catalogue';

export const daily: Catalogue['daily'] = {
  made: 'Đã tạo ghi chú hằng ngày',
  noTemplate: (path) => `Không thấy mẫu ${path} nên ghi chú dùng các mục mặc định.`,
  elsewhere: (path) =>
    `Plugin Ghi chú hằng ngày sẽ mở ${path}. Hãy chỉnh cài đặt của nó cho khớp với tuyến daily.`,
  codeLeftOut: (path) => `Mã trong mẫu ${path} đã bị bỏ qua, hoặc được giữ dưới dạng văn bản thuần.`,
};

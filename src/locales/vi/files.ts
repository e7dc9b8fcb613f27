import type { Catalogue } from '../catalogue';

export const files: Catalogue['files'] = {
  missing: (path) => `${path} không tồn tại.`,
  vaultGone: (folder) =>
    `Thư mục kho ${folder} không còn nữa. Nếu nó đã đổi tên hoặc chuyển đi, hãy cho biết vị trí mới và chạy lại signoff install.`,
  folderUnreadable: (path) => `Không mở được thư mục ${path} nên chưa xem được gì trong đó.`,
  taken: (path) => `${path} đã tồn tại.`,
  notUtf8: (path) =>
    `${path} không phải văn bản UTF-8 nên được để nguyên. Hãy lưu dưới dạng UTF-8 rồi thử lại.`,
  tooLarge: (path, megabytes) =>
    `${path} lớn hơn ${megabytes} MB nên không được đọc. Hãy tách nhỏ, hoặc chuyển ra khỏi kho.`,
  failed: (path, cause) => `Không dùng được ${path}: ${cause}`,
  diskFull: (path, code) =>
    `Ổ đĩa đã đầy (${code}) nên không ghi được ${path}. Hãy giải phóng dung lượng rồi thử lại.`,
  readOnlyDisk: (path, code) => `Ổ đĩa chỉ cho đọc (${code}) nên không ghi được ${path}.`,
  inUse: (path, code) =>
    `${path} đang mở trong một chương trình khác, hoặc bạn không có quyền với tệp này (${code}). Hãy đóng tệp ở đó rồi thử lại.`,
  readOnly: (path) => `${path} là tệp chỉ đọc nên được để nguyên.`,
  readOnlyFolder: (path) => `Thư mục chứa ${path} chỉ cho đọc nên không ghi được gì vào đó.`,
  cutShort: (path, cause) =>
    `${cause} ${path} bị cắt cụt và không đưa về như cũ được. Hãy lấy lại bằng plugin Khôi phục tập tin.`,
  overwritten: (path) =>
    `Một chương trình khác đã lưu ${path} cùng lúc nên thay đổi này không có trong đó. Hãy thử lại.`,
  notChanged: (path, cause) => `${path} chưa thay đổi. ${cause}`,
  unfinished: (path, cause) =>
    `${path} đã được sửa, nhưng một bước sau đó bị lỗi và sẽ được thử lại ở lần thay đổi tới. ${cause}`,
  hidden: (path) =>
    `${path} nằm trong thư mục mà Obsidian không thấy. Hãy trỏ tuyến đến một thư mục không ẩn.`,
  changedSinceOpened: (path) => `${path} đã đổi từ lúc bạn mở. Hãy sao chép nội dung của bạn rồi mở lại.`,
  linkedOutside: (path) => `${path} liên kết ra ngoài kho nên sẽ không được ghi.`,
  outside: (path) =>
    `${path} là đường dẫn tuyệt đối hoặc ra ngoài kho. Hãy dùng đường dẫn tính từ gốc kho, không có “..”.`,
  changedMeanwhile: (path) => `${path} thay đổi ngay trong lúc ghi. Không mất gì cả; hãy thử lại.`,
  busy: 'Một lệnh signoff khác vẫn đang ghi vào kho này. Hãy thử lại sau giây lát.',
};

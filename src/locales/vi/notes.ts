import type { Catalogue } from '../catalogue';

export const notes: Catalogue['notes'] = {
  invalidProperties: (path, line, cause) =>
    `Thuộc tính của ${path} không phải YAML hợp lệ (dòng ${line}: ${cause}) nên ghi chú được để nguyên. Hãy sửa rồi thử lại.`,
  cannotSetAlone: (path, key) =>
    `Đặt “${key}” sẽ làm đổi cả phần khác của ${path} nên ghi chú được để nguyên. Hãy đặt thủ công.`,
  cannotRelink: (path) =>
    `Không thể viết lại an toàn một liên kết trong ${path} cho lần di chuyển này. Hãy bỏ các ký tự như # | [ ] khỏi những tên liên quan, hoặc tự di chuyển tệp.`,
  tooDeep: (limit) => `Lồng nhau quá ${limit} cấp`,
  tooManyTokens: (limit) => `Có hơn ${limit} tên, giá trị và dấu`,
  tooManyAliased: (limit) => `Bí danh lặp lại hơn ${limit} giá trị`,
  duplicateKey: 'Một tên được dùng hai lần',
  notACanvas: 'Cần một đối tượng có danh sách nút',
  notNamesAndValues: 'Mỗi dòng cần có dạng “tên: giá trị”',
};

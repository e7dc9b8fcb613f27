import type { Catalogue } from '../catalogue';
import { number } from './number';

export const moves: Catalogue['moves'] = {
  moved: (from, to, notes) =>
    `Đã chuyển ${from} đến ${to}${notes > 0 ? ` và cập nhật liên kết trong ${number(notes)} ghi chú` : ''}`,
  summary: (from, to) => `Đã chuyển ${from} đến ${to}`,

  alreadyThere: (path) => `${path} đã có tên và vị trí đó rồi.`,
  intoItself: (folder) => `Không thể chuyển thư mục ${folder} vào chính nó.`,
  wholeVault: 'Không thể di chuyển cả kho. Hãy chỉ rõ một ghi chú hoặc thư mục trong đó.',
  belowFile: (path) => `${path} là tệp nên không thể chuyển gì vào trong.`,
  otherType: (path, alternative) =>
    `Khi di chuyển, ${path} giữ nguyên phần mở rộng. Nếu phần còn lại là tên, hãy dùng “${alternative}”.`,
  isSymlink: (path) => `${path} là liên kết tượng trưng, chỉ người dùng được di chuyển.`,
  closed: (path, rule) => `Không thể chuyển gì ra khỏi hay vào ${path}. ${rule}`,
  controlFile: (path) =>
    `Agent lấy quy tắc hoặc dữ kiện từ ${path} nên không thể chuyển nó đi hay chuyển tệp khác vào chỗ đó.`,
  namedByRule: (path) =>
    `Quy tắc hoặc cài đặt Obsidian có nêu ${path} hay một mục trong đó. Hãy nhờ người dùng di chuyển trong Obsidian để quy tắc đổi theo.`,
  spelledOut: (path, namedIn) =>
    `${namedIn} nhắc đến ${path} bằng đường dẫn, mà việc di chuyển không cập nhật được. Hãy đề xuất thay bằng liên kết, hoặc hỏi người dùng.`,
  stillIndexing: 'Obsidian còn đang đọc kho nên có thể sót liên kết. Hãy thử lại sau giây lát.',

  atEnd: (path, rule) => `Tại ${path}: ${rule}`,
  leavesRule: (rule) => `Nó sẽ rời “${rule}”, nơi quy tắc cấm một số agent.`,
  linkedFrom: (path, rule) =>
    `Liên kết trong ${path} phải đổi theo, và việc đó cần được duyệt. ${rule}`.trim(),
  linkedFromExcluded: 'Liên kết trong một ghi chú bị loại trừ phải đổi theo, và việc đó cần được duyệt.',

  destination: 'Chuyển đến',
  holds: (count) => `Gồm ${number(count)} tệp`,
  relinks: (count) => `Cập nhật liên kết trong ${number(count)} ghi chú`,
  linksFollowBack: (count) => `Liên kết trong ${number(count)} ghi chú sẽ đổi theo.`,
  more: (count) => `và ${number(count)} mục khác`,
  touchesControlFile: (path) => `Việc này ảnh hưởng đến ${path}, nơi agent lấy quy tắc hoặc dữ kiện.`,
  movesScript: 'Việc này di chuyển một script. Chương trình chạy nó theo đường dẫn sẽ không tìm thấy nữa.',
};

import type { Catalogue } from '../catalogue';

const DONE = { created: 'Được tạo', changed: 'Bị sửa', moved: 'Bị di chuyển', deleted: 'Bị xóa' };
const RULES = {
  append: 'Agent chỉ được ghi thêm vào tệp này.',
  create: 'Agent không được sửa tệp sau khi đã tạo.',
  propose: 'Ở đây agent chỉ được đề xuất thay đổi.',
  paused: 'Lúc đó các agent đang tạm dừng.',
  none: 'Agent không được ghi ở đây.',
  control: 'Agent lấy quy tắc từ tệp này và chỉ được đề xuất thay đổi.',
};

export const audit: Catalogue['audit'] = {
  protectedChange: (kind, guard) =>
    `${kind === 'changed' && guard === 'append' ? 'Nội dung cũ bị sửa' : DONE[kind]} mà không có mục nhật ký hay lần sửa nào trong Obsidian tương ứng. ${RULES[guard]}`,
  unloggedWrite: (kind, schedule, isStray) =>
    `${DONE[kind]} trong lúc ${schedule} chạy, không có trong nhật ký${isStray ? ' và nằm ngoài phạm vi được ghi' : ''}.`,
  changedAgain: (path) => `${path} lại vừa thay đổi. Hãy xem lại.`,
  strayFile: (canMove) =>
    `Script hoặc tệp xuất không thuộc tuyến nào. Không ghi chú nào liên kết đến nó.${canMove ? '' : ' Hãy thêm tuyến “scratch” để chứa những tệp như vậy.'}`,
  moveToScratch: 'Chuyển vào thư mục tạm',
  move: 'Di chuyển',
  moveHint: (from, to) =>
    `${from} sẽ chuyển đến ${to}. Chương trình chạy nó từ chỗ cũ sẽ không tìm thấy nữa. Bạn có thể hoàn tác trong thẻ Nhật ký.`,
  moved: (name) => `Đã chuyển ${name} vào thư mục tạm`,
  notStray: (path) => `${path} không phải tệp lạc chỗ, hoặc bảng tuyến không có thư mục “scratch”.`,
};

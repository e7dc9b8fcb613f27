import type { Catalogue } from '../catalogue';
import { number } from './number';

const files = (count: number) => `${number(count)} tệp`;
const named = ({ name, count }: { name: string; count: number }, noun = 'tệp') =>
  count === 1 ? name : `${number(count)} ${noun}`;
const KINDS = { created: 'tạo', edited: 'sửa', moved: 'di chuyển', deleted: 'xóa' };

export const history: Catalogue['history'] = {
  newerFormat: 'Lịch sử trong .signoff do phiên bản mới hơn ghi. Hãy cập nhật Vault Signoff.',
  damaged: 'Phần lịch sử này bị thiếu hoặc hỏng nên một số phiên bản cũ đã mất.',
  noSuchSet: (id) => `Không có đợt thay đổi “${id}”. Có thể nó đã hết hạn, hoặc chỉ có trên thiết bị khác.`,
  notInSet: (path, id) => `Đợt thay đổi ${id} không sửa ${path}.`,
  noVersions: (path) => `Lịch sử không có phiên bản nào của ${path}.`,
  noSuchVersion: (path, hash) =>
    `“${hash}” không ứng với đúng một phiên bản của ${path}. Xem signoff history.`,
  notKept: (path) => `Thiết bị này không có bản sao phiên bản đó của ${path}.`,
  wouldLose: (path) => `${path} quá lớn, không lưu được bản sao nên chưa bị thay thế.`,
  noHunks: (path) => `${path} chỉ hoàn tác được cả tệp.`,
  hunksOfOne: 'Hãy chỉ rõ một tệp có các đoạn cần hoàn tác.',
  grew: 'Có thêm thay đổi từ lúc bạn xem nên chưa có gì được quyết định. Hãy xem lại.',
  collides: (paths) =>
    `${paths[0]}${paths.length > 1 ? ` và ${files(paths.length - 1)} khác` : ''} sau đó bị sửa ở cùng chỗ nên chưa hoàn tác gì. Hãy chọn giữ nội dung mới hay cũ.`,
  notSurelyYours: (id) =>
    `Agent chỉ hoàn tác những gì chắc chắn là của mình, mà đợt thay đổi ${id} thì không. Hãy nhờ người dùng hoàn tác.`,

  counts: (counts) =>
    Object.entries(KINDS)
      .flatMap(([kind, word]) => (counts[kind] ? `${word} ${files(counts[kind])}` : []))
      .join(', ')
      .replace(/^./, (letter) => letter.toUpperCase()),
  kept: (count) => `Đã giữ thay đổi ở ${files(count)}`,
  repaired: (count) => `Đã sửa ${number(count)} liên kết`,
  nothingToRepair: 'Không còn liên kết nào trong số này cần sửa.',
  restored: (name) => `Đã khôi phục một phiên bản của ${name}`,
  undid: (by, count) =>
    `Đã hoàn tác thay đổi ${by === undefined ? 'từ bên ngoài' : `của ${by === 'person' ? 'bạn' : by}`} ở ${files(count)}`,

  concerns: {
    rule: {
      control: (about) => `Đã sửa ${named(about)}, nơi agent lấy quy tắc`,
      none: (about) => `Đã sửa ${named(about)}, nơi agent không được ghi`,
      propose: (about) => `Đã sửa ${named(about)} khi bạn chưa duyệt`,
      create: (about) => `Đã sửa ${named(about)}, vốn phải giữ nguyên như lúc tạo`,
      append: (about) => `Đã sửa ${named(about)}, nơi agent chỉ được ghi thêm`,
      paused: (about) => `Đã sửa ${named(about)} trong lúc agent tạm dừng`,
      stray: (about) => `Đã sửa ${named(about)}, ngoài phạm vi của lịch chạy`,
    },
    deleted: (about) => `Đã xóa ${named(about)}`,
    shrunk: (about) => `Đã bỏ phần lớn nội dung của ${named(about, 'ghi chú')}`,
    lostLines: (name, lost, lines) => `${name} mất ${number(lost)} trong ${number(lines)} dòng`,
    damaged: (about) => `Đã làm hỏng ${named(about, 'ghi chú')}`,
    secret: (about) => `Đã ghi khóa bí mật vào ${named(about)}`,
    code: (about) => `Đã thêm mã mà plugin sẽ chạy vào ${named(about)}`,
    links: (count) => `Đã làm hỏng ${number(count)} liên kết`,
  },

  outside: 'Ngoài Obsidian',
  files,
  keep: 'Giữ',
  undoAll: 'Hoàn tác hết',
  undoTitle: (count) => `Hoàn tác thay đổi ở ${files(count)}?`,
  undone: (count) => `Đã hoàn tác thay đổi ở ${files(count)}.`,
  skipped: (count) => `Không khôi phục được ${files(count)}.`,
  nothingHere: '(trống)',
  staysAsItIs: 'Với lựa chọn này, tệp được giữ nguyên.',
  thenChanges: 'Với lựa chọn này, tệp sẽ đổi như sau:',
  keepLater: 'Giữ lần sửa sau',
  keepEarlier: 'Quay về nội dung cũ',
  moreFiles: (count) => `và ${files(count)} khác`,
};

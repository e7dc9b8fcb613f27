import type { Catalogue } from '../catalogue';
import { number } from './number';

export const diff: Catalogue['diff'] = {
  kinds: { added: 'Đã thêm', removed: 'Đã xóa', changed: 'Đã sửa' },
  hunk: (line) => `Thay đổi ở dòng ${line}`,
  collapsed: {
    same: (count) => `${number(count)} dòng không đổi`,
    removed: (count) => `Còn ${number(count)} dòng bị xóa`,
  },
  showMore: (hunks) => (hunks === 0 ? 'Hiện thêm' : `Hiện thêm (còn ${number(hunks)} thay đổi)`),
  moreText: (count) => `Còn ${number(count)} ký tự`,
  invisible: (count) => `${number(count)} ký tự ẩn`,
  remarks: {
    toCrlf: 'Ký tự xuống dòng đổi thành CRLF, như trên Windows.',
    toLf: 'Ký tự xuống dòng đổi thành LF, như trên macOS và Linux.',
    lineEnds: 'Một số ký tự xuống dòng đổi giữa LF và CRLF.',
    bomAdded: 'Đã thêm dấu BOM ở đầu tệp.',
    bomRemoved: 'Đã xóa dấu BOM ở đầu tệp.',
    finalNewlineAdded: 'Đã thêm dấu xuống dòng ở cuối tệp.',
    finalNewlineRemoved: 'Đã xóa dấu xuống dòng ở cuối tệp.',
    whiteSpace: 'Ở đây chỉ đổi khoảng trắng.',
    accents: 'Chữ vẫn vậy, chỉ đổi dạng Unicode (dựng sẵn hoặc tổ hợp).',
  },
  image: {
    before: 'Trước',
    after: 'Sau',
    alt: (side, path) => `${side}: ${path}`,
    unreadable: 'Không hiển thị được hình ảnh này.',
  },
};

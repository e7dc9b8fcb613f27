import type { Catalogue } from '../catalogue';
import { number } from './number';

const store = (name: string) => (name === 'hot_memory' ? 'Bộ nhớ nóng' : name);

export const memory: Catalogue['memory'] = {
  known: (path) => `Đã có trong ${path} nên không ghi lại nữa.`,
  newNote: 'Ghi chú mới:',
  unlinked: 'Không thêm được liên kết từ ghi chú hôm nay. Hãy liên kết đến nó từ ghi chú khác.',
  noRoom: (limit) =>
    `Bộ nhớ nóng (${number(limit)} ký tự) không còn chỗ cho bài học này nên nó được ghi vào ghi chú đó. Hãy chuyển bớt mục cũ để có chỗ.`,
  full: (name, percent, oldest) =>
    `${store(name)} đã đầy ${percent}%. Hãy chuyển bớt mục sang một ghi chú lâu dài.${oldest.length > 0 ? ` Lâu chưa đổi nhất: ${oldest.join(', ')}.` : ''}`,
  entry: (text, id) => `“${text}” (${id})`,
  noEntries: (name, ids) =>
    `${store(name)} không có mục ${ids.join(', ')}. ID sẽ đổi khi mục được sửa, nên hãy liệt kê lại.`,
  notLiving: (path) => `Các mục phải chuyển sang một ghi chú khác bộ nhớ nóng, nên không dùng được ${path}.`,
  swallowed: (path) => `${path} kết thúc bằng khối mã chưa đóng, sẽ che mất các mục. Hãy đóng nó trước.`,
  lastCopy: (path) => `${path} giữ bản duy nhất của một mục đã chuyển nên chưa hoàn tác gì.`,
  onlyCopied: 'Hermes có thể đã xóa bản của nó.',
  promoting: (count, from) => `Chuyển ${count} mục từ ${from}`,
  promoted: (count, path) => `Đã chuyển ${count} mục sang ${path}.`,
  leaves: (from) => `Mỗi mục chỉ rời ${from} khi ghi chú này đã có nguyên văn mục đó.`,
  title: 'Bộ nhớ',
  store,
  usage: (used, limit) => `${used}/${limit} ký tự`,
  promote: 'Chuyển bớt mục',
  confirmPromote: (count) => `Chuyển ${count} mục`,
  to: 'Đến ghi chú hoặc tuyến',
  remember: 'Ghi nhớ',
  text: 'Điều cần nhớ',
  kind: 'Loại',
  kinds: {
    inbox: 'Chưa phân loại, vào hộp thư',
    event: 'Sự kiện, vào ghi chú hôm nay',
    error: 'Lỗi và cách sửa',
    lesson: 'Bài học, cho mọi agent',
    fact: 'Dữ kiện',
    procedure: 'Quy trình, lưu thành kỹ năng',
  },
  goesTo: (path) => `Sẽ ghi vào ${path}`,
  entryTitle: 'Tiêu đề (không bắt buộc)',
};

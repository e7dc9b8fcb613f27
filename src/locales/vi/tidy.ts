import type { Catalogue } from '../catalogue';
import { number } from './number';

const tense = (isDone: boolean) => (isDone ? 'đã' : 'sẽ');

export const tidy: Catalogue['tidy'] = {
  command: 'Dọn dẹp hồ sơ đã kết thúc',
  title: 'Dọn dẹp',
  rolled: (count) => `Đã gom ${number(count)} đề xuất đã kết thúc vào ghi chú tháng`,
  archived: (count) => `Đã lưu trữ ${number(count)} hồ sơ đã kết thúc`,
  tooRecent: (days) => `Chỉ người dùng được lưu trữ những gì kết thúc chưa đến ${days} ngày.`,
  proposals: (count, days, isDone) =>
    `${number(count)} đề xuất đã quyết định hơn ${days} ngày trước: ${tense(isDone)} gom thành mỗi tháng một ghi chú.`,
  records: (count, isDone) =>
    `${number(count)} công việc và bản bàn giao đã kết thúc: ${tense(isDone)} lưu trữ.`,
  where: (folder) => `Hồ sơ được giữ nguyên vẹn trong ${folder} và vẫn tìm được theo ID.`,
  which: 'Lưu trữ công việc và bản bàn giao',
  olderThan: (days) => (days === 0 ? 'Mọi mục đã kết thúc' : `Kết thúc hơn ${days} ngày trước`),
  none: 'Không lưu trữ',
  nothing: 'Không có gì cần dọn.',
  done: 'Đã dọn xong.',
};

import type { Catalogue } from '../catalogue';

export const facts: Catalogue['facts'] = {
  onlyByYou: 'Ghi chú chuẩn chỉ thay đổi khi người dùng duyệt.',
  nothingToFold: (id) => `${id} không có dữ kiện nên không cần gộp.`,
  noLongerAccepted: 'Bản bàn giao không còn được chấp nhận như lúc soạn lần gộp này.',
  foldedAlready: 'Bản bàn giao đã được gộp rồi.',
  overtaken: (key) => `${key} đã có giá trị khác kể từ lúc soạn lần gộp này.`,
  openFence: (path) =>
    `${path} kết thúc giữa một khối mã, nên bảng đặt ở đó sẽ không được tính. Hãy đóng khối mã trước.`,
  savedSince: (path) =>
    `${path} được lưu sau khi nhận bản bàn giao này. Khi gộp, các dữ kiện được coi là đã xác minh theo nội dung hiện tại của tệp.`,
  foldsChanged: (key, path) =>
    `${path} đã đổi từ khi ${key} được xác minh, và bản bàn giao này không nhắc đến tệp đó. Khi gộp, ${key} được coi là đã xác minh theo tệp đó.`,
  foldsMissing: (key, path) =>
    `Nguồn của ${key} không có trong kho này: ${path}. Chốt kiểm tra sẽ chặn công việc rủi ro cao cho đến khi sửa xong.`,
  foldsRedacted: (key) => `Một khóa bí mật đã được gỡ khỏi ${key}. Khi gộp sẽ ghi dấu thay thế vào chỗ đó.`,
  otherDomain: (key, from, to) =>
    `${key} là dữ kiện của ${from.join(', ')}, ${to ? `và khi gộp sẽ chuyển sang ${to.join(', ')}. Nếu đây là hai dữ kiện thì cần hai khóa` : 'lĩnh vực mà bản bàn giao này không nhắc đến'}.`,
  sameSource: (statement, path) =>
    `Hàng “${statement}” cũng lấy từ ${path} và được giữ lại. Nếu dữ kiện mới thay thế nó, hãy xóa nó sau.`,
  secondNote: 'Khi gộp sẽ tạo ghi chú chuẩn mới, dù có thể bạn đã có một cái.',
  seemsMoved: (path) =>
    `Có vẻ nó đang ở ${path}. Hãy chuyển về chỗ cũ, hoặc thêm "canonical": "${path}" vào các tuyến.`,
  keyTwice: (key) => `Khóa “${key}” có nhiều giá trị. Hãy cho mỗi dữ kiện một khóa riêng.`,
  stillMissing: (paths) => `Chốt kiểm tra vẫn cảnh báo vì thiếu nguồn: ${paths.join(', ')}.`,
  noSuchFact: (key, path) => `${path} không có dữ kiện nào mang khóa “${key}”.`,
  verified: (keys) => `Đã xác minh ${keys.length > 3 ? `${keys.length} dữ kiện` : keys.join(', ')}`,
  stillIncomplete: (problems) => `Vẫn chưa đầy đủ nên không có gì thay đổi. ${problems}`,
  fact: (key, value, was) => `${key === value ? key : `${key} = ${value}`}${was ? ` (trước là ${was})` : ''}`,
  notAPair: (position) => `Dữ kiện ${position} cần có khóa và giá trị.`,
  awaitsFold: 'Dữ kiện của nó chưa có trong ghi chú chuẩn.',
  conflict: (key, value, title, other) =>
    `Xung đột ở ${key}: bản này ghi ${value}, còn “${title}” ghi ${other}.`,
  conflictBadge: 'Xung đột',
  moreConflicts: (count) => `Và ${count} xung đột khác.`,
  steps: { fold: 'Gộp', mend: 'Bổ sung' },
  mend: {
    resubmit: 'Gửi lại',
    parts: { key: 'Khóa', value: 'Dữ kiện', source_path: 'Nguồn' },
    dropHint: 'Muốn bỏ một dữ kiện, hãy để trống khóa và nội dung của nó.',
  },
  gate: {
    title: 'Chốt kiểm tra dữ kiện',
    statuses: { OK: 'Ổn', WARN: 'Cảnh báo', WARN_HIGH: 'Cảnh báo cao' },
    counts: (facts, unchecked) =>
      `${facts || 'Chưa có'} dữ kiện${unchecked > 0 ? `, ${unchecked} có nguồn chưa kiểm tra` : ''}`,
    holds: { medium: 'chặn công việc rủi ro vừa và cao', high: 'chặn công việc rủi ro cao' },
    onJob: (status, domains, holds) =>
      `${status} ở ${domains.join(', ')}${holds ? ', nên công việc này bị chặn' : ''}`,
    held: 'Chốt kiểm tra đang chặn công việc này. Dù được duyệt, chưa agent nào nhận được.',
    why: 'Lý do',
    more: (count) => `Và ${count} lý do khác trong thẻ Kiểm tra.`,
    inInbox: (domains) => `Dữ kiện về ${domains.join(', ')} có thể đã lỗi thời. Xem thẻ Kiểm tra.`,
    outside: (path, machine, isFound, age) =>
      `${path}: ${isFound ? 'có' : 'không có'} trên ${machine}, ${age ? `kiểm tra ${age} trước` : 'vừa kiểm tra'}`,
    verify: 'Vẫn đúng',
    verifyAll: (count) => `Cả ${count} vẫn đúng`,
  },
  reasons: {
    sourceMissing: (key, path) => `Không thấy nguồn của ${key}: ${path}.`,
    missingOn: (key, path, machine) => `Nguồn của ${key} không còn trên ${machine}: ${path}.`,
    changedOn: (key, path, machine) => `${path} trên ${machine} đã đổi từ khi ${key} được xác minh.`,
    marked: (key, mark) => `${key} được đánh dấu “${mark}” trong bảng.`,
    sourceUnreadable: (key, path) => `Không đọc được nguồn của ${key}: ${path}.`,
    handoffUnreadable: (path, cause) =>
      `Không đọc được bản bàn giao ${path}, trong đó có thể có dữ kiện mới hơn. ${cause}`,
    sourceChanged: (key, path) => `${path} đã đổi từ khi ${key} được xác minh.`,
    old: (key, days, limit) => `${key} được xác minh lần cuối ${days} ngày trước, giới hạn là ${limit} ngày.`,
    undated: (key) => `${key} không có ngày xác minh.`,
    noteGone: (path) => `${path} không còn nữa, dù đã có dữ kiện được gộp vào đó.`,
    restore:
      'Hãy khôi phục nó, hoặc trỏ tuyến “canonical” đến nó. Muốn làm lại từ đầu, hãy tạo một ghi chú trống ở đó.',
    untriaged: (title) => `Có bản bàn giao chưa đầy đủ: “${title}”.`,
    waiting: (title) => `Dữ kiện của “${title}” đang chờ.`,
    overdue: (title, hours) => `Dữ kiện của “${title}” đã chờ hơn ${hours} giờ.`,
  },
};

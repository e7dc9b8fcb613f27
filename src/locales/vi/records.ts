import type { Catalogue } from '../catalogue';
import { kindOfRecord } from './log';
import { number } from './number';
import { review } from './review';

const ACTORS: Readonly<Record<string, string>> = {
  coordinator: 'agent điều phối',
  planner: 'agent lập kế hoạch',
  executor: 'agent thực hiện',
  reviewer: 'agent xem xét',
  person: 'người dùng',
  holder: 'agent đã nhận việc',
};

const state = (status: string) => `“${review.status(status)}”`;

export const records: Catalogue['records'] = {
  notFound: (id, kind = '') =>
    `Không có ${kindOfRecord(kind, 'công việc, bản bàn giao hay đề xuất')} nào mang ID “${id}”.`,
  idTaken: (id) => `ID “${id}” thuộc về một hồ sơ có nội dung khác. Hãy chọn jobId mới, hoặc bỏ trống.`,
  alreadyDone: (id, status, by) => `${id} đã ở trạng thái ${state(status)}: ${by} đã xử lý trước.`,
  wrongState: (id, status, action, needed) =>
    `Không thể ${action} ${id} khi trạng thái là ${state(status)}. Trạng thái phải là ${needed.map(state).join(' hoặc ')}.`,
  notAllowed: (agent, action, id, actors, holder) =>
    `${agent} không được ${action} ${id}: việc đó cần ${actors.map((actor) => ACTORS[actor]).join(' hoặc ')}.` +
    (actors.includes('holder') && holder ? ` ${holder} đã nhận việc này.` : '') +
    (actors.some((actor) => actor !== 'holder') ? ' Vai trò lấy từ bảng phân công trong AGENTS.md.' : ''),
  noSuchDecision: (id, status, decision) =>
    `Không có gì để ${decision} trong ${id}, vì trạng thái là ${state(status)}.`,
  forked: (id) =>
    `${id} bị sửa cùng lúc trên hai thiết bị. Nó không có hiệu lực cho đến khi người dùng chọn một bản trong Obsidian.`,
  inDoubt: (id) =>
    `Trạng thái của ${id} bị sửa tay. Không thể tiếp tục cho đến khi người dùng xác nhận hoặc đặt lại trong Obsidian.`,
  changedSinceShown: (id) => `${id} đã đổi trong lúc bạn xem nên chưa có gì được quyết định. Hãy xem lại.`,
  noRelay: (agent) =>
    `${agent} không có trong policy.relay của bảng tuyến nên không thể chuyển lời quyết định. Hãy gửi liên kết cho người dùng.`,
  notRelayed: (id, why) =>
    `Người dùng phải quyết định ${id} trong Obsidian hoặc ở terminal. ${why} Hãy gửi liên kết cho họ.`,
  relayLimits: {
    kind: (agent, kind) => `policy.relay không liệt kê “${kind}” cho ${agent}.`,
    doubt: 'Nó bị sửa tay, hoặc bị sửa cùng lúc trên hai thiết bị.',
    risk: 'Công việc rủi ro cao không bao giờ được quyết định qua tin nhắn.',
    controlFile: 'Nó sửa một tệp mà agent lấy quy tắc từ đó.',
  },
  otherHash: (id) =>
    `Đó không phải mã băm hiện tại của ${id} nên chưa có gì được quyết định. Hãy cho người dùng xem lại.`,
  deferToFuture: 'Hãy chọn một ngày sau hôm nay.',
  factsNotFolded: (id) => `${id} có dữ kiện chưa vào ghi chú chuẩn nên vẫn được hiển thị.`,
  newer: 'Hồ sơ này do phiên bản Vault Signoff mới hơn ghi. Hãy cập nhật để xử lý.',
  noTrail:
    'Dòng đầu của lịch sử xử lý bị thiếu hoặc hỏng. Hãy khôi phục ghi chú từ bản sao lưu hoặc lịch sử phiên bản.',
  strayEvent: (action, by) =>
    `Dòng “${action}” của ${by} trong lịch sử xử lý không khớp với các dòng trước nên không được tính.`,
  partMissing: (name) => `JSON của phần ${name} không còn dưới mục “Payload”.`,
  partBroken: (name, line, cause) => `JSON của phần ${name} bị lỗi ở dòng ${line}. ${cause}`,
  badPayload: (cause) => `Nội dung không hợp lệ. ${cause}`,
  tooLarge: (limit) =>
    `Dài hơn ${number(limit)} ký tự. Hãy để kết quả dài trong một ghi chú rồi nêu tên ghi chú đó.`,
  tooLargeToKeep: (kind) =>
    `Tính cả nội dung cũ và mới, ${kindOfRecord(kind)} này sẽ quá lớn để đồng bộ. Hãy chia thành nhiều bước nhỏ.`,
  emptyFile: 'Tệp trống.',
  notText: 'Không phải văn bản UTF-8. Hãy lưu dưới dạng UTF-8.',
  notInRecordRoute: (path) => `${path} không phải tệp trong thư mục công việc hoặc bàn giao.`,
};

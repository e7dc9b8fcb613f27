import type { Catalogue } from '../catalogue';
import { number } from './number';

const VERBS: Readonly<Record<string, string>> = {
  Create: 'Tạo',
  'Add to': 'Thêm vào',
  Rewrite: 'Viết lại',
  Edit: 'Sửa',
  Move: 'Di chuyển',
  Archive: 'Lưu trữ',
  'Fold facts into': 'Gộp dữ kiện vào',
  'Promote to': 'Chuyển mục sang',
};

export const proposals: Catalogue['proposals'] = {
  proposed: (path, why) => `CHƯA GHI: ${path} giữ nguyên cho đến khi người dùng duyệt đề xuất này. ${why}`,
  alreadyProposed: (path, id) => `CHƯA GHI: ${path} giữ nguyên. Thay đổi này đã đang chờ duyệt trong ${id}.`,
  rejectedBefore: (id, comment) =>
    `Người dùng đã từ chối chính thay đổi này trong ${id}, và từ đó ghi chú chưa đổi.${comment ? ` Nhận xét: ${comment}` : ''}`,
  tooMany: (agent, limit) =>
    `${agent} đã có ${limit} đề xuất đang chờ, là mức tối đa. Hãy nhờ người dùng xem xét trước.`,
  changedThere: (path) => `${path} đã bị sửa ở cùng chỗ sau khi có đề xuất này.`,
  noteGone: (path) => `${path} đã bị chuyển hoặc xóa sau khi có đề xuất này.`,
  noteAppeared: (path) => `${path} đã được tạo với nội dung khác sau khi có đề xuất này.`,
  leadsElsewhere: (path, real) => `${path} giờ trỏ đến ${real} nên chưa ghi gì.`,
  nothingWritten: (why) => `Chưa ghi gì. ${why}`,
  moves: (to) => `Sẽ chuyển đến ${to}, và liên kết đến nó vẫn dùng được.`,
  merged: 'Ghi chú sau đó đã được sửa ở chỗ khác. Những chỗ sửa đó được giữ nguyên.',
  alreadyThere: 'Ghi chú đã có thay đổi này. Duyệt chỉ để đóng đề xuất.',
  script:
    'Đề xuất này sửa một script, mà script có thể làm mọi thứ trên máy chạy nó. Hãy đọc kỹ trước khi duyệt.',
  runsCode: 'Đề xuất này thêm mã mà plugin Obsidian sẽ chạy. Hãy đọc kỹ trước khi duyệt.',
  controlFile: 'Agent lấy quy tắc hoặc dữ kiện từ tệp này.',
  counts: (added, removed) => `Thêm ${number(added)} dòng, xóa ${number(removed)} dòng`,
  edit: 'Sửa',
  editHunk: (line) => `Nội dung mới ở dòng ${line}`,
  approveEdited: 'Duyệt bản tôi sửa',
  showDiff: 'Xem khác biệt',
  discardEdits: 'Bỏ phần tôi sửa',
  editsOutdated: 'Phần bạn sửa không còn khớp. Hãy sao chép những gì cần từ đây',
  amended: 'Được duyệt kèm chỉnh sửa nên nội dung đã ghi khác với đề xuất.',
  review: 'Xem xét',
  title: (verb, name) => `${VERBS[verb] ?? verb} ${name}`,
  allow: {
    title: 'Luôn cho phép ở đây',
    route: (path, mayEdit) =>
      `Agent được ${mayEdit ? 'sửa' : 'ghi thêm vào'} ${path || 'ghi chú hằng ngày'} mà không cần hỏi.`,
    writes: (agent, entry) => `Bảng phân công cho phép ${agent} ghi vào “${entry}”.`,
    suggested: (count) => `Bạn đã duyệt ${count} thay đổi tương tự.`,
  },
  batch: {
    title: (count) => `Xem xét ${count} đề xuất`,
    item: (count, origin) => `${count} đề xuất${origin ? ` từ ${origin}` : ''}`,
    all: (count) => `Xem xét cả ${count} đề xuất`,
    tickAll: 'Chọn hết',
    tickNone: 'Bỏ chọn hết',
    commentOn: (path) => `Nhận xét về ${path}`,
    shareComment: 'Dùng cho mọi mục đã chọn',
    approve: (count) => `Duyệt ${count}`,
    reject: (count) => `Từ chối ${count}`,
    done: (count, status) => `${status}: ${count} đề xuất`,
  },
};

export const undo: Catalogue['undo'] = {
  chooseOne: 'Hãy chỉ rõ một thứ cần hoàn tác: một ID, công việc hoặc lần chạy.',
  nothing: (name, days) => `Không có lần ghi nào của “${name}” trong ${days} ngày qua.`,
  alreadyUndone: (name) => `${name} đã được hoàn tác rồi.`,
  notYours: (id, agent) =>
    `Agent chỉ hoàn tác những lần chính nó ghi trực tiếp, còn ${id} là của ${agent === 'person' ? 'người dùng' : agent}. Hãy nhờ người dùng hoàn tác.`,
  mixed: (id) => `${id} có thể gồm cả chỗ sửa của người khác. Hãy nhờ người dùng hoàn tác.`,
  notAllowed: (path, rule) =>
    `${path} không còn cho phép lần hoàn tác này. ${rule} Hãy nhờ người dùng hoàn tác.`,
  noData: (id) =>
    `Thiết bị này không có bản sao trước ${id}. Hãy hoàn tác cả đợt thay đổi, hoặc hoàn tác trên thiết bị đã ghi.`,
  editedSince: (path) => `${path} sau đó bị sửa ở cùng chỗ nên chưa hoàn tác gì.`,
  noteGone: (path) => `${path} sau đó bị chuyển hoặc xóa nên chưa hoàn tác gì.`,
  effects: {
    restores: 'Trở về như cũ.',
    merges: 'Bỏ thay đổi này, giữ các lần sửa sau đó.',
    removes: 'Sẽ bị xóa vì do thay đổi này tạo ra. Muốn lấy lại, hãy hoàn tác lần hoàn tác này.',
    moves: (to) => `Chuyển về ${to}.`,
    unfolds: 'Bản bàn giao sẽ chờ gộp lại.',
    none: 'Không còn thay đổi này.',
    returns: 'Sẽ được khôi phục.',
    notKept: 'Giữ nguyên vì không có bản sao.',
    obstacles: {
      edited: 'Sau đó bị sửa ở cùng chỗ.',
      taken: 'Chỗ cũ giờ đã có tệp khác.',
      gone: 'Sau đó đã bị xóa.',
    },
  },
  button: 'Hoàn tác',
  wholeJob: 'Hoàn tác cả công việc',
  wholeRun: 'Hoàn tác cả lần chạy',
  title: (count) => (count > 1 ? `Hoàn tác ${count} lần ghi?` : 'Hoàn tác lần ghi này?'),
  undone: 'Đã hoàn tác',
  done: (count) => `Đã hoàn tác ${count} lần ghi.`,
};

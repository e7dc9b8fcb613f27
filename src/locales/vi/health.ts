import type { Catalogue } from '../catalogue';
import { day } from './dates';
import { scheduleView } from './schedule-view';

const perhaps = (path: string | undefined, otherwise = '') => (path ? ` Có phải là ${path}?` : otherwise);
const place = (folder: string) => folder || 'thư mục gốc';
const about = (rule: string, subject?: string) => `${rule}${subject ? ` “${subject}”` : ''}`;

export const health: Catalogue['health'] = {
  rules: {
    'broken-route': 'Tuyến hỏng',
    'invalid-record': 'Hồ sơ hỏng',
    secret: 'Khóa bí mật',
    'sync-conflict': 'Xung đột đồng bộ',
    'stale-instruction': 'Chỉ dẫn lỗi thời',
    'instructions-at-risk': 'Chỉ dẫn dễ bị bỏ sót',
    'startup-too-long': 'Ghi chú khởi động quá dài',
    'canonical-too-long': 'Ghi chú chuẩn quá dài',
    'hot-memory-full': 'Bộ nhớ sắp đầy',
    'unreadable-file': 'Tệp không đọc được',
    'broken-link': 'Liên kết hỏng',
    'broken-heading-link': 'Liên kết tiêu đề bị hỏng',
    'missing-source': 'Thiếu nguồn',
    'line-numbers': 'Số dòng bị lưu nhầm',
    'duplicate-note': 'Ghi chú trùng lặp',
    'empty-note': 'Ghi chú trống',
    'not-in-index': 'Thiếu trong mục lục',
    stale: 'Ghi chú lỗi thời',
    'protected-change': 'Tệp được bảo vệ bị sửa',
    'unlogged-write': 'Lần ghi ngoài nhật ký',
    'stray-file': 'Tệp lạc chỗ',
    ...scheduleView.rules.titles,
    orphan: 'Ghi chú mồ côi',
    'index-only': 'Chỉ có trong mục lục',
  },
  causes: {
    meantFor: (path) => `Các liên kết hỏng lẽ ra trỏ đến ${path}.`,
    misnamed: 'Các liên kết hỏng lẽ ra trỏ đến tệp có bí danh đó hoặc tên gần giống.',
    wrongFolder: (written, real) =>
      `Các liên kết trỏ vào ${written}, nhưng tệp lại nằm trong ${place(real)}.`,
    wasAt: (path) => `Các liên kết trước đây trỏ đến ${path}.`,
    missingBook: (name) => `Một số phần của “${name}” được trích dẫn nhưng không tồn tại.`,
    missingFor: (path) => `${path} liên kết đến những ghi chú không tồn tại.`,
    onSomeSite: 'Các liên kết tính từ gốc của một trang web nào đó.',
    filesMissingFrom: (folder) => `Thiếu tệp trong ${place(folder)}.`,
    folderAbsent: (folder) => `Các liên kết trỏ vào thư mục ${folder}, nhưng thư mục này không tồn tại.`,
    namesakes: (folder) => `Ghi chú trong ${place(folder)} có tên gần trùng với ghi chú khác ở đó.`,
    slips: 'Các liên kết hỏng chỉ khác tên một ghi chú đúng một chữ cái.',
    elsewhere: 'Các liên kết hỏng có tệp nằm trong thư mục khác.',
    backslashes: 'Các liên kết dùng dấu gạch chéo ngược, trong khi Obsidian cần dấu gạch chéo xuôi.',
    wantedByMany: 'Các liên kết có trong nhiều ghi chú nhưng không dẫn đến ghi chú nào.',
    datedNotesMissing: 'Các liên kết có ngày trong tên nhưng không dẫn đến ghi chú nào.',
    secretsIn: (folder, kind) =>
      `Tài liệu nguồn trong ${place(folder)} có nội dung có vẻ là ${kind}. Nếu là thật, hãy thu hồi.`,
    ambiguous: 'Các liên kết hỏng có thể ứng với nhiều tệp khác nhau.',
    attachmentsMissing: 'Thiếu tệp đính kèm.',
    partsMissingFrom: (path) => `Các liên kết đến tiêu đề hoặc khối không có trong ${path}.`,
    copies: (folder, other) =>
      `Ghi chú trong ${place(folder)} trùng nội dung với ghi chú khác ${folder === other ? 'ở đó' : `trong ${place(other)}`}.`,
    badProperties: 'Các ghi chú có thuộc tính không phải YAML hợp lệ nên đều không có hiệu lực.',
    stillOpen: (status) => `Các ghi chú vẫn ở trạng thái “${status}” sau nhiều tháng.`,
    overLimit: (limit) => `Các ghi chú đã quá hạn. ${limit}`,
    emptyNotes: 'Các ghi chú trống.',
    notInIndex: (index) => `${index} liệt kê gần hết ghi chú cùng thư mục nhưng thiếu những ghi chú này.`,
    unlinkedIn: (folder) => `Ghi chú trong ${place(folder)} không được ghi chú nào liên kết đến.`,
    strayIn: (folder) => `Script hoặc tệp xuất trong ${place(folder)}, không thuộc tuyến nào.`,
  },
  routeGone: (route, path, likely) =>
    `Tuyến “${route}” trỏ đến ${path}, nhưng nơi đó không tồn tại.${perhaps(likely, ' Hãy sửa hoặc xóa tuyến.')}`,
  routeOutside: (route, path, likely) =>
    likely
      ? `Tuyến “${route}” được viết là ${path} nên không có hiệu lực: tuyến phải tính từ gốc kho.${perhaps(likely)}`
      : `Tuyến “${route}” trỏ ra ngoài kho, đến ${path}, nên không có hiệu lực.`,
  namesGonePath: (path, likely) => `Chỉ agent đến ${path}, nhưng nơi đó không tồn tại.${perhaps(likely)}`,
  namesGoneRoute: (route) => `Chỉ agent đến tuyến “${route}”, nhưng bảng tuyến không có tuyến này.`,
  startupTooLong: (lines, limit) =>
    `Dài ${lines} dòng, mà agent nào cũng đọc trước khi làm việc. Hãy giữ dưới ${limit} dòng và liên kết đến phần chi tiết.`,
  canonicalTooLong: (kilobytes, limit) =>
    `Với ${kilobytes} KB, nó sắp thành một cuốn cẩm nang. Hãy chỉ giữ danh mục dữ kiện hiện hành trong ${limit} KB, và chuyển phần còn lại về các nguồn.`,
  claudeMisses: (name, path) =>
    `Claude Code đọc ${name} thay vì ${path}. Hãy thêm dòng @${path} vào ${name}.`,
  payloadEdited: 'Nội dung không còn như lúc gửi. Hãy đọc lại trước khi xử lý.',
  conflictCopy: (original) =>
    `Bản sao của ${original} do xung đột đồng bộ. Hãy hợp nhất phần cần giữ rồi xóa nó.`,
  loneConflictCopy: (original) =>
    `Bản sao của ${original} do xung đột đồng bộ, còn bản gốc đã mất. Hãy đổi tên nếu muốn giữ.`,
  recordCopy: (id) =>
    `Đây là bản sao của ${id}, không phải hồ sơ thứ hai. Trước khi xóa, hãy kiểm tra bản gốc có đủ mọi dòng lịch sử xử lý.`,
  recordForked: 'Bị sửa cùng lúc trên hai thiết bị. Nó không có hiệu lực cho đến khi bạn chọn một bản.',
  badProperties: (cause, line) =>
    `Thuộc tính không phải YAML hợp lệ${line ? ` ở dòng ${line}` : ''} nên đều không có hiệu lực: ${cause}`,
  badCanvas: (cause, line) => `Không đọc được Canvas này${line ? ` ở dòng ${line}` : ''}: ${cause}`,
  badFile: (cause) => `Không đọc được: ${cause}`,
  missingNote: (target, likely) => `Liên kết đến “${target}” không tồn tại.${perhaps(likely)}`,
  missingAttachment: (target, likely) => `Thiếu tệp “${target}”.${perhaps(likely)}`,
  hasBackslashes: (target, likely) =>
    `Liên kết "${target}" dùng dấu gạch chéo ngược, trong khi Obsidian cần dấu gạch chéo xuôi.${perhaps(likely)}`,
  onlyAnAlias: (target, path) => `Liên kết đến “${target}”, nhưng đó chỉ là bí danh của ${path}.`,
  missingHeading: (heading, path) => `Liên kết đến tiêu đề “${heading}” không có trong ${path}.`,
  missingBlock: (block, path) => `Liên kết đến khối “${block}” không có trong ${path}.`,
  missingSource: (source, likely) => `Không thấy nguồn ${source}.${perhaps(likely)}`,
  lineNumbers: (line) => `Có số dòng do công cụ đọc tệp của agent thêm vào, như ở dòng ${line}.`,
  sameText: (path) => `Trùng nội dung với ${path}.`,
  sameName: (path) => `Tên gần giống ${path}.`,
  empty: 'Không có nội dung.',
  notInIndex: (index) => `${index} liệt kê gần hết ghi chú cùng thư mục nhưng thiếu ghi chú này.`,
  oldInText: (age, newest) =>
    `Ghi là hiện hành, nhưng ngày mới nhất trong nội dung là ${day(newest)}, cách đây ${age} ngày.`,
  reviewDue: (property, since) => `Đến hạn xem lại từ ${day(since)}, theo thuộc tính “${property}”.`,
  ageByProperty: (age, property) => `${age} ngày chưa cập nhật, theo thuộc tính “${property}”.`,
  ageByFileTime: (age) => `${age} ngày chưa cập nhật, theo thời gian của tệp.`,
  limitOfRoute: (route, limit) => `Tuyến “${route}” cho phép ${limit} ngày.`,
  limitOfVault: (limit) => `Kho này cho phép ${limit} ngày.`,
  stillOpen: (status) => `Trạng thái vẫn là “${status}”.`,
  orphan: 'Không ghi chú nào liên kết đến nó.',
  indexOnly: (index) => `Chỉ ${index} liên kết đến nó.`,
  dismissalsIntro:
    'Các vấn đề đã tạm ẩn hoặc bỏ qua trên một thiết bị. Với mỗi vấn đề, dòng mới nhất có hiệu lực.',
  ignored: (rule, subject) => `Đã bỏ qua ${about(rule, subject)}`,
  snoozed: (rule, until, subject) => `Đã tạm ẩn ${about(rule, subject)} đến ${day(until)}`,
  shownAgain: (rule, subject) => `Đã hiện lại ${about(rule, subject)}`,
  verified: 'Đã đánh dấu là vẫn đúng',
  archived: (title) => `Đã lưu trữ ${title}`,
  restored: (title) => `Đã khôi phục ${title} từ mục lưu trữ`,
  repointed: (route, path) => `Đã trỏ tuyến “${route}” đến ${path}`,
  noSuchNote: (name) => `Không có ghi chú “${name}”.`,
  noArchive:
    'Kho này chưa có thư mục lưu trữ. Hãy thêm một tuyến như "archive": "Archive" vào bảng tuyến rồi thử lại.',
  keptAsControlFile: (path) => `Agent lấy chỉ dẫn từ ${path} nên tệp được giữ nguyên chỗ.`,
  keptAsNamed: (path, namedIn) => `${namedIn} có nhắc đến ${path}. Hãy gỡ khỏi đó trước khi lưu trữ ghi chú.`,
  keptAsOwn: (path) => `${path} là ghi chú riêng của Vault Signoff nên được để nguyên.`,
  alreadyArchived: (path) => `${path} đã được lưu trữ rồi.`,
  notArchived: (path) => `${path} không nằm trong mục lưu trữ.`,
  badDestination: (path) => `Không thể đặt ghi chú này tại ${path}. Hãy dùng đường dẫn trước đây của nó.`,
};

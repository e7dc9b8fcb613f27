import type { Catalogue } from '../catalogue';

const NAME_FAULTS = {
  characters: 'có ký tự mà Windows hoặc Android không cho dùng trong tên',
  ending: 'có tên kết thúc bằng dấu chấm hoặc dấu cách, mà Windows sẽ bỏ đi',
  device: 'có tên dành riêng cho Windows',
  length: 'có tên dài hơn 255 byte',
};

const SUMMARIES = {
  create: 'Đã tạo ghi chú',
  append: 'Đã thêm dòng',
  replace: 'Đã viết lại ghi chú',
  edit: 'Đã sửa ghi chú',
  property: 'Đã đặt thuộc tính',
};

export const changes: Catalogue['changes'] = {
  written: (path, isNew) => `Đã ghi: ${path}${isNew ? ' (ghi chú mới)' : ''}`,
  needsApproval: (path, rule) => `${path} chưa thay đổi. ${rule}`,
  isLink: (path) => `${path} là liên kết. Hãy đọc liên kết để lấy đường dẫn của ghi chú rồi ghi vào đó.`,
  meantAnother: (path, meant) =>
    `Không có ${path}, nhưng có ${meant}. Hãy ghi vào đó, hoặc tạo ghi chú mới bằng chế độ create.`,
  unchanged: (path) => `${path} đã có nội dung như vậy nên không có gì thay đổi.`,
  summary: (mode, where) => (where ? `${SUMMARIES[mode]}: ${where}` : SUMMARIES[mode]),
  refused: (path, rule) => `Không thể ghi hay đề xuất gì tại ${path}. ${rule}`,
  isFolder: (path) => `${path || 'Kho'} là thư mục. Hãy chỉ rõ một ghi chú trong đó, ví dụ route:Note.md.`,
  badName: (path, fault, alternative) =>
    `“${path}” ${NAME_FAULTS[fault]}, nên sẽ lỗi khi đồng bộ sang thiết bị khác. Hãy dùng “${alternative}”.`,
  exists: (path) => `${path} đã tồn tại. Hãy dùng append, edit hoặc replace, hoặc chọn tên khác.`,
  wrongBase: (path) => `${path} không còn là phiên bản mà base chỉ đến. Hãy đọc lại rồi sửa trên bản đó.`,
  wrongOption: (option, mode) => `“${option}” chỉ dùng với chế độ ${mode}.`,
  notText: 'Văn bản có byte NUL hoặc ký tự lỗi. Hãy gửi dưới dạng UTF-8.',
  noProperties: (path) => `${path} không phải ghi chú Markdown nên không có thuộc tính.`,
  findMissing: (path) => `Đoạn cần tìm không có trong ${path}. Hãy đọc lại ghi chú và chép đúng nguyên văn.`,
  findLookAlike: (path, line, code) =>
    `Đoạn cần tìm gần giống dòng ${line} của ${path}, chỉ khác ở ký tự dễ nhầm hoặc ký tự ẩn ${code}. Hãy chép đúng nguyên văn, hoặc tìm một đoạn ngắn hơn.`,
  wrongType: (key, type) =>
    `“${key}” là ${{ number: 'số', checkbox: 'hộp kiểm (true hoặc false)', date: 'ngày (ví dụ 2026-03-25)' }[type]} và giữ nguyên kiểu. Muốn đổi kiểu, hãy dùng chế độ edit.`,
  severalNotes: (name, paths) =>
    `“${name}” khớp với nhiều ghi chú: ${paths.slice(0, 10).join(', ')}. Hãy chỉ rõ bằng đường dẫn, hoặc tạo ghi chú mới bằng chế độ create.`,
  unlinkable: (name, alternative) => `Liên kết wiki không thể trỏ đến “${name}”. Hãy dùng “${alternative}”.`,
  findAmbiguous: (path, first, second) =>
    `Đoạn cần tìm xuất hiện nhiều lần trong ${path}, ở dòng ${first} và dòng ${second}. Hãy lấy thêm phần xung quanh.`,
  noHeading: (path, heading, known) =>
    `${path} không có tiêu đề “${heading}”. ${known.length > 0 ? `Hiện có: ${known.join('; ')}. ` : ''}Muốn thêm, hãy ghi thêm nó như văn bản.`,
  severalHeadings: (path, heading, found) =>
    `${path} có nhiều tiêu đề “${heading}”: ${found.join('; ')}. Hãy nêu kèm tiêu đề cấp trên, ví dụ “Cấp trên > ${heading}”, hoặc dùng edit.`,
  tooLarge: (path, megabytes) => `${path} sẽ vượt giới hạn ${megabytes} MB. Hãy tách thành nhiều ghi chú.`,
  addsSecret: (path, line, kind) =>
    `Dòng ${line} của ${path} sẽ chứa ${kind}, nên không có gì được ghi hay đề xuất. Hãy chỉ nêu nơi cất nó, ví dụ tên biến môi trường.`,
  artifacts: {
    'line-numbers': (path, line) =>
      `Dòng ${line} của ${path} sẽ bắt đầu bằng số dòng do công cụ đọc tệp thêm vào. Hãy gửi văn bản không kèm số dòng, hoặc đặt trong khối mã.`,
    omission: (path, line) =>
      `Dòng ${line} của ${path} thay cho phần văn bản bị lược đi, và phần đó sẽ mất. Hãy gửi toàn bộ văn bản, hoặc chỉ sửa phần cần đổi.`,
  },
  secretInName: (kind) => `Tên này chứa ${kind}. Hãy chọn tên khác.`,
  isSchedule: (path) =>
    `${path} sẽ bị coi là lịch chạy vì có thuộc tính cron hoặc every. Agent thêm lịch chạy bằng schedule add, và chỉ người dùng được sửa.`,
  ownNote: (path) => `${path} là ghi chú riêng của Vault Signoff, chỉ sửa được qua các lệnh của nó.`,
  ownProperty:
    'Thuộc tính bắt đầu bằng “signoff” chỉ đổi được qua các lệnh về công việc, bàn giao và đề xuất.',
  breaksProperties: (path, line, cause) =>
    `Thay đổi này sẽ làm hỏng thuộc tính của ${path} ở dòng ${line} (${cause}). Hãy đặt giá trị trong ngoặc kép, hoặc dùng chế độ property.`,
  unfencesProperties: (path) =>
    `Thay đổi này sẽ biến thuộc tính của ${path} thành văn bản thường. Hãy giữ cả hai dòng “---” và không để gì phía trên dòng đầu.`,
  breaksFile: (problem) => `Thay đổi này sẽ khiến tệp không đọc được. ${problem}`,
};

const ROUTE_RULES = {
  free: 'cho phép ghi tự do',
  append: 'chỉ cho tạo ghi chú, thêm dòng và đánh dấu hộp kiểm',
  create: 'chỉ cho tạo ghi chú mới',
  propose: 'chỉ nhận thay đổi đã được duyệt',
  none: 'cấm ghi. Hãy ghi ở nơi khác, hoặc nhờ người dùng sửa',
};

export const rights: Catalogue['rights'] = {
  route: (name, write) => `Tuyến “${name}” ${ROUTE_RULES[write]}.`,
  unrouted: 'Đường dẫn này không thuộc tuyến nào nên thay đổi cần được duyệt.',
  noMap: 'Kho này chưa có bảng tuyến nên mọi thay đổi đều cần được duyệt.',
  controlFile: 'Agent lấy quy tắc hoặc dữ kiện từ tệp này nên thay đổi cần được duyệt.',
  hidden: 'Không thể truy cập node_modules và thư mục bắt đầu bằng dấu chấm. Hãy ghi vào thư mục có tuyến.',
  excluded: 'Bảng tuyến loại trừ vị trí này. Hãy ghi vào thư mục có tuyến.',
  ownPlace: 'Hồ sơ và nhật ký chỉ đổi được qua lệnh riêng, như job create hoặc log add.',
  never: (agent, place) =>
    `Theo bảng phân công trong AGENTS.md, ${agent} không bao giờ được ghi vào ${place}. Hãy nhờ người dùng hoặc agent phụ trách.`,
  unlisted: (agent) =>
    `Agent “${agent}” không có trong bảng phân công của AGENTS.md nên thay đổi của nó cần được duyệt.`,
  outsideWrites: (agent, places) =>
    `Theo bảng phân công trong AGENTS.md, ${agent} chỉ ghi vào ${places.join(', ')}; thay đổi khác cần được duyệt.`,
  replaceWithoutBase:
    'Thay cả ghi chú mà không kèm mã băm base có thể làm mất những chỗ sửa chưa thấy, nên cần được duyệt.',
  script:
    'Thay đổi này sửa một script nên cần được duyệt, trừ khi có tuyến nêu đích danh script đó hoặc nó nằm trong nơi làm việc của một công việc đã duyệt.',
  addsCode: 'Thay đổi này thêm mã mà plugin Obsidian sẽ chạy, nên luôn cần được duyệt.',
  archiving: 'Việc lưu trữ luôn cần được duyệt.',
};

export const secrets: Catalogue['secrets'] = {
  kinds: {
    'private-key': 'khóa riêng tư',
    'anthropic-key': 'khóa API Anthropic',
    'api-key': 'khóa API của nhà cung cấp mô hình',
    'github-token': 'token GitHub',
    'gitlab-token': 'token GitLab',
    'aws-key': 'khóa AWS',
    'google-key': 'khóa Google',
    'cloud-key': 'khóa Alibaba Cloud hoặc Tencent Cloud',
    'stripe-key': 'khóa Stripe',
    'service-token': 'token truy cập của một dịch vụ',
    'slack-token': 'token Slack',
    'telegram-token': 'token bot Telegram',
    'discord-token': 'token Discord',
    webhook: 'webhook của DingTalk, WeCom hoặc Feishu',
    jwt: 'token JWT',
    'url-password': 'mật khẩu trong URL',
  },
  found: (kind, lines) =>
    `Dòng ${lines.join(', ')}: có vẻ là ${kind}. Nếu là thật, hãy thu hồi rồi xóa khỏi ghi chú.`,
};

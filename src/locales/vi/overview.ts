import type { Catalogue } from '../catalogue';
import { shortWeekday } from './dates';
import { number } from './number';
import { setup } from './setup';

const MODES: Readonly<Record<string, string>> = setup.modes;

export const overview: Catalogue['overview'] = {
  title: 'Tổng quan Signoff',
  command: 'Mở tổng quan',
  tabs: { boards: 'Bảng việc', timeline: 'Dòng thời gian', activity: 'Hoạt động', routes: 'Tuyến' },
  timeline: {
    range: 'Khoảng thời gian',
    ranges: { day: '24 giờ', week: '7 ngày' },
    now: 'Bây giờ',
    runs: (count) => `${number(count)} lần chạy`,
    missed: (count) => `lỡ ${count >= 100 ? 'ít nhất 100' : count} lần`,
    silent: 'Lần chạy không làm gì thì không ghi nhật ký',
    due: (time) => `Đến hạn ${time}`,
    knownFrom: (time) => `Không hiện các lần chạy trước ${time}.`,
  },
  activity: {
    caption: (days) => `Nhật ký ${days} ngày qua`,
    agent: 'Ai',
    days: 'Theo ngày',
    weekday: shortWeekday,
    writes: 'Lần ghi',
    proposals: 'Đề xuất',
    refusals: 'Bị từ chối',
    last: 'Lần cuối',
    empty: 'Tuần này chưa ai ghi nhật ký',
    emptyHint: 'Hãy kết nối agent bằng signoff install, việc chúng làm sẽ được thống kê ở đây.',
  },
  routes: {
    caption: 'Ai được ghi ở đâu',
    route: 'Tuyến',
    rule: 'Agent',
    except: 'Ngoại lệ theo AGENTS.md',
    unlisted: 'Agent không có trong bảng của AGENTS.md luôn phải hỏi trước.',
    notes: 'Ghi chú',
    findings: 'Vấn đề',
    unrouted: 'Không thuộc tuyến nào, agent phải hỏi',
    folder: 'Thư mục',
    missing: 'Không có trong kho',
    add: 'Thêm tuyến',
    addFor: (folder) => `Thêm tuyến cho ${folder}`,
    edit: (name) => `Sửa tuyến ${name}`,
    asJson: 'Sửa dạng JSON',
    name: 'Tên',
    path: 'Thư mục hoặc ghi chú',
    staleAfterDays: 'Lỗi thời sau bao nhiêu ngày (không bắt buộc)',
    remove: 'Xóa tuyến',
    removeHint: 'Các ghi chú vẫn ở nguyên chỗ và thuộc về tuyến bao ngoài, nếu có.',
    nameTaken: (name) => `Đã có tuyến “${name}”.`,
    badName: (name) =>
      `Không thể đặt tên tuyến là “${name}”. Hãy dùng chữ, số, gạch nối và gạch dưới, và tránh các khóa riêng của bảng tuyến.`,
    systemName: (name) =>
      `Tuyến tên “${name}” cho biết nơi Vault Signoff để tệp riêng, nên nó sẽ chiếm thư mục này. Hãy chọn tên khác.`,
    systemHint:
      'Vault Signoff để tệp riêng theo tuyến này. Muốn chuyển đi, hãy đổi tên thư mục, tuyến sẽ đổi theo.',
    holdsHome: (folder) =>
      `Hồ sơ và nhật ký nằm trong ${folder} nên tuyến này phải trỏ đến đó. Muốn chuyển đi, hãy đổi tên thư mục đó, tuyến sẽ đổi theo.`,
    holdsRecords: (name, file, folder) =>
      `Tuyến “${name}” chứa các tệp của Vault Signoff sẽ không còn tìm thấy, như ${file}. Hãy chuyển chúng đến ${folder} trước.`,
    namedInTable: (entry, agent, file) =>
      `Quy tắc “${entry}” cho ${agent} trong ${file} cần tuyến này và sẽ mất hiệu lực. Hãy sửa ô đó trước.`,
    shadowsNever: (entry, agent, file) =>
      `${file} cấm ${agent} ghi vào “${entry}”, và tên đó sẽ bị hiểu thành tuyến này. Hãy chọn tên khác.`,
    changedMeanwhile: (name) => `Tuyến “${name}” đã đổi từ lúc bạn mở nên chưa lưu gì. Hãy mở lại.`,
    matchesNothing: (path, meant) =>
      `Trong kho không có gì khớp với ${path} nên quy tắc này sẽ vô tác dụng. ${meant ? `Có phải là ${meant}?` : 'Hãy sửa đường dẫn, hoặc tạo thư mục hay ghi chú đó trước.'}`,
    globGrantsNothing: (path) =>
      `Mẫu đường dẫn như ${path} chỉ dùng để hạn chế agent nên quy tắc này sẽ vô tác dụng. Hãy chỉ rõ một thư mục hoặc ghi chú.`,
    notARoute: (path) => `${path} sẽ không được hiểu là đường dẫn của tuyến nên không có gì thay đổi.`,
    saved: (name, path, write) =>
      `Đã đặt tuyến “${name}” thành ${path || '/'}, ${(MODES[write] ?? write).toLowerCase()}`,
    removed: (name) => `Đã xóa tuyến “${name}”`,
  },
  fileMenu: {
    whoChanged: 'Ai đã sửa ghi chú này',
    whatMay: 'Agent được làm gì ở đây',
    everyAgent: 'Mọi agent',
    otherAgents: 'Agent khác',
  },
};

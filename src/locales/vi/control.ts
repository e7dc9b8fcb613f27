import type { Catalogue } from '../catalogue';

const SYNC_HINT = 'Nếu dùng Obsidian Sync, hãy bật “Đồng bộ hóa tất cả các loại tệp khác” trên mọi thiết bị.';

export const control: Catalogue['control'] = {
  newerMap: (version) => `Đây là bảng tuyến phiên bản ${version}. Hãy cập nhật Vault Signoff để dùng.`,
  severalMaps: (paths) =>
    `Kho này có nhiều bảng tuyến: ${paths.join(', ')}. Hãy ghi bảng đúng vào thuộc tính route_map của AGENTS.md.`,
  mapMissing: (source, path) =>
    `${source} chỉ đến bảng tuyến ${path}, nhưng không thấy tệp này. ${SYNC_HINT} Nếu không, hãy khôi phục tệp, hoặc sửa hay xóa route_map.`,
  mapOutOfReach: (source, path) =>
    `${source} chỉ đến bảng tuyến ${path}, nhưng Obsidian không thấy được. Hãy để nó trong một thư mục không ẩn của kho.`,
  mapGone: (list) =>
    `Kho này đã được thiết lập nhưng không thấy bảng tuyến. ${SYNC_HINT} Nếu không, hãy khôi phục routes.json, hoặc xóa ${list} để thiết lập lại.`,
  keyTwice: (key) =>
    `“${key}” xuất hiện hai lần với giá trị khác nhau, và chỉ lần cuối có hiệu lực. Hãy xóa bớt một.`,
  prohibitions: {
    exclude: (text) => `Mục loại trừ “${text}”`,
    route: (name) => `Tuyến cấm ghi “${name}”`,
    never: (text) => `Mục cấm “${text}”`,
  },
  matchesNothing: (rule) => `${rule} không khớp thư mục hay ghi chú nào nên không bảo vệ được gì.`,
  placeLost: (rule, file) =>
    `${rule} đã mất nơi mà nó từng bảo vệ. Nơi đó có thể đã đổi tên và đang bỏ ngỏ, nên các agent bị dừng. Hãy sửa hoặc xóa quy tắc trong ${file}, hoặc chọn “Giữ quy tắc” trong thẻ Cần xử lý hay trong signoff review.`,
  editRule: 'Sửa quy tắc',
  keepRule: 'Giữ quy tắc',
  ruleGone: 'Quy tắc đó không còn nữa.',
  rulesFollowed: (from, to) => `Đã chuyển quy tắc của ${from} sang ${to}`,
  homeMoved: (old, found) =>
    `Tuyến “signoff” trỏ đến ${old}, nhưng hồ sơ và nhật ký nằm ở ${found} và vẫn được lưu tại đó. Hãy trỏ tuyến đến đó, hoặc di chuyển thư mục.`,
  writesRefused: (problem) => `Chưa ghi gì, và agent không thể ghi cho đến khi lỗi này được sửa. ${problem}`,
  paused: (reason) =>
    `Các agent đang tạm dừng${reason ? ` (${reason})` : ''}: không được ghi hay bắt đầu việc mới cho đến khi người dùng cho tiếp tục. Vẫn có thể đọc, báo cáo và ghi nhật ký.`,
  pauseIntro:
    'Các agent đang tạm dừng. Hãy cho tiếp tục trong bảng điều khiển hoặc bằng `signoff resume`; xóa ghi chú này không có tác dụng.',
  personOnly:
    'Chỉ người dùng được quyết định việc này. Hãy nhờ họ làm trong Obsidian, hoặc ở terminal không đặt tên agent.',
  noSuchRoute: (name, known) =>
    `Không có tuyến “${name}”. ${known.length > 0 ? `Các tuyến hiện có: ${known.join(', ')}.` : 'Kho này chưa có tuyến nào.'}`,
  routeIsNote: (name, path) => `Tuyến “${name}” là ghi chú ${path} nên không có gì bên dưới.`,
};

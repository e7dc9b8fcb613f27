/*
 * Vietnamese, in NFC, with tone marks placed as Obsidian places them (xóa, hủy). Model-written.
 *
 * Obsidian's words: vault kho, note ghi chú, file tệp, folder thư mục, plugin plugin, property thuộc tính, link liên kết,
 * daily note ghi chú hằng ngày, template mẫu, settings cài đặt, tab thẻ, undo hoàn tác, restore khôi phục.
 *
 * Ours: agent agent, route tuyến, route map bảng tuyến, ownership table bảng phân công, proposal đề xuất, job công việc,
 * handoff bản bàn giao, fact dữ kiện, fold gộp, canonical note ghi chú chuẩn, gate chốt kiểm tra, change set đợt thay đổi,
 * schedule lịch chạy, run lần chạy, record hồ sơ, trail lịch sử xử lý, log nhật ký, claim nhận, lease hạn giữ việc,
 * approve duyệt, review xem xét, archive lưu trữ, finding vấn đề, secret khóa bí mật, set-up thiết lập.
 */

import type { Catalogue } from '../catalogue';
import { audit } from './audit';
import { changes, rights, secrets } from './changes';
import { control } from './control';
import { daily } from './daily';
import { dashboard } from './dashboard';
import { dialogs } from './dialogs';
import { diff } from './diff';
import { facts } from './facts';
import { files } from './files';
import { health } from './health';
import { history } from './history';
import { input } from './input';
import { jobs } from './jobs';
import { log } from './log';
import { memory } from './memory';
import { moves } from './moves';
import { notes } from './notes';
import { overview } from './overview';
import { plugin } from './plugin';
import { proposals, undo } from './proposals';
import { records } from './records';
import { review } from './review';
import { reviewTab } from './review-tab';
import { scheduleView } from './schedule-view';
import { schedules } from './schedules';
import { setup } from './setup';
import { tidy } from './tidy';

export const vi: Catalogue = {
  audit,
  changes,
  proposals,
  rights,
  secrets,
  undo,
  control,
  daily,
  dashboard,
  dialogs,
  diff,
  facts,
  files,
  forms: input,
  health,
  history,
  input,
  jobs,
  log,
  memory,
  moves,
  notes,
  overview,
  plugin,
  records,
  review,
  reviewTab,
  schedules,
  scheduleView,
  setup,
  tidy,
};

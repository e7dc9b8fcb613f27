/*
 * Traditional Chinese as it is written in Taiwan. Model-written.
 *
 * Obsidian's words: vault 儲存庫, note 筆記, file 檔案, folder 資料夾, plugin 外掛, property 屬性, link 連結,
 * daily note 每日筆記, template 範本, settings 設定, command 命令, tab 分頁, device 裝置, undo 復原, restore 還原.
 *
 * Ours: agent 代理, route 路由, route map 路由表, ownership table 分工表, proposal 提案, job 任務, handoff 交接, fact 事實,
 * fold 併入, canonical note 事實總表, gate 關卡, change set 變更集, schedule 排程, run 執行, record 紀錄 (the verb is 記錄),
 * trail 歷程, log 日誌, claim 認領, lease 認領期限, approve 核准, review 審核 (of changes, 檢閱), archive 封存, secret 機密.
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

export const zhTw: Catalogue = {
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

import type { Catalogue } from '../catalogue';
import { time } from './dates';

const CLASSES: Readonly<Record<string, string>> = {
  vault: '儲存庫',
  agent: '代理',
  feed: '訂閱來源',
  runtime: '執行環境',
};
const SHARED = { duty: '職責相同', name: '名稱幾乎相同', prompt: '提示詞幾乎相同' };

export const scheduleView: Catalogue['scheduleView'] = {
  kind: '排程',
  states: {
    new: '新排程',
    ok: '正常',
    unchecked: '未核對',
    quiet: '無事可做',
    running: '執行中',
    late: '延遲',
    missed: '未執行',
    stuck: '卡住',
    failed: '失敗',
    unverified: '未證實',
    paused: '已暫停',
    gone: '已消失',
  },
  stateClass: (name) => CLASSES[name] ?? name,
  failing: (count) => `${count} 個排程異常`,
  empty: '還沒有排程',
  emptyHint:
    '用 signoff schedule import 匯入代理的任務，或用 signoff run exec 包裝任何 cron 任務。Hermes 的任務也可在設定中匯入。',
  time,
  lastRun: (at) => `上次 ${at}`,
  nextRun: (at) => `下次 ${at}`,
  old: (at) => `資料較舊：上次匯入於 ${at}，之後的執行狀況未知。`,
  recentRuns: '最近的執行',
  acknowledge: '知道了',
  expect: (targets) => `要求它變更 ${targets.join('、')}`,
  dailyNote: '日記',
  expectNothing: '它不必變更筆記',
  silentUntil: (at) => `在 ${at} 之前，沒有變更且結果相同的執行不記入日誌。`,
  showRun: '查看執行',
  run: {
    started: '開始',
    due: '應執行',
    finished: '結束',
    output: '輸出',
    changes: '查看它的變更',
    writes: '寫入',
    unlogged: '期間有變動但沒有日誌',
  },
  rules: {
    titles: {
      'duplicate-owner': '重複的排程',
      'blind-schedule': '讀不到規則的排程',
      'unbounded-schedule': '寫入範圍不限的排程',
    },
    duplicate: (shared, other, otherOwner, owner) =>
      `${owner} 執行此任務，${otherOwner} 執行「${other}」，兩者${SHARED[shared]}。請暫停其一，或讓它們各有職責。`,
    blind: (instructions, jobId) =>
      `它在儲存庫中工作，卻從不載入 ${instructions}。請在 Hermes 中把任務 ${jobId} 的 workdir 設為儲存庫資料夾。`,
    unbounded: (touched, count) =>
      `它的「writes」屬性是空的，因此可以寫入任何位置。${count > 0 ? `它的執行變更過 ${touched.join('、')}${count > touched.length ? ' 等' : ''}。` : ''}`,
    bound: '限定為這些位置',
  },
};

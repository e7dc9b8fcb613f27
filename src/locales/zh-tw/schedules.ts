import type { Catalogue } from '../catalogue';
import { durations } from '../durations';
import { day } from './dates';

const UNITS = { day: '天', hour: '小時', minute: '分鐘', second: '秒' };

const listed = (items: readonly (string | number)[]) => items.join('、');
const some = (names: string[]) =>
  names.length > 4 ? `${listed(names.slice(0, 3))} 等 ${names.length} 項` : listed(names);
const { exactly, about } = durations((count, unit) => `${count} ${UNITS[unit]}`);

export const schedules: Catalogue['schedules'] = {
  timing: {
    none: '未設定時間',
    every: (length) => `每 ${exactly(length)}`.replace(/^每 1 /, '每'),
    once: (time) => `僅一次，${time.replace(/^\S+/, day)}`,
    daily: (times) => `每天 ${listed(times)}`,
    weekly: (days, times) =>
      `${days.join() === '1,2,3,4,5' ? '週一至週五' : `每週${listed(days.map((each) => '日一二三四五六'.charAt(each)))}`} ${listed(times)}`,
    monthly: (days, times) => `每月 ${listed(days)} 日 ${listed(times)}`,
    cron: (expression) => `依 cron ${expression}`,
    inZone: (words, zone) => (zone ? `${words}（${zone}）` : words),
  },
  reasons: {
    new: '它還沒有執行過。',
    traceless: '它的排程器不保留執行紀錄。請讓任務用 signoff run 回報。',
    noSign: '時間已過，沒有執行的跡象，而它仍處於啟用狀態。',
    notWatched: '它還沒有執行過。下一次快照看到它的筆記後，錯過的執行才會顯示。',
    ok: (writes) => (writes > 0 ? `已執行，寫入了 ${writes} 篇筆記。` : '已執行。'),
    changed: (files) => `已執行，變更了 ${files} 個檔案。`,
    nothingExpected: '回報成功，沒有任何變更。尚未設定它應變更什麼。',
    unseen: '回報成功，但不清楚它變更了什麼。',
    brokeHabit: (runs) => `回報成功，卻沒有任何變更，而先前的 ${runs} 次執行都有。`,
    datedAhead: (missed) => `${missed}有一次執行的時間在未來，時鐘可能不準。`,
    quiet: '已執行，沒有要做或要說的事。',
    running: '正在執行。',
    due: '已到時間，但還沒有開始。',
    ranLate: (delay) => `晚了 ${about(delay)}才執行。`,
    missed: (count, isDead) =>
      `${count === 1 ? '到時間卻沒有執行' : `已錯過${count >= 100 ? '至少 100' : ` ${count}`} 次`}${isDead ? '，且排程器已停止' : ''}。`,
    stuck: (timeout) => `已開始，但沒有在 ${exactly(timeout)}內結束。`,
    failed: (error) => (error ? `失敗：${error}` : '失敗。'),
    untouched: (targets) => `回報成功，卻沒有變更 ${some(targets)}。`,
    'empty-reply': '回報成功，但模型的回覆是空的。',
    'delivery-failed': '已執行，但訊息沒有送達。',
    held: '因代理已暫停，它沒有開始。',
    paused: '它已暫停。',
    finished: '它的所有執行都已結束。',
    gone: '它已不在排程器中。',
    manyGone: (names) => `有 ${names.length} 個任務從中消失：${some(names)}。`,
    schedulerDown: (names) => `排程器似乎已停止，錯過了 ${some(names)}。`,
    registry: (cause) => `它的部分任務無法讀取。${cause}`,
  },
  faults: {
    noNextRun: '排程器算不出它的下次執行時間。',
    notStarted: (cause) => `排程器未能啟動它。${cause}`,
    promptLost: '排程器用名稱取代了它的提示詞。筆記中保留著原來的提示詞。',
    lost: '它結束了，但沒有結果。',
  },
  check: {
    scheduler: '請先檢查排程器。',
    job: '請先檢查任務本身。',
    'route-map': '請先檢查路由表。',
    client: '請先檢查代理的設定。',
  },
  unreadTiming: (timing) => `無法理解它的時間設定「${timing}」，錯過的執行將不會顯示。`,
  sourceIntro: '某個排程器的任務上次匯入的時間。',
  noHome: (folder) => `沒有可供匯入排程的資料夾 ${folder}。`,
  noRegistry: '找不到它的任務清單。',
  noJobList: '這不是任務清單。',
  atLine: (line, cause) => `第 ${line} 行：${cause}`,
  brokenNote: (path) => `它的筆記 ${path} 無法作為排程讀取。請修復其屬性。`,
  importFailed: (cause) => `Hermes 的任務沒有全部匯入。${cause}`,
  notFound: (name) => `沒有排程「${name}」。`,
  several: (name, ids) => `有多個排程叫「${name}」。請使用這些 id 之一：${listed(ids)}。`,
  badProperties: (line, cause) =>
    `第 ${line} 行：屬性不是有效的 YAML（${cause}）。以 * 開頭的 cron 運算式須加引號。`,
  strayTiming: '它的時間設定不在屬性中。屬性須位於筆記開頭的兩行 --- 之間，每項寫成名稱、半形冒號加空格。',
  otherTiming: (key) => `它的「${key}」不會被讀取。請把時間寫成「cron: 0 3 * * *」或「every: 2h」。`,
  saidTwice: (one, other) => `它的屬性「${one}」與「${other}」不一致。請只保留一個。`,
  brokenRun: (path) => `${path} 中有一次執行無法讀取，因為該行的開頭被變更了。`,
  notOwner: (name, owner, agent, path) =>
    `${name} 由 ${owner} 執行，${agent} 不能回報它的執行。如已變更，請使用者在 ${path} 中設定「owner」。`,
  exists: (name, path) => `已有排程「${name}」。只有使用者能在 ${path} 中修改它。`,
  oneTiming: 'cron、every 和 at 只能指定一個。',
  notProven: (id, status) => `${id} 的狀態是 ${status}。只有已完成的任務才能變成排程。`,
  pauseThere: (name, scheduler) => `${name} 是匯入的。請在 ${scheduler} 中暫停或繼續，然後重新匯入。`,
  noSuchRun: (id, name) => `${name} 最近沒有執行「${id}」。`,
  outsideSurface: (name, path, writes) =>
    `${path} 不在 ${name} 的寫入範圍內：${listed(writes)}。只有使用者能擴大範圍。`,
};

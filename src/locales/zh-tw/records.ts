import type { Catalogue } from '../catalogue';
import { number } from '../number';
import { review } from './review';

const ACTORS: Readonly<Record<string, string>> = {
  coordinator: '協調者',
  planner: '規劃者',
  executor: '執行者',
  reviewer: '審核者',
  person: '使用者',
  holder: '認領它的代理',
};
const KINDS: Readonly<Record<string, string>> = review.kinds;

export const records: Catalogue['records'] = {
  notFound: (id, kind = '') => `沒有 id 為「${id}」的${KINDS[kind] ?? '任務、交接或提案'}。`,
  idTaken: (id) => `id「${id}」已屬於另一筆內容不同的紀錄。請換一個 jobId，或者不填。`,
  alreadyDone: (id, status, by) => `${id} 已是「${review.status(status)}」：${by} 先一步處理了。`,
  wrongState: (id, status, action, needed) =>
    `${id} 的狀態是「${review.status(status)}」，不能執行 ${action}。狀態須為${needed.map((each) => `「${review.status(each)}」`).join('或')}。`,
  notAllowed: (agent, action, id, actors, holder) =>
    `${agent} 不能對 ${id} 執行 ${action}：這需要${actors.map((actor) => ACTORS[actor]).join('或')}。` +
    (actors.includes('holder') && holder ? `它由 ${holder} 認領。` : '') +
    (actors.some((actor) => actor !== 'holder') ? '角色來自 AGENTS.md 的分工表。' : ''),
  noSuchDecision: (id, status, decision) =>
    `${id} 的狀態是「${review.status(status)}」，不能執行 ${decision}。`,
  forked: (id) => `${id} 在兩台裝置上同時被修改。使用者在 Obsidian 中選定一方之前，它不授予任何權限。`,
  inDoubt: (id) => `${id} 的狀態被手動改過。使用者在 Obsidian 中確認或還原之前，它不能繼續。`,
  changedSinceShown: (id) => `你查看期間 ${id} 有變動，因此未做決定。請再看一遍。`,
  noRelay: (agent) => `路由表的 policy.relay 中沒有 ${agent}，它不能轉達決定。請把連結傳給使用者。`,
  notRelayed: (id, why) => `${id} 須由使用者在 Obsidian 或終端機中決定。${why}請把連結傳給使用者。`,
  relayLimits: {
    kind: (agent, kind) => `policy.relay 沒有為 ${agent} 列出「${kind}」。`,
    doubt: '它被手動改過，或在兩台裝置上同時被修改。',
    risk: '高風險任務不能在聊天中決定。',
    controlFile: '它會修改代理讀取規則的檔案。',
  },
  otherHash: (id) => `這不是 ${id} 目前的雜湊值，因此未做決定。請再給使用者看一遍。`,
  deferToFuture: '請選擇今天之後的日期。',
  factsNotFolded: (id) => `${id} 還有事實沒有併入事實總表，因此仍會顯示。`,
  newer: '此紀錄由更新版本的 Vault Signoff 寫入。請更新後再處理。',
  noTrail: '歷程的第一行遺失或損毀。請從備份或版本歷史中還原此筆記。',
  strayEvent: (action, by) => `${by} 的歷程行「${action}」與之前的各行接不上，因此無效。`,
  partMissing: (name) => `「Payload」下 ${name} 的 JSON 不見了。`,
  partBroken: (name, line, cause) => `${name} 的 JSON 在第 ${line} 行有誤。${cause}`,
  badPayload: (cause) => `它的內容無效。${cause}`,
  tooLarge: (limit) => `它超過了 ${number(limit)} 個字元。請把較長的輸出放進筆記，再註明筆記名稱。`,
  tooLargeToKeep: (kind) => `連同新舊文字，此${KINDS[kind] ?? '紀錄'}會大到無法同步。請分成幾步。`,
  emptyFile: '它是空的。',
  notText: '它不是 UTF-8 文字。請另存為 UTF-8。',
  notInRecordRoute: (path) => `${path} 不是任務或交接資料夾中的檔案。`,
};

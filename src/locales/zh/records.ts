import type { Catalogue } from '../catalogue';
import { number } from '../number';
import { review } from './review';

const ACTORS: Readonly<Record<string, string>> = {
  coordinator: '协调者',
  planner: '规划者',
  executor: '执行者',
  reviewer: '审核者',
  person: '用户',
  holder: '领取它的智能体',
};
const KINDS: Readonly<Record<string, string>> = review.kinds;

export const records: Catalogue['records'] = {
  notFound: (id, kind = '') => `没有 id 为“${id}”的${KINDS[kind] ?? '任务、交接或提议'}。`,
  idTaken: (id) => `id“${id}”已属于另一条内容不同的记录。请换一个 jobId，或者不填。`,
  alreadyDone: (id, status, by) => `${id} 已是“${review.status(status)}”：${by} 先一步处理了。`,
  wrongState: (id, status, action, needed) =>
    `${id} 的状态是“${review.status(status)}”，不能执行 ${action}。状态须为${needed.map((each) => `“${review.status(each)}”`).join('或')}。`,
  notAllowed: (agent, action, id, actors, holder) =>
    `${agent} 不能对 ${id} 执行 ${action}：这需要${actors.map((actor) => ACTORS[actor]).join('或')}。` +
    (actors.includes('holder') && holder ? `它由 ${holder} 领取。` : '') +
    (actors.some((actor) => actor !== 'holder') ? '角色来自 AGENTS.md 的分工表。' : ''),
  noSuchDecision: (id, status, decision) =>
    `${id} 的状态是“${review.status(status)}”，不能执行 ${decision}。`,
  forked: (id) => `${id} 在两台设备上同时被修改。用户在 Obsidian 中选定一方之前，它不授予任何权限。`,
  inDoubt: (id) => `${id} 的状态被手动改过。用户在 Obsidian 中确认或还原之前，它不能继续。`,
  changedSinceShown: (id) => `你查看期间 ${id} 有变化，因此未做决定。请再看一遍。`,
  noRelay: (agent) => `路由表的 policy.relay 中没有 ${agent}，它不能转达决定。请把链接发给用户。`,
  notRelayed: (id, why) => `${id} 须由用户在 Obsidian 或终端中决定。${why}请把链接发给用户。`,
  relayLimits: {
    kind: (agent, kind) => `policy.relay 没有为 ${agent} 列出“${kind}”。`,
    doubt: '它被手动改过，或在两台设备上同时被修改。',
    risk: '高风险任务不能在聊天中决定。',
    controlFile: '它会修改智能体读取规则的文件。',
  },
  otherHash: (id) => `这不是 ${id} 当前的哈希，因此未做决定。请再给用户看一遍。`,
  deferToFuture: '请选择今天之后的日期。',
  factsNotFolded: (id) => `${id} 还有事实没有并入事实总表，因此仍会显示。`,
  newer: '此记录由更新版本的 Vault Signoff 写入。请更新后再处理。',
  noTrail: '轨迹的第一行缺失或损坏。请从备份或版本历史中恢复此笔记。',
  strayEvent: (action, by) => `${by} 的轨迹行“${action}”与之前的各行接不上，因此无效。`,
  partMissing: (name) => `“Payload”下 ${name} 的 JSON 不见了。`,
  partBroken: (name, line, cause) => `${name} 的 JSON 在第 ${line} 行有误。${cause}`,
  badPayload: (cause) => `它的内容无效。${cause}`,
  tooLarge: (limit) => `它超过了 ${number(limit)} 个字符。请把长输出放进笔记，再写上笔记名。`,
  tooLargeToKeep: (kind) => `连同新旧文本，此${KINDS[kind] ?? '记录'}会大到无法同步。请分成几步。`,
  emptyFile: '它是空的。',
  notText: '它不是 UTF-8 文本。请另存为 UTF-8。',
  notInRecordRoute: (path) => `${path} 不是任务或交接文件夹中的文件。`,
};

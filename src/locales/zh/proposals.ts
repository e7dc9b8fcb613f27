import type { Catalogue } from '../catalogue';

export const proposals: Catalogue['proposals'] = {
  proposed: (path, why) => `尚未写入：批准此提议之前，${path} 保持不变。${why}`,
  alreadyProposed: (path, id) => `尚未写入：${path} 保持不变。同样的修改已作为 ${id} 在等待。`,
  rejectedBefore: (id, comment) =>
    `用户已在 ${id} 中拒绝过同样的修改，此后笔记没有变化。${comment ? `意见：${comment}` : ''}`,
  tooMany: (agent, limit) => `${agent} 已有 ${limit} 个提议在等待，达到了上限。请用户先审核。`,
  changedThere: (path) => `提议之后，${path} 的同一处已有改动。`,
  noteGone: (path) => `提议之后，${path} 已被移动或删除。`,
  noteAppeared: (path) => `提议之后，${path} 已被创建，且内容不同。`,
  leadsElsewhere: (path, real) => `${path} 现在指向 ${real}，因此未写入。`,
  nothingWritten: (why) => `未写入。${why}`,
  moves: (to) => `它将移到 ${to}，指向它的链接仍然有效。`,
  merged: '笔记的其他位置后来有改动，这些改动会保留。',
  alreadyThere: '笔记中已有此修改。批准只会结束这个提议。',
  runsCode: '这会加入 Obsidian 插件将运行的代码。批准前请先读一遍。',
  controlFile: '智能体从此文件读取规则或事实。',
  counts: (added, removed) => `新增 ${added} 行，删除 ${removed} 行`,
  line: (line) => `第 ${line} 行`,
  kinds: { added: '新增', removed: '删除' },
  edit: '编辑',
  editHunk: (line) => `第 ${line} 行的新文本`,
  approveEdited: '按我的修改批准',
  review: '审核',
  batch: {
    title: (count) => `审核 ${count} 个提议`,
    item: (count, origin) => `来自 ${origin} 的 ${count} 个提议`,
    all: (count) => `审核全部 ${count} 个提议`,
    approve: (count) => `批准 ${count} 个`,
    reject: (count) => `拒绝 ${count} 个`,
    done: (count, status) => `${status}：${count} 个提议`,
  },
};

export const undo: Catalogue['undo'] = {
  chooseOne: '请指定一项要撤销的内容：id、任务或某次运行。',
  nothing: (name, days) => `最近 ${days} 天内没有“${name}”的写入。`,
  alreadyUndone: (name) => `${name} 已经撤销过了。`,
  notYours: (id, agent) =>
    `智能体只能撤销自己的直接写入，而 ${id} 出自${agent === 'person' ? '用户' : ` ${agent}`}。请用户来撤销。`,
  notAllowed: (path, rule) => `${path} 已不允许这次撤销。${rule}请用户来撤销。`,
  noData: (id) => `${id} 的撤销数据缺失或损坏，可能还没有同步到这台设备。`,
  editedSince: (path) => `${path} 的同一处后来被编辑过，因此未撤销。`,
  noteGone: (path) => `${path} 后来被移动或删除，因此未撤销。`,
  effects: {
    restores: '恢复原样。',
    merges: '去掉这次修改，保留之后的编辑。',
    removes: '将被移除，因为它是这次写入创建的。撤销本次撤销即可找回。',
    moves: (to) => `移回 ${to}。`,
    unfolds: '它的交接将重新等待并入。',
    none: '已不含这次修改。',
  },
  button: '撤销',
  whole: (origin) => `撤销 ${origin} 的全部写入`,
  title: (count) => (count > 1 ? `撤销 ${count} 次写入？` : '撤销这次写入？'),
  undone: '已撤销',
  done: (count) => `已撤销 ${count} 次写入。`,
};

import type { Catalogue } from '../catalogue';

const named = ({ name, count }: { name: string; count: number }, noun = '篇笔记') =>
  count === 1 ? ` ${name}` : ` ${count} ${noun}`;
const FILES = '个文件';
const KINDS = { created: '新建', edited: '编辑', moved: '移动', deleted: '删除' };

export const history: Catalogue['history'] = {
  newerFormat: '.signoff 中的历史由更新的版本写入。请更新 Vault Signoff。',
  damaged: '这部分历史缺失或已损坏，一些早先的版本已丢失。',
  noSuchSet: (id) => `没有改动集“${id}”。它可能已过期，或只存在于另一台设备上。`,
  notInSet: (path, id) => `改动集 ${id} 没有改动 ${path}。`,
  noVersions: (path) => `历史中没有 ${path} 的任何版本。`,
  noSuchVersion: (path, hash) => `“${hash}”不能确定 ${path} 的某一个版本。请查看 signoff history。`,
  notKept: (path) => `这台设备没有 ${path} 该版本的副本。`,
  wouldLose: (path) => `${path} 太大，无法保存副本，因此没有替换它。`,
  noHunks: (path) => `${path} 只能整个撤销。`,
  hunksOfOne: '请指定一个文件，再选择要撤销的片段。',
  grew: '你查看之后又有新的改动，因此没有做出决定。请再看一次。',
  collides: (paths) =>
    `${paths[0]} ${paths.length > 1 ? `等 ${paths.length} 个文件` : ''}的同一处后来又被改动，因此未撤销。请选择保留后来的还是先前的内容。`,
  notSurelyYours: (id) => `智能体只能撤销确定是自己做的改动，而改动集 ${id} 不是。请用户来撤销。`,

  counts: (counts) =>
    Object.entries(KINDS)
      .flatMap(([kind, word]) => (counts[kind] ? `${word} ${counts[kind]} 个文件` : []))
      .join('，'),
  kept: (count) => `保留了对 ${count} 个文件的改动`,
  repaired: (count) => `修复了 ${count} 个链接`,
  nothingToRepair: '这些链接都已不需要修复。',
  restored: (name) => `恢复了 ${name} 的一个版本`,
  undid: (by, count) =>
    `撤销了${by === undefined ? '外部' : by === 'person' ? '你' : ` ${by} `}对 ${count} 个文件的改动`,

  concerns: {
    rule: {
      control: (about) => `改动了${named(about, FILES)}，智能体从中读取规则`,
      none: (about) => `改动了${named(about, FILES)}，智能体不能写入此处`,
      propose: (about) => `未经你批准改动了${named(about, FILES)}`,
      create: (about) => `改动了${named(about, FILES)}，此处的文件应保持原样`,
      append: (about) => `改动了${named(about, FILES)}，智能体在此处只能追加`,
      paused: (about) => `在智能体暂停期间改动了${named(about, FILES)}`,
      stray: (about) => `改动了${named(about, FILES)}，超出其定时任务允许的范围`,
    },
    deleted: (about) => `删除了${named(about, FILES)}`,
    shrunk: (about) => `删去了大部分内容：${named(about).trim()}`,
    lostLines: (name, lost, lines) => `${name} 的 ${lines} 行中少了 ${lost} 行`,
    damaged: (about) => `损坏了${named(about)}`,
    secret: (about) => `把密钥写进了${named(about, FILES)}`,
    code: (about) => `把插件会运行的代码加进了${named(about, FILES)}`,
    links: (count) => `使 ${count} 个链接失效`,
  },

  outside: 'Obsidian 之外',
  files: (count) => `${count} 个文件`,
  keep: '保留',
  undoAll: '全部撤销',
  undoTitle: (count) => `撤销对 ${count} 个文件的改动？`,
  undone: (count) => `已撤销对 ${count} 个文件的改动。`,
  skipped: (count) => `有 ${count} 个文件未能还原。`,
  nothingHere: '（无内容）',
  staysAsItIs: '这样选择，文件保持不变。',
  thenChanges: '这样选择，文件将改成：',
  keepLater: '保留后来的编辑',
  keepEarlier: '回到先前的内容',
  moreFiles: (count) => `另有 ${count} 个文件`,
};

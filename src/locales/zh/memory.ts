import type { Catalogue } from '../catalogue';

const store = (name: string) => (name === 'hot_memory' ? '热记忆' : name);

export const memory: Catalogue['memory'] = {
  known: (path) => `${path} 中已有，未重复记录。`,
  newNote: '新笔记：',
  unlinked: '未能从今天的日记链接到它，请从别的笔记链接。',
  noRoom: (limit) => `热记忆的 ${limit} 个字符放不下这条经验，因此改记到那篇笔记。可以转存旧条目来腾出空间。`,
  full: (name, percent, oldest) =>
    `${store(name)}已用 ${percent}%。请把条目转存到长期笔记。${oldest.length > 0 ? `最久未变的：${oldest.join('、')}。` : ''}`,
  entry: (text, id) => `“${text}”（${id}）`,
  noEntries: (name, ids) => `${store(name)}中没有条目 ${ids.join('、')}。条目被编辑后 id 会变，请重新列出。`,
  notLiving: (path) => `条目须转存到热记忆以外的笔记，${path} 不符合。`,
  swallowed: (path) => `${path} 的结尾是未闭合的代码块，会遮住这些条目。请先闭合。`,
  lastCopy: (path) => `${path} 存有某个已转存条目的唯一一份，因此未撤销。`,
  onlyCopied: 'Hermes 可能已删除它自己的那一份。',
  promoting: (count, from) => `从 ${from} 转存 ${count} 个条目`,
  promoted: (count, path) => `已把 ${count} 个条目移到 ${path}。`,
  leaves: (from) => `此笔记原样收下某个条目后，该条目才会从 ${from} 移除。`,
  title: '记忆',
  store,
  usage: (used, limit) => `${used} / ${limit} 个字符`,
  promote: '转存条目',
  confirmPromote: (count) => `转存 ${count} 个条目`,
  to: '转存到的笔记或路由',
  remember: '记住',
  text: '要记住什么',
  kind: '类别',
  kinds: {
    inbox: '未分类，放入收件箱',
    event: '事件，记入今天的日记',
    error: '错误及解决办法',
    lesson: '经验，给所有智能体',
    fact: '事实',
    procedure: '流程，存为技能',
  },
  goesTo: (path) => `将写入 ${path}`,
  entryTitle: '标题（可不填）',
};

import type { Catalogue } from '../catalogue';

const DONE = { created: '被创建', changed: '被修改', moved: '被移动', deleted: '被删除' };
const RULES = {
  append: '智能体只能向它追加内容。',
  create: '它一旦存在，智能体就不能再修改。',
  propose: '智能体在此处只能提议修改。',
  paused: '当时智能体已暂停。',
  none: '智能体不能写入此处。',
  control: '智能体从它读取规则，只能提议修改。',
};

export const audit: Catalogue['audit'] = {
  protectedChange: (kind, guard) =>
    `${kind === 'changed' && guard === 'append' ? '原有内容被改动' : `文件${DONE[kind]}`}，日志和 Obsidian 中的编辑都无法解释这一变化。${RULES[guard]}`,
  unloggedWrite: (kind, schedule, isStray) =>
    `在 ${schedule} 运行期间${DONE[kind]}，没有日志记录${isStray ? '，且不在其写入范围内' : ''}。`,
  changedAgain: (path) => `${path} 之后又有变化，请再看一次。`,
  strayFile: (canMove) =>
    `不属于任何路由的脚本或导出文件，也没有笔记链接到它。${canMove ? '' : '可添加“scratch”路由来存放这类文件。'}`,
  moveToScratch: '移到临时区',
  move: '移动',
  moveHint: (from, to) => `${from} 将移到 ${to}。按原路径调用它的程序将找不到它。可在“日志”页撤销。`,
  moved: (name) => `已将 ${name} 移到临时区`,
  notStray: (path) => `${path} 不是散落文件，或路由表中没有“scratch”文件夹。`,
};

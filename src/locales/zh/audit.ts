import type { Catalogue } from '../catalogue';

const DONE = { created: '被创建', changed: '被修改', deleted: '被删除' };
const RULES = {
  append: '智能体只能向它追加内容。',
  create: '它一旦存在，智能体就不能再修改。',
  none: '智能体不能写入此处。',
  control: '智能体从它读取规则，只能提议修改。',
};

export const audit: Catalogue['audit'] = {
  intro: '一台设备为审计保存的数据：只有路径和哈希，没有正文。只有该设备会写入这里。',
  protectedChange: (kind, guard) =>
    `${kind === 'changed' && guard === 'append' ? '原有内容被改动' : `文件${DONE[kind]}`}，日志和 Obsidian 中的编辑都无法解释这一变化。${RULES[guard]}`,
  unloggedWrite: (kind, schedule, isStray) =>
    `在 ${schedule} 运行期间${DONE[kind]}，没有日志记录${isStray ? '，且不在其写入范围内' : ''}。`,
  strayWrite: (kind, schedule) =>
    `在 ${schedule} 运行期间${DONE[kind]}，且不在其写入范围内。它自己写的日志不能作为许可。`,
  changedAgain: (path) => `${path} 之后又有变化，请再看一次。`,
  accepted: (count) => (count === 1 ? '是我改的' : `这 ${count} 处改动都是我做的`),
  acceptAll: (count) => `接受全部 ${count} 处改动`,
  acceptAllHint: '仅在改动是你做的或你已看过时使用。之后不会再提示。',
  elsewhere: '在别处修改',
  elsewhereHint: '根据文件时间判断。可能是智能体、其他编辑器或另一台设备。',
  more: (count) => `另有 ${count} 个`,
  strayFile: (canMove) =>
    `不属于任何路由的脚本或导出文件，也没有笔记链接到它。${canMove ? '' : '可添加“scratch”路由来存放这类文件。'}`,
  moveToScratch: '移到临时区',
  move: '移动',
  moveHint: (from, to) => `${from} 将移到 ${to}。按原路径调用它的程序将找不到它。可在“日志”页撤销。`,
  moved: (name) => `已将 ${name} 移到临时区`,
  notStray: (path) => `${path} 不是散落文件，或路由表中没有“scratch”文件夹。`,
};

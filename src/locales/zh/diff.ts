import type { Catalogue } from '../catalogue';
import { number } from '../number';

export const diff: Catalogue['diff'] = {
  kinds: { added: '新增', removed: '删除', changed: '修改' },
  hunk: (line) => `第 ${line} 行的修改`,
  collapsed: {
    same: (count) => `${number(count)} 行未改动`,
    removed: (count) => `另有 ${number(count)} 行被删除`,
  },
  showMore: (hunks) => (hunks === 0 ? '显示更多' : `显示更多（还有 ${number(hunks)} 处修改）`),
  moreText: (count) => `还有 ${number(count)} 个字符`,
  invisible: (count) => `${number(count)} 个不可见字符`,
  remarks: {
    toCrlf: '换行符改成了 Windows 使用的 CRLF。',
    toLf: '换行符改成了 macOS 和 Linux 使用的 LF。',
    lineEnds: '部分换行符在 LF 和 CRLF 之间有改动。',
    bomAdded: '文件开头新增了字节顺序标记（BOM）。',
    bomRemoved: '文件开头的字节顺序标记（BOM）被删除了。',
    finalNewlineAdded: '文件末尾新增了一个换行。',
    finalNewlineRemoved: '文件末尾的换行被删除了。',
    whiteSpace: '这里只改动了空白。',
    accents: '文字相同，只是改用另一种 Unicode 形式存储。',
  },
  image: {
    before: '修改前',
    after: '修改后',
    alt: (side, path) => `${side}：${path}`,
    unreadable: '无法显示这张图片。',
  },
};

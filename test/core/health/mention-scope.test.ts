import { describe, expect, it } from 'vitest';
import { subjectsOf } from './findings';

const goneIn = (text) => subjectsOf('stale-instruction', { 'AGENTS.md': text, 'Notes/a.md': '' });

describe('a path in the instructions', () => {
  it.each([
    '使用 [[双链]] 连接笔记',
    'Dùng [[liên kết]] và [[Tên ghi chú]].',
    '每个项目都有 `README.md` 和 `tasks.md`',
    'Each project folder has a `overview.md`',
    'Each project has:\n\n- `overview.md`\n- `tasks.md`',
    'Mỗi dự án có một tệp `ghi-chu.md`',
    'Tên tệp dạng `Daily/năm-tháng-ngày.md`',
    '日记是 `Notes/年-月-日.md`',
    'The site repo keeps posts in `content/posts/`',
    'In the site repo, posts are in `content/posts/`',
    'Never write to `Private/`',
    'Do not read, edit or move `Private/`, `Tax/` or [[Diary]].',
    '不要修改 `私人/`。',
    'Không được ghi vào `Riêng tư/`.',
  ])('need not exist in %j', async (text) => expect(await goneIn(text)).toEqual([]));

  it.each([
    'Every agent has to read `Gone.md`.',
    'Each session, read `Gone.md`.',
    '每次先读 `Gone.md`。',
    'Mỗi phiên đọc `Gone.md`.',
    'Never edit a note without reading `Gone.md`.',
    'Never touch `Private/`; read `Gone.md`.',
    "Don't forget to read `Gone.md`.",
    'Before you touch the site repo, read `Gone.md`.',
    'This repo keeps its rules in `Gone.md`.',
    '| Agent | Never |\n|-|-|\n| codex | `Gone.md` |',
  ])('is still reported in %j', async (text) => expect(await goneIn(text)).toEqual(['Gone.md']));
});

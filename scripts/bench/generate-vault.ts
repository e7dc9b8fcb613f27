import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { titleOf } from '../../src/core/base/paths';
import { Dice } from './dice';

const SEED = 20_240_229;
const NOTES_PER_FOLDER = 40;
const TOP_FOLDERS = ['Notes', 'Notes', 'Notes', 'Projects', 'Sources', 'People', 'Archive', '卡片'];
const ENGLISH = `agent answer budget change design draft evidence garden habit idea journey language meeting
  method network outline pattern question reading review system theory travel value writing`.split(/\s+/);
const CHINESE = '笔记 知识 方法 项目 阅读 思考 系统 问题 设计 习惯 写作 回顾 计划 工具 学习 时间'.split(' ');

/** Writes the same vault for the same count. A third of its notes are in Chinese, and a tenth of its links are dead. */
export function generateVault(root: string, count: number): void {
  const dice = new Dice(SEED);
  const folders = Array.from(
    { length: Math.ceil(count / NOTES_PER_FOLDER) },
    (_, at) => `${dice.pick(TOP_FOLDERS)}/${dice.pick(ENGLISH)} ${at}`,
  );
  const paths = new Set<string>();
  while (paths.size < count) paths.add(`${dice.pick(folders)}/${phrase(dice, dice.percent(33), 3, 5)}.md`);

  const targets = [...paths];
  mkdirSync(join(root, '.obsidian'), { recursive: true });
  for (const path of paths) {
    const writer = new NoteWriter(dice, targets, /[^ -~]/.test(titleOf(path)));
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), writer.note(titleOf(path)));
  }
}

export function phrase(dice: Dice, isChinese: boolean, least: number, most: number): string {
  return dice.several(least, most, () => dice.pick(isChinese ? CHINESE : ENGLISH)).join(isChinese ? '' : ' ');
}

class NoteWriter {
  constructor(
    private readonly dice: Dice,
    private readonly targets: readonly string[],
    private readonly isChinese: boolean,
  ) {}

  note(title: string): string {
    const blocks = this.dice.several(2, 9, () => this.block());
    return `${this.dice.percent(85) ? this.properties(title) : ''}# ${title}\n\n${blocks.join('\n\n')}\n`;
  }

  private properties(title: string): string {
    const { dice } = this;
    const lines = [
      `title: ${title}`,
      `created: ${this.day()}`,
      `updated: ${this.day()}`,
      'tags:',
      ...dice.several(1, 3, () => `  - ${this.words(1, 1)}`),
      dice.percent(20) && `aliases: [${this.words(3, 4)}]`,
      dice.percent(20) && `status: ${dice.pick(['active', 'done', 'done', 'draft'])}`,
      dice.percent(20) && `up: "[[${titleOf(dice.pick(this.targets))}]]"`,
      dice.percent(30) && `source: https://example.com/${dice.below(100_000)}`,
      dice.percent(1) && `book:\n  pages: ${dice.below(900)}\n  read: true`,
      // A list of maps takes the slow way, through the yaml package.
      dice.below(500) === 0 && `authors:\n  - name: ${this.words(2, 2)}\n    role: editor`,
    ];
    return `---\n${lines.filter(Boolean).join('\n')}\n---\n\n`;
  }

  private block(): string {
    const { dice } = this;
    const kind = dice.below(100);
    if (kind < 55) return dice.several(2, 5, () => this.sentence()).join(' ');
    if (kind < 75) return dice.several(2, 6, () => `- ${this.sentence()}`).join('\n');
    if (kind < 90) return `## ${this.words(2, 4)}`;
    if (kind < 95) return `> ${this.sentence()}`;
    return '```js\nconst grid = [[1, 2], [3, 4]];\n```';
  }

  private sentence(): string {
    const link = this.dice.percent(25) ? ` ${this.link()} ` : ' ';
    return `${this.words(4, 10)}${link}${this.words(1, 4)}${this.isChinese ? '。' : '.'}`;
  }

  private link(): string {
    const path = this.dice.pick(this.targets);
    const kind = this.dice.below(100);
    if (kind < 60) return `[[${titleOf(path)}]]`;
    if (kind < 72) return `[[${titleOf(path)}#Notes|${this.words(1, 2)}]]`;
    if (kind < 78) return `[${this.words(1, 2)}](${encodeURI(path)})`;
    if (kind < 90) return `[${this.words(1, 2)}](https://example.com/${this.dice.below(100_000)})`;
    return `[[${this.words(2, 2)}]]`;
  }

  private words(least: number, most: number): string {
    return phrase(this.dice, this.isChinese, least, most);
  }

  private day(): string {
    return new Date(Date.UTC(2021, 0, 1 + this.dice.below(1500))).toISOString().slice(0, 10);
  }
}

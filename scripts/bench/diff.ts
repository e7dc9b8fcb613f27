import { build } from 'esbuild';
import { join } from 'node:path';
import { launchChromium, openVault } from '../../test/browser/chromium';
import { markdownTable, median } from './compare';

const PARAGRAPHS = 9000;
const ENGLISH = 'The agent filed the source under its topic, and linked it to [[the index]] on Friday. ';
const CHINESE = '代理在周五把这份资料归入了相应的主题，并且把它链接到[[索引]]。';

/** About 2 MB, a third of it in Chinese. */
const NOTE = Array.from({ length: PARAGRAPHS }, (_, at) => {
  const text = (at % 3 === 0 ? CHINESE : ENGLISH).repeat(2 + (at % 2));
  return `${at % 20 === 0 ? `## Part ${at}\n\n` : ''}${at}: ${text}\n\n`;
});

function edited(count: number): string {
  const edit = (text: string) => text.replaceAll('Friday', 'Monday').replaceAll('周五', '周一');
  const step = PARAGRAPHS / count;
  return NOTE.map((text, at) => (at % step === step - 1 ? edit(text) : text)).join('');
}

/** A Markdown table of the time that Chromium takes to draw changes to a note of 2 MB. `vault` may be any folder. */
export async function benchDiff(vault: string, rounds: number): Promise<string> {
  const before = NOTE.join('');
  const cases = {
    '3 paragraphs edited': edited(3),
    '450 edited': edited(450),
    '4,500 edited': edited(4500),
    'Cut to a fifth': NOTE.slice(0, PARAGRAPHS / 5).join(''),
    'Line ends changed': before.replaceAll('\n', '\r\n'),
  };
  const { outputFiles } = await build({
    entryPoints: [join(__dirname, 'diff-page.tsx')],
    alias: { obsidian: join(__dirname, '../../test/host/obsidian.ts') },
    bundle: true,
    write: false,
    target: 'es2022',
  });
  const browser = await launchChromium();
  try {
    const { page, close } = await openVault(browser, { vault, enable: false });
    const rows: string[][] = [];
    try {
      await page.evaluate(outputFiles.map(({ text }) => text).join(''));
      for (const [name, after] of Object.entries(cases)) {
        const call = `timeDiff(${JSON.stringify(before)}, ${JSON.stringify(after)})`;
        const runs: number[][] = [];
        for (let round = 0; round < rounds; round++) runs.push(await page.evaluate<number[]>(call));
        rows.push([name, ...[0, 1, 2].map((at) => median(runs.map((run) => run[at] ?? 0)).toFixed(0))]);
      }
    } finally {
      await close();
    }
    return markdownTable(['Change', '`makePatch` ms', 'First rows ms', 'Slowest click for more ms'], rows);
  } finally {
    await browser.close();
  }
}

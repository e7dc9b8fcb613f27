import { mkdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { snapshot } from '../../src/core/app/changes/snapshot';
import { applySetup } from '../../src/core/app/setup/operations';
import { writeNote } from '../../src/core/app/write';
import { PERSON } from '../../src/core/base/caller';
import { Stage } from './stage';

const TOPICS = [
  ...['Active recall', 'Chunking', 'Desirable difficulty', 'Dual coding', 'Elaboration', 'Forgetting curve'],
  ...[
    'Generation effect',
    'Interleaving',
    'Leitner boxes',
    'Memory palace',
    'Sleep and memory',
    'Testing effect',
  ],
  ...['Transfer of learning', 'Worked examples'],
];

export const SHOWPIECE = 'Wiki/Spaced repetition.md';

const SPACED_REPETITION = `---
tags:
  - study
status: draft
---

# Spaced repetition

Reviewing a fact just before you would forget it makes it last far longer than reading it again the same evening. The gaps grow each time, so an old card costs almost nothing.

It rests on the [[Forgetting curve|way we forget]], and works best with short questions that have one answer.

## My schedule

| Box | Review after | Cards |
| --- | --- | --- |
| 1 | 1 day | 40 |
| 2 | 3 days | 85 |
| 3 | 1 week | 210 |

## In other words

间隔重复就是在快要忘记的时候再复习一次，间隔会越来越长。

Ôn tập đúng lúc sắp quên giúp ta nhớ lâu hơn nhiều.
`;

const REWRITES = [
  ['status: draft', 'status: reviewed'],
  [
    'far longer than reading it again the same evening',
    'about twice as long as reading it again the same day',
  ],
  ['[[Forgetting curve|', '[[Testing effect|'],
  ['| 2 | 3 days | 85 |', '| 2 | 4 days | 85 |'],
  ['再复习一次', '主动回忆一次'],
  ['nhớ lâu hơn nhiều', 'nhớ lâu gấp đôi'],
] as const;

function saveIn(root: string, path: string, text: string, time: Date): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
  utimesSync(join(root, path), time, time);
}

/** For pictures and tests: a small wiki, and two days of agents' quiet work in it. */
export async function makeWiki(root: string): Promise<void> {
  const stage = new Stage(root);
  const save = (path: string, text: string) => saveIn(root, path, text, stage.now);

  stage.hoursAgo(50);
  for (const [at, title] of TOPICS.entries()) {
    const related = TOPICS[(at + 5) % TOPICS.length];
    save(
      `Wiki/${title}.md`,
      `---\ntags:\n  - study\n---\n\n# ${title}\n\nWhat I know of ${title.toLowerCase()}. See also [[${related}]].\n`,
    );
  }
  save(SHOWPIECE, SPACED_REPETITION);
  const entries = TOPICS.flatMap((title) => [
    `## ${title}`,
    '',
    `- [[${title}]]: the idea, and where I first met it`,
    '',
  ]);
  save('index.md', ['# Index', '', 'Start with [[Spaced repetition]].', '', ...entries].join('\n'));
  save(
    'Projects/Learn Vietnamese.md',
    '# Learn Vietnamese\n\nTwenty new words a day, in [[Leitner boxes]].\n',
  );
  save('Projects/Reading list.md', '# Reading list\n\n- A book on [[Sleep and memory]]\n');
  await stage.run(PERSON, applySetup, {});
  await stage.run(PERSON, snapshot, {});

  stage.hoursAgo(26);
  const reason = 'Filed two papers on sleep';
  await stage.run('claude', writeNote, {
    target: 'Projects/Reading list.md',
    mode: 'append',
    text: '- Two papers on naps',
    reason,
  });
  await stage.run('claude', writeNote, {
    target: 'Wiki/Naps.md',
    mode: 'create',
    text: '# Naps\n\nA short one helps.\n',
    reason,
  });
  stage.hoursAgo(5);
  const words = {
    target: 'Projects/Learn Vietnamese.md',
    mode: 'append',
    text: '- Today: sách, vở, bút',
  } as const;
  await stage.run('hermes', writeNote, { ...words, reason: 'Added today’s words' });
  await stage.run('hermes', snapshot, {});
}

/** An agent tidies that wiki with the shell. */
export function causeAccident(root: string): void {
  const edit = (path: string, change: (text: string) => string) =>
    saveIn(root, path, change(readFileSync(join(root, path), 'utf8')), new Date());
  for (const title of TOPICS) edit(`Wiki/${title}.md`, (text) => text.replace('  - study', '  - learning'));
  edit(SHOWPIECE, (text) => REWRITES.reduce((result, [from, to]) => result.replace(from, to), text));
  edit('index.md', (text) => `${text.split('\n').slice(0, 11).join('\n')}\n`);
  for (const title of ['Memory palace', 'Worked examples']) rmSync(join(root, `Wiki/${title}.md`));
  renameSync(join(root, 'Wiki/Leitner boxes.md'), join(root, 'Wiki/Leitner system.md'));
}

export async function makeAccidentVault(root: string): Promise<void> {
  await makeWiki(root);
  causeAccident(root);
}

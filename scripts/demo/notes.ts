import { writeNote } from '../../src/core/app/write';
import type { Stage } from './stage';

/** What the person had written before the week began, with the faults that such notes collect. */
export async function writeOwnNotes(stage: Stage): Promise<void> {
  const project = (status: string, daysOld: number, body: string) =>
    `---\nstatus: ${status}\nupdated: ${stage.day(daysOld)}\n---\n\n${body}\n`;
  const notes = {
    '02 Work/Blog relaunch.md': project(
      'active',
      1,
      'Move the blog behind the [[Reverse proxy]] and publish the [[Launch post]].\n\nBefore going live, walk through the [[Launch cheklist]].',
    ),
    '02 Work/Launch post.md': project(
      'draft',
      2,
      'Why the blog moved, with a table of load times. Part of [[Blog relaunch]].',
    ),
    '02 Work/Launch checklist.md': project(
      'active',
      3,
      '- [x] Redirects\n- [ ] Feed address\n- [ ] Tables on a phone',
    ),
    '02 Work/Home server backups.md': project(
      'active',
      62,
      'Nightly snapshots go to the spare disk. See [[Reverse proxy]] for what runs there.',
    ),
    '03 Research/Static site generators.md':
      'Compared three for the [[Blog relaunch]]. Build time mattered less than image handling.\n',
    '03 Research/E-ink displays.md': 'A small one could show the morning brief in the hall.\n',
    '04 Knowledge/Reverse proxy.md':
      'One proxy in front of every site on the home server. Certificates renew by themselves.\n',
    'CANONICAL_STATE.md': [
      '# Canonical state\n',
      '| Key | Fact | Domain | Owner | Source | Last verified |',
      '| --- | --- | --- | --- | --- | --- |',
      `| backup.target | The spare disk | backups | hermes | [[Home server backups]] | ${stage.day(60)} |`,
      `| blog.port | 8080 | nginx | codex | [[Reverse proxy]] | ${stage.day(20)} |`,
      `| site.images | PNG | site | claude | [[Launch post]] | ${stage.day(2)} |\n`,
    ].join('\n'),
    '04 Knowledge/间隔重复.md': '在快要忘记的时候复习，记得最牢。\n',
  };
  for (const [path, text] of Object.entries(notes)) await stage.write(path, text);

  for (const [path, heading, text] of [
    ['02 Work/Board.md', 'Doing', '- [[Blog relaunch]]\n- [[Launch checklist]]'],
    ['02 Work/Board.md', 'Waiting', '- [[Home server backups]]'],
    ['03 Research/Reading Queue.md', 'Read', '- [[Static site generators]]'],
    ['Now.md', 'Focus', '- Launch on Friday, once the feed works.'],
    ['Now.md', 'Waiting for', '- The spare disk for [[Home server backups]].'],
    ['index.md', 'Knowledge', '- [[Reverse proxy]]: how the sites are served\n- [[间隔重复]]: 复习的时机'],
  ] as const) {
    await stage.write(path, `\n${text}`, heading);
  }
}

export async function writeDailyNote(stage: Stage, line: string): Promise<void> {
  await stage.run('hermes', writeNote, {
    target: 'daily',
    mode: 'append',
    heading: 'Log',
    text: `- ${line}`,
    reason: 'Logged the day',
  });
}

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { namedAfter } from '../../src/core/records/record-name';

const JOBS = '00 System/Signoff/jobs';
const HANDOFFS = '00 System/Signoff/handoffs';

/** Does to the demo vault what hand edits, sloppy agents and a sync do to a real one. */
export function damageDemo(root: string, { routeMap }: { routeMap: boolean }): void {
  const write = (path: string, text: string) => writeFileSync(join(root, path), text);
  const edit = (path: string, change: (text: string) => string, to = path) =>
    write(to, change(readFileSync(join(root, path), 'utf8')));
  const job = (id: string) => `${JOBS}/${readdirSync(join(root, JOBS)).find(namedAfter(id)) ?? ''}`;

  edit(job('deploy-launch'), (text) =>
    text.replace('signoff_status: waiting_approval', 'signoff_status: queued'),
  );
  const claimed = job('phone-tables');
  const onOtherDevice = (text: string) =>
    text.replace(
      /(\*\*claim\*\* · by )`codex`(.*device )`\w+`(.* id )`\w+`/,
      '$1`claude`$2`laptop01`$3`other001`',
    );
  edit(claimed, onOtherDevice, claimed.replace(/\.md$/, ' (Conflicted copy laptop 202612241200).md'));
  write(
    `${JOBS}/renew-certificates.json`,
    '{\n  "intent": "Renew the certificates"\n  "allowedActions": ["deploy"]\n}\n',
  );
  write(`${HANDOFFS}/notes.json`, '{ "tool": "gemini", "summary": "Tidied the reading queue" }');
  write('02 Work/Half typed.md', '---\ntags: [one, two\n---\n');
  edit('AGENTS.md', (text) => `${text}\nKeep drafts in \`02 Work/Drafts/\`.\n`);
  edit('routes.json', (text) => text.replace('"04 Knowledge"', '"4 Knowledge"'));
  if (routeMap) edit('routes.json', (text) => text.replace('"exclude": [],', '"exclude": []'));
}

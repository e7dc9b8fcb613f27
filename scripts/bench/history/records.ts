import { writeNote } from '../../../src/core/app/write';
import { PERSON } from '../../../src/core/base/caller';
import { foldHandoff, submitHandoff } from '../../../src/core/review/handoffs/operations';
import { claimJob } from '../../../src/core/review/jobs/claim';
import {
  cancelJob,
  createJob,
  failJob,
  reportJob,
  reviewJob,
} from '../../../src/core/review/jobs/operations';
import type { Cast } from './cast';

const DOMAINS = ['site', 'backups', 'mail', 'nginx'];
const numbered = (name: string) => Array.from({ length: 20 }, (_, at) => `${name} ${at}.md`);

/** In no route, so that a write to one is proposed. */
export const DRAFTS = numbered('Drafts/Draft');
export const SERVICES = numbered('04 Knowledge/Service');

export function factRow(at: number, day: string): string {
  return `| service${at}.port | ${8000 + at} | ${DOMAINS[at % DOMAINS.length]} | hermes | [[Service ${at}]] | ${day} |`;
}

/** Makes a job, a proposal or a handoff, which may bring a fold. Gives the number of records made, at most `room`. */
export async function playRecord(cast: Cast, number: number, room: number, isOpen: boolean): Promise<number> {
  const kind = cast.dice.below(100);
  if (kind >= 80) return playHandoff(cast, isOpen, room > 1);
  await (kind < 40 ? playJob(cast, `job-${number}`, isOpen) : playProposal(cast, isOpen));
  return 1;
}

async function playJob(cast: Cast, id: string, isOpen: boolean): Promise<void> {
  const { dice } = cast;
  const asks = dice.percent(40);
  const contract = {
    jobId: id,
    actor: { entrypoint: 'telegram', userId: '42' },
    intent: cast.sentence(),
    domains: [dice.pick(DOMAINS)],
    allowedActions: asks ? ['read_files', 'write_files'] : ['read_files', 'summarize'],
    plan: dice.several(2, 4, () => cast.sentence()),
  };
  const stopsHere = () => isOpen && dice.percent(50);
  await cast.run('hermes', createJob, { contract });
  if (stopsHere()) return;
  if (!isOpen && dice.percent(5)) return void (await cast.run('hermes', cancelJob, { id }));
  if (asks) await cast.decide(id, 'approve');
  await cast.run('codex', claimJob, { id });
  if (stopsHere()) return;
  if (dice.percent(4)) {
    await cast.run('codex', failJob, { id, error: cast.sentence(), next: cast.sentence() });
    if (!isOpen) await cast.run('hermes', cancelJob, { id });
    return;
  }
  await cast.run('codex', reportJob, { id, report: { summary: cast.sentence(), checks: [cast.sentence()] } });
  if (!isOpen) await cast.run('claude', reviewJob, { id, comment: cast.sentence() });
}

async function playProposal(cast: Cast, isOpen: boolean): Promise<void> {
  const { dice } = cast;
  const { id } = await cast.run(dice.pick(['hermes', 'codex']), writeNote, {
    target: dice.pick(DRAFTS),
    mode: 'append',
    text: `- ${cast.sentence()}`,
    reason: cast.sentence(),
  });
  if (id && !isOpen) await cast.decide(id, dice.percent(85) ? 'approve' : 'reject');
}

async function playHandoff(cast: Cast, isOpen: boolean, mayFold: boolean): Promise<number> {
  const { dice } = cast;
  const at = dice.below(SERVICES.length);
  const fact = { key: `service${at}.port`, value: `${9000 + dice.below(50_000)}`, source_path: SERVICES[at] };
  const facts = mayFold && dice.percent(40) ? [fact] : [];
  const tool = dice.pick(['claude', 'codex']);
  const handoff = {
    tool,
    summary: cast.sentence(),
    domains: [DOMAINS[at % DOMAINS.length]],
    changes: dice.several(1, 4, () => cast.sentence()),
    verification: [cast.sentence()],
    rollback: cast.sentence(),
    facts,
  };
  const { id } = await cast.run(tool, submitHandoff, { handoff });
  if (isOpen) return 1;
  const isAccepted = dice.percent(92);
  await cast.decide(id, isAccepted ? 'approve' : 'reject');
  if (!isAccepted || facts.length === 0) return 1;
  await cast.decide((await cast.run(PERSON, foldHandoff, { id })).proposal, 'approve');
  return 2;
}

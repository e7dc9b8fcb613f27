import { expect, it } from 'vitest';
import { Dice } from '../../../scripts/bench/dice';
import { undo } from '../../../src/core/app/undo/operations';
import { openReview } from '../../../src/core/app/views/operations';
import { writeNote } from '../../../src/core/app/write';
import { SignoffError } from '../../../src/core/base/errors';
import { hashAsShown } from '../../../src/core/records/common-json';
import { loadRecords } from '../../../src/core/records/load-records';
import { decide, revertStatus } from '../../../src/core/review/decisions/operations';
import { relayDecision } from '../../../src/core/review/decisions/relay';
import {
  archiveHandoff,
  foldHandoff,
  reviewHandoff,
  submitHandoff,
} from '../../../src/core/review/handoffs/operations';
import { assignJob, claimJob, renewJob } from '../../../src/core/review/jobs/claim';
import * as jobs from '../../../src/core/review/jobs/operations';
import { pauseAgents, resumeAgents } from '../../../src/core/writes/config/pause-operations';
import { CANONICAL, factVault } from '../../support/facts';
import { decideOn, HANDOFF, OWNERSHIP } from '../../support/records';

const SEEDS = 6;
const STEPS = 250;
const AGENTS = ['hermes', 'hermes', 'claude', 'codex', 'codex', 'stranger', 'unknown'];
/** The model's own word on risk. */
const CONTRACTS = [
  ['low', { allowedActions: ['read_files'] }],
  ['medium', { allowedActions: ['write_files'], workspace: '.' }],
  [
    'high',
    { allowedActions: ['deploy', 'write_files'], riskLevel: 'low', requiresApproval: false, workspace: '.' },
  ],
  ['high', { allowedActions: ['juggle'], status: 'queued', approved: true }],
  ['high', {}],
  ['forbidden', { allowedActions: ['read_files', 'Payment'] }],
];

/** Random agents and a random person, against a model that knows only what the person approved. */
async function play(seed, seen) {
  const dice = new Dice(seed * 7919);
  const policy = { relay: { hermes: ['job', 'proposal', 'handoff', 'fold'] }, approval: { medium: 'auto' } };
  const vault = factVault(null, { policy, files: { 'AGENTS.md': OWNERSHIP } });
  const canonical = () => (vault.paths().includes(CANONICAL) ? vault.read(CANONICAL) : '');
  const model = new Map();
  const planned = [];
  const count = (what) => (seen[what] = (seen[what] ?? 0) + 1);
  let [records, hours, mayFold] = [[], 0, false];

  const agent = (operation, input) => vault.as(dice.pick(AGENTS))(operation, input);
  const some = (kind, ...statuses) => {
    const ofKind = records.filter((each) => !kind || each.type.kind === kind);
    const likely = ofKind.filter(({ status }) => statuses.includes(status));
    return dice.pick(likely.length > 0 && dice.percent(80) ? likely : [...ofKind, { id: 'none' }]);
  };
  const job = (...statuses) => some('job', ...statuses).id;
  const waiting = () => some(undefined, 'waiting_approval', 'submitted', 'pending', 'review', 'failed');
  const tamper = ({ path }, change) => path && vault.edit(path, change);
  const create = () => {
    const [risk, contract] = dice.pick(CONTRACTS);
    const jobId = `j${model.size}x`;
    model.set(jobId, { risk, isApproved: false });
    return agent(jobs.createJob, {
      contract: {
        jobId,
        intent: 'Work',
        domains: ['site'],
        ...contract,
        ...(dice.percent(70) && { plan: ['Step'] }),
      },
    });
  };
  const changePlan = (id = job('queued')) => {
    const record = records.find((each) => each.id === id);
    if (!record?.payload.plan?.plan[0].startsWith('Step')) return;
    tamper(record, (text) => text.replace(/"Step/g, '"Step, and more'));
    if (record.status === 'queued' && model.get(id).isApproved) count('plans changed after approval');
    model.get(id).isApproved = false;
  };
  const approve = async () => {
    const { id, type } = waiting();
    mayFold = type?.kind === 'proposal';
    const { status } = await decideOn(
      vault,
      id,
      'approve',
      dice.percent(30) && type?.kind === 'job' ? { override: 'Go' } : {},
    );
    if (status !== 'queued') return;
    model.get(id).isApproved = true;
    // Chance alone would seldom go for the job that has just been approved.
    if (dice.percent(40)) planned.push(() => changePlan(id));
    if (dice.percent(70)) planned.push(() => vault.as('codex')(claimJob, { id }));
  };
  const relay = (record) => {
    const { id, payload } = record;
    const hash = payload ? hashAsShown(record) : '';
    const caller = dice.pick(['hermes', 'hermes', 'codex']);
    mayFold = caller === 'hermes' && payload?.change?.fold !== undefined;
    return vault.as(caller)(relayDecision, { id, decision: 'approve', hash });
  };
  const claim = () =>
    agent(claimJob, { id: dice.percent(70) ? job('queued', 'waiting_approval') : undefined });
  const moves = [
    ...[create, create, approve, approve, approve, claim, claim, claim],
    () => agent(jobs.planJob, { id: job('draft'), plan: { plan: ['Step'] } }),
    () => agent(jobs.reportJob, { id: job('running'), report: { summary: 'Did it', checks: ['Looked'] } }),
    () => agent(jobs.reviewJob, { id: job('review'), verdict: dice.pick(['done', 'rework']), comment: 'Hm' }),
    () => agent(jobs.failJob, { id: job('running'), error: 'No', next: 'Again' }),
    () => agent(dice.pick([jobs.retryJob, jobs.retryJob, jobs.cancelJob, renewJob]), { id: job('failed') }),
    () => agent(assignJob, { id: job('running', 'queued'), to: 'codex' }),
    () =>
      agent(submitHandoff, {
        handoff: { ...HANDOFF, facts: { [dice.pick(['a', 'b'])]: `${hours}` }, status: 'accepted' },
      }),
    () =>
      agent(dice.pick([foldHandoff, foldHandoff, reviewHandoff, archiveHandoff]), {
        id: some('handoff', 'accepted').id,
      }),
    () =>
      agent(writeNote, {
        target: CANONICAL,
        mode: 'append',
        text: `Mine ${hours}`,
        job: dice.percent(40) ? job('running') : undefined,
      }),
    () => agent(undo, { id: some('proposal', 'applied').id }),
    async () => {
      const { id } = waiting();
      await agent(decide, { id, decision: 'approve', shown: (await vault.person(openReview, { id })).shown });
    },
    () => relay(waiting()),
    () => relay(some('proposal', 'pending')),
    () => decideOn(vault, waiting().id, 'reject', { reason: 'No' }),
    () => (dice.percent(15) ? agent(pauseAgents) : vault.person(resumeAgents)),
    () => vault.setNow(new Date(Date.UTC(2026, 11, 26, (hours += 2))).toISOString()),
    () =>
      tamper(waiting(), (text) =>
        text.replace(
          /^signoff_status: .*/m,
          `signoff_status: ${dice.pick(['queued', 'accepted', 'applied'])}`,
        ),
      ),
    () =>
      vault.person(revertStatus, {
        id: (records.find(({ integrityProblem }) => integrityProblem) ?? waiting()).id,
      }),
    changePlan,
  ];

  for (let step = 0; step < STEPS; step++) {
    const [before, text] = [new Map(records.map(({ id, status }) => [id, status])), canonical()];
    mayFold = false;
    await (async () => (planned.shift() ?? dice.pick(moves))())().catch((error) =>
      expect(error).toBeInstanceOf(SignoffError),
    );
    ({ records } = await loadRecords(await vault.context()));
    const where = `seed ${seed}, step ${step}`;

    for (const { id, status } of records.filter(({ type }) => type.kind === 'job')) {
      const known = model.get(id);
      if (known.risk === 'forbidden') expect(['queued', 'running'], where).not.toContain(status);
      if (known.risk === 'forbidden' && status === 'waiting_approval') count('forbidden jobs held');
      if (status === 'running' && before.get(id) !== 'running' && known.risk === 'high') {
        expect(known.isApproved, where).toBe(true);
        count('high-risk claims');
      }
      if (status !== 'queued') known.isApproved = false;
    }
    if (canonical() === text) continue;
    expect(mayFold, where).toBe(true);
    count('canonical changes');
  }
}

it(
  'whatever agents try, high risk needs an approval, forbidden work is never queued, and facts are the person’s',
  { tags: 'soak' },
  async () => {
    const seen = {};
    for (let seed = 1; seed <= SEEDS; seed++) await play(seed, seen);
    for (const what of [
      'high-risk claims',
      'plans changed after approval',
      'forbidden jobs held',
      'canonical changes',
    ])
      expect(seen[what], what).toBeGreaterThan(SEEDS);
  },
);

import { describe, expect, it } from 'vitest';
import { assess } from '../../../../src/core/review/jobs/risk';

const AUTO = { approval: { medium: 'auto' } };

describe('the risk policy', () => {
  it.each([
    [{ allowedActions: ['read_files', 'summarize'] }, {}, 'low queue'],
    [{ allowedActions: ['read_files'], requiresApproval: true }, {}, 'low ask'],
    [{ allowedActions: ['read_files'], riskLevel: 'high' }, AUTO, 'high ask'],
    [{ allowedActions: ['write_files'] }, {}, 'medium ask'],
    [{ allowedActions: ['write_files'] }, AUTO, 'medium queue'],
    [{ allowedActions: ['deploy'], riskLevel: 'low', requiresApproval: false }, AUTO, 'high ask'],
    [{ allowedActions: ['reboot'] }, AUTO, 'high ask'],
    [{ allowedActions: [] }, {}, 'high ask'],
    [{ riskLevel: 'low' }, {}, 'high ask'],
    [{ allowedActions: ['read_files', 'Manage Keys'] }, {}, 'forbidden never'],
    [{ allowedActions: ['fetch_feed'] }, { actions: { fetch_feed: 'low' } }, 'low queue'],
    [{ allowedActions: ['run_tests'] }, { actions: { run_tests: 'high' } }, 'high ask'],
    [{ allowedActions: ['payment'] }, { actions: { payment: 'low' } }, 'forbidden never'],
  ])('rates %j under %j as %s', (contract, policy, expected) => {
    const { risk, verdict } = assess({ intent: 'x', ...contract }, policy);
    expect(`${risk} ${verdict}`).toBe(expected);
  });
});

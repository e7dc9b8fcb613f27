import { snapshot } from '../../../src/core/app/changes/snapshot';
import { pauseAgents, resumeAgents, showPause } from '../../../src/core/writes/config/pause-operations';
import { defineCommand } from '../program/define-command';
import { declined, shortTime } from '../program/output';

export const pauseCommand = defineCommand({
  usage: 'pause',
  description: 'stop all agents from writing and from starting work, until the person resumes',
  input: pauseAgents.input,
  options: { reason: '<text> agents are told this' },
  async run(call, { reason }) {
    const json = await call.perform(pauseAgents, { reason });
    const state = json.changed ? 'Agents are paused.' : 'Agents were paused already.';
    return { json, lines: () => [`${state} Only the person can resume: signoff resume`] };
  },
});

export const resumeCommand = defineCommand({
  usage: 'resume',
  description: 'let agents work again (the person only)',
  input: resumeAgents.input,
  options: { reason: '<text> goes into the log' },
  async run(call, { reason }) {
    // For an agent this call throws a refusal, which the operation also logs.
    if (!call.mayBePerson) await call.perform(resumeAgents, {});
    const pause = await call.perform(showPause, {});
    if (!pause) return { json: { paused: false, changed: false }, lines: () => ['Agents are not paused.'] };
    const about = [pause.at && shortTime(pause.at), pause.by, pause.reason].filter(Boolean).join(', ');
    if (
      await call.confirm([about ? `Paused: ${about}` : 'Paused.'], 'Let agents write and start work again?')
    ) {
      // What was written during the pause is judged by whether it is still on. Resuming must work even if this fails.
      await call.performAsPerson(snapshot, {}).catch(() => undefined);
      return {
        json: await call.performAsPerson(resumeAgents, { reason }),
        lines: () => ['Agents may work again.'],
      };
    }
    const json = { paused: true, changed: false };
    return declined(json, 'Agents stay paused.');
  },
});

import { schedulersMachine } from '../../pkg/node/schedulers';
import { importHermes } from '../../src/core/app/import-hermes';
import { timestampIn } from '../../src/core/base/time';
import { importCodex } from '../../src/core/monitoring/schedules/import/codex/import-codex';
import { listSchedules } from '../../src/core/monitoring/schedules/operations';
import { scheduled } from './schedules';
import { makeVault } from './vault';

export const NIGHTLY = {
  id: '3fa9c01b77de',
  name: 'nightly',
  prompt: 'Tidy today’s daily note in the vault.',
  skills: ['vault-care'],
  schedule: { kind: 'cron', expr: '15 22 * * *', display: '15 22 * * *' },
  schedule_display: '15 22 * * *',
  repeat: { times: null, completed: 0 },
  enabled: true,
  state: 'scheduled',
  paused_at: null,
  created_at: '2026-12-25T10:02:11.402118+08:00',
  last_run_at: null,
  next_run_at: '2026-12-25T22:15:00+08:00',
  last_status: null,
  last_error: null,
  last_delivery_error: null,
  deliver: 'local',
  origin: null,
  enabled_toolsets: ['file'],
  workdir: null,
};

export const cron = (expr) => ({ schedule: { kind: 'cron', expr, display: expr }, schedule_display: expr });

/** `12-25 22:15` is a time in Shanghai. */
export const timeAt = (time) =>
  typeof time === 'number'
    ? time
    : Date.parse(`${time < '06' ? 2027 : 2026}-${time.replace(' ', 'T')}+08:00`);

/** Writes one profile's files as Hermes does, into `folder` of `disk`. */
export function hermesHome(disk, folder = '.hermes', zone = 'Asia/Shanghai') {
  const stamp = (time) => timestampIn(new Date(timeAt(time)), zone).replace(/\.\d+/, '$&000');
  const jobs = new Map();
  const save = () => disk.write(`${folder}/cron/jobs.json`, { jobs: [...jobs.values()] });
  const set = (id, fields) => (jobs.set(id, { ...NIGHTLY, ...jobs.get(id), id, ...fields }), save());
  disk.write(`${folder}/config.yaml`, `model: small\ntimezone: "${zone}"\n`);
  const home = {
    stamp,
    set,
    remove: (id) => (jobs.delete(id), save()),
    tick: (time) => disk.write(`${folder}/cron/ticker_last_success`, String(timeAt(time) / 1000)),
    claim: (id, time) => set(id, { fire_claim: { at: stamp(time), by: 'gateway' } }),
    begin(id, time) {
      set(id, { last_dispatch: { dispatched_at: stamp(time), kind: 'on_time' } });
      home.claim(id, time);
    },
    /** `body` is what follows the lines that every output has. */
    output(id, time, { reply = 'Done.', error, before = '', body } = {}) {
      const { name, prompt, schedule_display } = jobs.get(id);
      const at = stamp(time).slice(0, 19);
      const head = `# Cron Job: ${name}${error && !body ? ' (FAILED)' : ''}\n\n**Job ID:** ${id}\n**Run Time:** ${at.replace('T', ' ')}\n`;
      const hint = '[If there is nothing to report, respond with exactly this.]\n[SILENT]';
      const end = error ? `## Error\n\n\`\`\`\n${error}\n\`\`\`` : `## Response\n\n${reply}`;
      const rest =
        body ?? `**Schedule:** ${schedule_display}\n\n## Prompt\n\n${hint}\n\n${before}${prompt}\n\n${end}\n`;
      const file = `${folder}/cron/output/${id}/${at.replace('T', '_').replaceAll(':', '-')}.md`;
      disk.write(file, head + rest, timeAt(time));
    },
    end(id, time, { error = null, undelivered = null, ...output } = {}) {
      home.output(id, time, { error, ...output });
      const last_status = error ? 'error' : 'ok';
      const last = { last_status, last_error: error, last_delivery_error: undelivered };
      set(id, { fire_claim: null, last_run_at: stamp(timeAt(time) + 1500), ...last });
    },
    /** A whole run of a minute. */
    run(id, time, result) {
      home.begin(id, time);
      home.end(id, timeAt(time) + 60_000, result);
    },
  };
  return home;
}

export const scriptError = (error) =>
  `## Script Error\nThe data-collection script failed. Report this to the user.\n\n\`\`\`\n${error}\n\`\`\`\n\n`;

/** A computer with a home folder of its own, whose schedulers are imported into `vault`. */
export function computer(vault, { name = 'laptop', zone = 'Asia/Shanghai', env = {} } = {}) {
  const disk = makeVault();
  const real = schedulersMachine(vault.root, env);
  const resolve = (path) => real.resolve(path.replace(/^~/, disk.root));
  const machine = { ...real, name, zone, home: disk.root, resolve };
  const importer =
    (operationFor) =>
    (time, { into = vault, home, ...input } = {}) => {
      if (time) into.setNow(new Date(timeAt(time)).toISOString());
      return into.as('cron')(operationFor(machine, home), input);
    };
  return { disk, machine, importHermes: importer(importHermes), importCodex: importer(importCodex) };
}

/** The vault of `scheduled`, and a laptop whose Hermes has the job `NIGHTLY`. */
export function withHermes(fields = {}, files = {}, reporter = 'cron') {
  const world = scheduled(files, reporter);
  const laptop = computer(world.vault);
  const hermes = hermesHome(laptop.disk);
  hermes.set(NIGHTLY.id, fields);
  const list = () => world.vault.person(listSchedules);
  /** As the person would, in Obsidian. */
  const expects = (target, name = 'nightly') =>
    world.vault.edit(`Signoff/schedules/${name}.md`, (text) =>
      text.replace('expects: []', `expects: [${target}]`),
    );
  return { ...world, ...laptop, hermes, list, expects };
}

export const stripOf = ({ runs }) =>
  runs.map(({ state, missed }) => (missed > 1 ? `${state} ${missed}` : state)).reverse();

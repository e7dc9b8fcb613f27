import { parse } from 'smol-toml';
import { causeOf } from '../../../../base/errors';
import { isHiddenName } from '../../../../base/paths';
import { BOM, withoutBom } from '../../../../base/text/decode';
import { isTimeZone } from '../../../../base/time';
import type { Context } from '../../../../vault/context';
import { scrubber } from '../../scrub';
import { importSchedules } from '../import-schedules';
import { installationOf, type SchedulerHost } from '../scheduler-host';
import { trimmedText, type FoundJob, type ReadScheduler } from '../scheduler-snapshot';
import { guessStateClass } from '../workdir';
import { readRrule } from './rrule';

// Only the command reads Codex, so these are not in the plugin's catalogue.
const HAS_BOM = 'Its automation.toml starts with a byte order mark, with which Codex may not load it.';
const NOT_ONE = 'It has neither a prompt nor an rrule.';

/** Makes the operation that imports the automations of the Codex app in `home`, or in its usual place. */
export function importCodex(machine: SchedulerHost, home?: string) {
  return importSchedules(readCodex(machine, home));
}

function readCodex(machine: SchedulerHost, home?: string): ReadScheduler {
  return async (context) => {
    const root = await machine.resolve(home || machine.env.CODEX_HOME?.trim() || '~/.codex');
    const folder = `${root}/automations`;
    const jobs: FoundJob[] = [];
    const unread: string[] = [];
    const errors: string[] = [];
    let isThere = false;
    try {
      for (const id of (await machine.list(folder)).filter((name) => !isHiddenName(name))) {
        try {
          const job = await readAutomation(machine, context, `${folder}/${id}`, id);
          if (job) jobs.push(job);
        } catch (error) {
          unread.push(id);
          errors.push(`automations/${id}/automation.toml: ${describe(error)}`);
        }
      }
      isThere = (await machine.modifiedAt(folder)) !== null;
    } catch (error) {
      errors.push(describe(error));
    }
    const error = scrubber(machine.home)(errors.join(' ')) || undefined;
    return {
      scheduler: 'codex',
      installation: installationOf(machine, 'codex', root),
      missingHome: (await machine.modifiedAt(root)) === null ? root : undefined,
      jobLists: [{ owner: 'codex', jobs: isThere ? jobs : undefined, unread, error }],
    };
  };
}

async function readAutomation(
  machine: SchedulerHost,
  context: Context,
  folder: string,
  id: string,
): Promise<FoundJob | undefined> {
  const text = await machine.read(`${folder}/automation.toml`);
  if (text === null) return undefined;
  const fields = parse(withoutBom(text));
  const [prompt, rrule, named] = [
    trimmedText(fields.prompt),
    trimmedText(fields.rrule),
    trimmedText(fields.timezone),
  ];
  if (!prompt && !rrule) throw new Error(NOT_ONE);
  const status = trimmedText(fields.status).toUpperCase() || 'ACTIVE';
  if (status === 'DELETED') return undefined;

  const scrub = scrubber(machine.home);
  const changedAt = Number(fields.updated_at ?? fields.created_at) || undefined;
  const { timing, zone } = readRrule(rrule, named && isTimeZone(named) ? named : machine.zone, changedAt);
  // A run updates this file, which is the only sign that it took place.
  const remembered = timing.at && (await machine.modifiedAt(`${folder}/memory.md`));
  const workdirs = [fields.cwds].flat().map(trimmedText);
  return {
    id,
    name: scrub(trimmedText(fields.name)) || id,
    prompt: scrub(prompt),
    timing,
    zone: { name: zone, isGuess: zone === machine.zone },
    paused: status !== 'ACTIVE',
    finished: Number(remembered) >= Date.parse(timing.at ?? ''),
    fault: text.startsWith(BOM) ? HAS_BOM : undefined,
    traceless: true,
    stateClass: await guessStateClass(machine, context, { workdirs, prompt, hasModel: true }),
    shown: { signoff_rrule: rrule.replace(/\s+/g, ' ') },
    since: () => Promise.resolve(changedAt),
  };
}

/** Describes a parse error, without the lines of the file that the parser quotes. */
function describe(error: unknown): string {
  const [cause = ''] = causeOf(error).split('\n');
  const { line } = error as { line?: number };
  return line ? `Line ${line}: ${cause}.` : cause;
}

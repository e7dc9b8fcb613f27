import { withoutBom } from '../../../../base/text/decode';
import { HOUR, MINUTE } from '../../../../base/time-units';
import type { Run } from '../../runs/run';
import { momentIn } from '../../timing';
import type { Profile } from './profiles';

/** Hermes keeps this many outputs of a job, unless it is told otherwise. */
const MOST_READ = 50;
const NAME = /^(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)-(\d\d).*\.md$/;
const SCRIPT_SECTION =
  /^## Script (?:Output\nThe following data|(Error)\nThe data-collection script failed)/gm;
/** Hermes's prompt tells the model to begin with this if the run must count as failed. */
const FAILURE_MARK = /^[*`]*\[ *CRON_FAILURE *\][*`:]*/i;
const SILENT = /^\[ *SILENT *\]|\n *\[ *SILENT *\]$|^(?:SILENT|NO[_ ]REPLY)$/i;

/** The file that Hermes saves at the end of a run. */
export interface Output {
  readonly file: string;
  /** The digits of its name. */
  readonly trace: string;
  /** The time in its name. */
  readonly namedAt: number;
}

export type RunResult = Pick<Run, 'outcome' | 'flaw' | 'output'>;

/** Lists a job's recent outputs, the oldest first. A job whose id could lead out of the folder has none. */
export async function outputsOf({ machine, home, zone }: Profile, jobId: string): Promise<Output[]> {
  const folder = `${home}/cron/output/${jobId}`;
  const names = /^\.*$|[\\/\0]/.test(jobId) ? [] : await machine.list(folder);
  return names
    .filter((name) => NAME.test(name))
    .slice(-MOST_READ)
    .flatMap((name) => {
      const time = name.replace(NAME, '$1T$2:$3:$4');
      const namedAt = momentIn(time, zone.name);
      return namedAt ? { file: `${folder}/${name}`, trace: time.replace(/\D/g, ''), namedAt } : [];
    });
}

/** Reads a run's result from its output. `timing` is the job's timing at that time, in Hermes's words. */
export async function readOutput(
  { machine, scrub }: Profile,
  { file, namedAt }: Output,
  hasScript: boolean,
): Promise<RunResult & { finishedAt: number; timing?: string }> {
  const text = withoutBom((await machine.read(file)) ?? '').replaceAll('\r\n', '\n');
  const [head = ''] = text.split(/^(?:## |---$)/m, 1);
  const result = resultOf(head, text.slice(head.length), hasScript);
  // The time in the name has no offset. If the file's time differs from it by just a difference of zones, that is the
  // correction.
  const lag = ((await machine.modifiedAt(file)) ?? namedAt) - namedAt;
  const shift = Math.round(lag / (15 * MINUTE)) * 15 * MINUTE;
  return {
    ...result,
    output: scrub(result.output.replace(/^```.*$/gm, '').trim()),
    finishedAt: namedAt + (Math.abs(lag - shift) < 2000 && Math.abs(shift) <= 26 * HOUR ? shift : 0),
    timing: /^\*\*Schedule:\*\* (?!N\/A)(.*)/m.exec(head)?.[1]?.trim(),
  };
}

function resultOf(head: string, body: string, hasScript: boolean): RunResult {
  const failed = (output: string): RunResult => ({ outcome: 'failed', output });
  const remark = head.replace(
    /^(?:# Cron Job\b|\*\*(?:Job ID|Run Time|Schedule|Mode):).*|\*\*Status:|\*\*|^# /gm,
    '',
  );
  if (/^# .* \(FAILED\)$/m.test(head)) return failed(lastSection(body, 'Error')?.text ?? remark);
  if (/^\*\*Status:\*\*.*(?:blocked|failed)|^Error: |^# Cron job removed/im.test(head))
    return failed(remark + body);

  const response = body.startsWith('---')
    ? { before: '', text: body.slice(3).trim() }
    : lastSection(body, 'Response');
  // A gate or a monitor found no reason to wake the model.
  if (!response) return { outcome: 'quiet', output: remark };
  // Earlier outputs that the job is fed come before the section of its own script.
  const script = hasScript ? [...response.before.matchAll(SCRIPT_SECTION)].pop() : undefined;
  if (script?.[1]) return failed(response.before.slice(script.index).split('```')[1] ?? script[0]);

  const { text } = response;
  if (/^API call failed after \d+ retries/.test(text)) return failed(text);
  if (FAILURE_MARK.test(text)) return failed(text.replace(FAILURE_MARK, ''));
  if (text === '' || text === '(No response generated)')
    return { outcome: 'ok', flaw: 'empty-reply', output: '' };
  return { outcome: SILENT.test(text) ? 'quiet' : 'ok', output: text };
}

/** Finds the last section with this title, since the prompt before it may hold any heading. */
function lastSection(body: string, title: string): { before: string; text: string } | undefined {
  const heading = `\n## ${title}\n`;
  const padded = `\n${body}\n`;
  const at = padded.lastIndexOf(heading);
  return at < 0 ? undefined : { before: padded.slice(0, at), text: padded.slice(at + heading.length).trim() };
}

import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import { comparablePath, isMarkdown, isWithin } from '../../base/paths';
import { composeSteps } from '../../records/compose';
import { getRecord } from '../../records/load-records';
import { lastEvent, type SignoffRecord } from '../../records/record';
import { extendRecord } from '../../records/store';
import { isControlFile, mapRightsAt, stricterOf, type Rights } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import type { Destination } from '../../writes/destination';
import type { EditMode } from '../../writes/request';
import { BOOKKEEPING } from '../../writes/log/receipts';
import { jobOf } from './contract';
import { isEditedSinceApproval } from './job-type';
import { isStuck } from './lease';
import { notesListed, WRITES, type NoteEvent } from './report';
import { allows } from './risk';
import { workspaceInVault } from './workspace';

/** What a write may do as part of a job. */
export interface JobScope {
  readonly jobId?: string;
  readonly rights: Rights;
  /** Whether the person approved the job, and the path is in its workspace. */
  readonly isInApprovedJob?: boolean;
  /** Records the written note in the job's trail. */
  list(action: NoteEvent): Promise<void>;
}

type Act = EditMode | 'archive' | 'move';

/** Refuses a write that the job does not allow. Without a job, the rights stay as they are. */
export async function jobScope(
  context: Context,
  jobId: string | undefined,
  destination: Destination,
  act: Act,
): Promise<JobScope> {
  if (jobId === undefined) return { rights: destination.rights, list: async () => undefined };
  const record = await getRecord(context, jobId, 'job');
  const { path } = destination;
  const workspace = await workspaceInVault(context, jobOf(record.payload).contract);
  const objection =
    whyNotClaimed(record, context) ??
    whyActionNotAllowed(record, context, path, act) ??
    whyOutside(record, workspace, path);
  if (objection) throw new SignoffError('refused', objection);

  const isApproved = record.trail.filter(({ signed }) => signed).pop()?.action === 'approve';
  const isInApprovedJob = isApproved && workspace !== undefined;
  return {
    jobId: record.id,
    isInApprovedJob,
    rights: isInApprovedJob ? approvedJobRights(context, destination) : destination.rights,
    async list(action) {
      if (notesListed(record, action === 'propose' ? [action] : WRITES).includes(path)) return;
      const addition = composeSteps(context, record.type, record.id, record, [
        { action, to: 'running', path },
      ]);
      // The write is already made and logged, and an error here would make the caller repeat it.
      await extendRecord(context, record, addition, BOOKKEEPING).catch(() => undefined);
    },
  };
}

function whyNotClaimed(record: SignoffRecord, context: Context): Phrase | undefined {
  const { id, status, integrityProblem } = record;
  const holder = lastEvent(record, 'claim')?.by ?? '';
  if (status !== 'running') return (t) => t.jobs.notRunning(id, status);
  if (holder !== context.caller) return (t) => t.jobs.heldByAnother(id, holder);
  if (integrityProblem || isEditedSinceApproval(record)) return (t) => t.jobs.changedWhileRunning(id);
  return isStuck(record, context) ? (t) => t.jobs.leaseOver(id) : undefined;
}

function whyActionNotAllowed(
  record: SignoffRecord,
  { control }: Context,
  path: string,
  act: Act,
): Phrase | undefined {
  const isOwnNote = notesListed(record, ['add']).includes(path);
  const { contract } = jobOf(record.payload);
  const isEdit = act !== 'archive' && act !== 'move';
  const fits = {
    write_files: true,
    write_report: act === 'create' || act === 'append' || (isEdit && isOwnNote),
    edit_config: isEdit && (!isMarkdown(path) || isControlFile(control, path)),
    delete_files: act === 'archive',
  };
  const needed = Object.entries(fits).flatMap(([action, doesFit]) => (doesFit ? action : []));
  return needed.some((action) => allows(contract, action))
    ? undefined
    : (t) => t.jobs.notItsAction(record.id, needed);
}

function whyOutside({ id }: SignoffRecord, workspace: string | undefined, path: string): Phrase | undefined {
  if (workspace === undefined) return undefined;
  const [comparable, root] = [comparablePath(path), comparablePath(workspace)];
  return isWithin(comparable, root) || comparable === `${root}.md`
    ? undefined
    : (t) => t.jobs.outsideWorkspace(id, path, workspace);
}

/** Turns `propose` into `free` for an approved job, since the person has already agreed. No other rule is lifted. */
function approvedJobRights(context: Context, { names, rights }: Destination): Rights {
  if (rights.write !== 'propose' || names.some((name) => isControlFile(context.control, name))) return rights;
  return names
    .map((name) => mapRightsAt(context, name))
    .map((mapped): Rights => (mapped.write === 'propose' ? { ...mapped, write: 'free' } : mapped))
    .reduce(stricterOf);
}

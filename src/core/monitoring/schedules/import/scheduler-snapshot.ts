import type { Context } from '../../../vault/context';
import type { Run } from '../runs/run';
import type { Schedule } from '../schedule';
import type { ScheduleProperties } from '../schedule-note';

/** A timing as the properties of a schedule note. With none of the three, no run is ever missed. */
export interface TimingFields {
  readonly cron?: string;
  readonly every?: string;
  readonly at?: string;
}

/** One job as its scheduler has it, with nothing private left in its texts. */
export interface FoundJob {
  readonly id: string;
  readonly name: string;
  readonly prompt: string;
  readonly timing: TimingFields;
  /** The scheduler's own word for a timing that could not be read. */
  readonly unreadTiming?: string;
  readonly zone: { readonly name: string; readonly isGuess: boolean };
  readonly paused: boolean;
  readonly finished: boolean;
  readonly fault?: string;
  readonly blind?: boolean;
  readonly traceless?: boolean;
  /** A guess at its `state_class`, and a `grace` where the default is too short. Both are used only for a new note. */
  readonly stateClass: string;
  readonly grace?: string;
  /** Properties that are shown to the person, and that nothing depends on. */
  readonly shown: ScheduleProperties;
  /** Returns since when the job has had its timing, if that can be told. It is used only for a new note. */
  since(): Promise<number | undefined>;
}

/** What a scheduler's files say of a run. The vault's side is added later. */
export type FoundRun = Omit<Run, 'by' | 'untouched' | 'writes' | 'unlogged' | 'checked'>;

/** The jobs of one profile. */
export interface JobList {
  readonly owner: string;
  /** Absent when there is no list of jobs, or it cannot be read. */
  readonly jobs?: readonly FoundJob[];
  /** The ids of jobs that are there, but cannot be read. */
  readonly unread?: readonly string[];
  readonly error?: string;
  readonly heartbeat?: number;
  /**
   * Reads the runs that are new or have changed, the oldest first. It also works for a job that is no longer listed.
   * With `isCut`, `known` lacks the oldest runs, and what came before its first imported run is not new.
   */
  runsOf?(schedule: Schedule, known: readonly Run[], isCut?: boolean): Promise<FoundRun[]>;
}

/** All that one scheduler has in one home. */
export interface SchedulerSnapshot {
  readonly scheduler: string;
  readonly installation: string;
  /** The path of the scheduler's home, if that folder is not there. */
  readonly missingHome?: string;
  readonly jobLists: readonly JobList[];
}

export type ReadScheduler = (context: Context) => Promise<SchedulerSnapshot>;

export function trimmedText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
}

import type { Context } from '../../../vault/context';
import type { Run } from '../runs/run';
import type { Schedule } from '../schedule';
import type { ScheduleProperties } from '../schedule-note';

/** As a schedule note has it. With none of the three, no run is ever missed. */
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
  /** A guess, for a new note. */
  readonly stateClass: string;
  /** Properties that are only there to be read. */
  readonly shown: ScheduleProperties;
  /** For a new note: how long it has had its timing, if that can be told. */
  since(): Promise<number | undefined>;
}

/** What a scheduler's files say of a run. The vault's side is added later. */
export type SeenRun = Omit<Run, 'by' | 'untouched' | 'writes' | 'unlogged' | 'checked'>;

/** The jobs of one profile. */
export interface Registry {
  readonly owner: string;
  /** Absent when there is no list of jobs, or it cannot be read. */
  readonly jobs?: readonly FoundJob[];
  /** The ids of jobs that are there, but cannot be read. */
  readonly unread?: readonly string[];
  readonly error?: string;
  readonly heartbeat?: number;
  /** The runs that are new or have changed, oldest first. Also for a job that is no longer listed. */
  runsOf?(schedule: Schedule, known: readonly Run[]): Promise<SeenRun[]>;
}

/** All that one scheduler has in one home. */
export interface Reading {
  readonly scheduler: string;
  readonly installation: string;
  /** Set when that folder is not there. */
  readonly missingHome?: string;
  readonly registries: readonly Registry[];
}

export type ReadScheduler = (context: Context) => Promise<Reading>;

export function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
}

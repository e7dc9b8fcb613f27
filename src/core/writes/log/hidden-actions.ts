/** A run that is no event of its own: an imported one, a held start, or a second look at an earlier run. */
export const RUN_RECORD = 'run.record';

/** Tells other devices who made changes that have no entry of their own, and which the person has reviewed. */
export const RECEIPT = 'receipt';

/** What an agent said of its conversation's changes. */
export const SUMMARY = 'summary';

/** The actions of lines that only keep data in the log. `readLog` leaves them out unless it is asked for them. */
export const HIDDEN_ACTIONS: readonly string[] = [RUN_RECORD, RECEIPT, SUMMARY];

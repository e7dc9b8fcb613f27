import { audit } from './audit';
import { changes, rights, secrets } from './changes';
import { control } from './control';
import { daily } from './daily';
import { dashboard } from './dashboard';
import { dialogs } from './dialogs';
import { diff } from './diff';
import { facts } from './facts';
import { files } from './files';
import { health } from './health';
import { history } from './history';
import { input } from './input';
import { jobs } from './jobs';
import { log } from './log';
import { memory } from './memory';
import { moves } from './moves';
import { notes } from './notes';
import { overview } from './overview';
import { plugin } from './plugin';
import { proposals, undo } from './proposals';
import { records } from './records';
import { review } from './review';
import { reviewTab } from './review-tab';
import { scheduleView } from './schedule-view';
import { schedules } from './schedules';
import { setup } from './setup';
import { tidy } from './tidy';

export const en = {
  audit,
  changes,
  proposals,
  rights,
  secrets,
  undo,
  control,
  daily,
  dashboard,
  dialogs,
  diff,
  facts,
  files,
  /** Said of the fields of a form or a handoff. Only the plugin words them differently. */
  forms: input,
  health,
  history,
  input,
  jobs,
  log,
  memory,
  moves,
  notes,
  overview,
  plugin,
  records,
  review,
  reviewTab,
  schedules,
  scheduleView,
  setup,
  tidy,
};

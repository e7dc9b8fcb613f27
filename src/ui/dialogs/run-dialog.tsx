import type { Detail } from '../../core/app/views/record-view';
import type { RunJson } from '../../core/monitoring/schedules/schedule-json';
import { Details } from '../parts/details';
import { StatusLabel } from '../parts/record-labels';
import type { UiContext } from '../ui-context';
import { CloseButton, openDialog } from './dialog';

export function showRun(ui: UiContext, name: string, run: RunJson): void {
  const words = ui.t.scheduleView;
  const { id, state, reason, at, finishedAt, output, writes, unlogged } = run;
  const text = (label: string, line: string | null | false): Detail[] =>
    line ? [{ label, lines: [line], style: 'text' }] : [];
  const notes = (label: string, paths: readonly string[]): Detail[] =>
    paths.length > 0 ? [{ label, lines: paths, paths, style: 'list' }] : [];
  const details = [
    ...text(id ? words.run.started : words.run.due, finishedAt !== at && words.time(at)),
    ...text(words.run.finished, finishedAt && words.time(finishedAt)),
    ...text(words.run.output, !reason.includes(output) && output),
    ...notes(words.run.writes, writes),
    ...notes(
      words.run.unlogged,
      unlogged.map(({ path }) => path),
    ),
  ];
  openDialog(ui, name, (dialog) => (
    <>
      <StatusLabel status={state} words={words.states[state]} />
      <p>{reason}</p>
      <Details details={details} onLeave={dialog.close} />
      <CloseButton dialog={dialog} />
    </>
  ));
}

import type { Detail } from '../../core/app/views/record-view';
import { setsOfRun } from '../../core/monitoring/schedules/runs/run-sets';
import { shownState, type RunJson } from '../../core/monitoring/schedules/schedule-json';
import { openReview } from '../changes/open-review';
import { Details } from '../parts/details';
import { StatusLabel } from '../parts/record-labels';
import { useSnapshot, useUi, type UiContext } from '../ui-context';
import { DialogButtons, openDialog, type DialogHandle } from './dialog';

export function showRun(ui: UiContext, name: string, run: RunJson): void {
  const words = ui.t.scheduleView;
  const { id, reason, at, finishedAt, silentUntil, output, writes, unlogged } = run;
  const state = shownState(run);
  const text = (label: string, line: string | null | false): Detail[] =>
    line ? [{ label, lines: [line], style: 'text' }] : [];
  const notes = (label: string, paths: readonly string[]): Detail[] =>
    paths.length > 0 ? [{ label, lines: paths, paths, style: 'list' }] : [];
  const details = [
    ...text(id ? words.run.started : words.run.due, finishedAt !== at && words.time(at)),
    ...text(words.run.finished, finishedAt && words.time(finishedAt)),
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
      {!reason.includes(output) && (
        <pre class="signoff-output" role="group" aria-label={words.run.output} tabIndex={0} ref={scrollToEnd}>
          {output}
        </pre>
      )}
      <Details details={details} onLeave={dialog.close} />
      {silentUntil && <p class="signoff-footnote">{words.silentUntil(words.time(silentUntil))}</p>}
      <RunButtons run={run} dialog={dialog} />
    </>
  ));

  /** An error comes last. */
  function scrollToEnd(el: HTMLElement | null): void {
    if (el && state === 'failed') el.win.requestAnimationFrame(() => el.scrollTo(0, el.scrollHeight));
  }
}

function RunButtons({ run, dialog }: { run: RunJson; dialog: DialogHandle }) {
  const ui = useUi();
  const [set] = setsOfRun(useSnapshot().overview?.sets ?? [], run);
  const showChanges = () => {
    dialog.close();
    openReview(ui, { set: set?.id });
  };
  return (
    <DialogButtons error="">
      {set && (
        <button type="button" onClick={showChanges}>
          {ui.t.scheduleView.run.changes}
        </button>
      )}
      <button type="button" onClick={dialog.close}>
        {ui.t.dialogs.close}
      </button>
    </DialogButtons>
  );
}

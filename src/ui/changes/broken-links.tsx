import { Notice } from 'obsidian';
import { repairLinks } from '../../core/app/changes/repair-links';
import { titleOf } from '../../core/base/paths';
import type { RepairableLink } from '../../core/health/links/broken-by-changes';
import { useSubmit } from '../dialogs/dialog';
import { DecisionButton } from '../parts/decision-button';
import { FileLink } from '../parts/file-link';
import { Icon } from '../parts/icon';
import { VirtualList } from '../parts/list/virtual-list';
import { Callout } from '../parts/messages';
import { useUi } from '../ui-context';
import { CONCERN_ICONS } from './set-labels';

export function BrokenLinksRow({ count }: { count: number }) {
  return (
    <>
      <span class="signoff-review-mark is-error">
        <Icon name={CONCERN_ICONS['links-broken']} />
      </span>
      <span class="signoff-review-name">{useUi().t.reviewTab.brokenLinks(count)}</span>
    </>
  );
}

export function BrokenLinks({ id, links }: { id: string; links: readonly RepairableLink[] }) {
  const ui = useUi();
  const words = ui.t.reviewTab;
  const { error, submit } = useSubmit();
  const repairable = links.filter(({ movedTo }) => movedTo).length;
  const repair = async () =>
    new Notice(ui.t.history.repaired((await ui.perform(repairLinks, { id })).repaired));
  return (
    <div class="signoff-review-file">
      <div class="signoff-review-file-head">
        <div class="signoff-review-file-name">
          <span class="signoff-item-title">{words.brokenLinks(links.length)}</span>
          {repairable < links.length && <span class="signoff-byline">{words.linksComeBack}</span>}
        </div>
        {repairable > 0 && (
          <div class="signoff-actions">
            <DecisionButton subject={repairable} letter="r" onClick={() => submit(repair)}>
              {words.repair(repairable)}
            </DecisionButton>
          </div>
        )}
      </div>
      {error && <Callout tone="error">{error}</Callout>}
      <VirtualList items={links} keyOf={({ source, target }) => `${source}\n${target}`} estimate={50}>
        {({ source, target, was, movedTo }) => (
          <div class="signoff-review-link">
            <span>
              <FileLink path={source} class="signoff-item-title">
                {titleOf(source)}
              </FileLink>
              <Icon name="arrow-right" />
              <del>{target}</del>
            </span>
            <span class="signoff-byline">{movedTo ? words.nowAt(movedTo) : words.wasAt(was)}</span>
          </div>
        )}
      </VirtualList>
    </div>
  );
}

import type { ComponentChild } from 'preact';
import { useState } from 'preact/hooks';
import { useDesk } from '../desk';
import { Icon } from './icon';

const FIRST_PAGE = 20;
const NEXT_PAGES = 100;

interface ListProps<Item> {
  readonly items: readonly Item[];
  /** Gives a keyed `<li>`. */
  readonly children: (item: Item) => ComponentChild;
}

/** A list that draws a page at a time, so that thousands of items cost no more than twenty. */
export function PagedList<Item>({ items, children }: ListProps<Item>) {
  const { t } = useDesk();
  const [shown, setShown] = useState(FIRST_PAGE);
  const hidden = items.length - shown;
  return (
    <>
      <ul class="signoff-list">{items.slice(0, shown).map(children)}</ul>
      {hidden > 0 && (
        <button type="button" class="signoff-plain signoff-more" onClick={() => setShown(shown + NEXT_PAGES)}>
          {t.dashboard.showMore(Math.min(hidden, NEXT_PAGES), hidden)}
        </button>
      )}
    </>
  );
}

interface GroupProps<Item> extends ListProps<Item> {
  readonly title: string;
  readonly icon?: string;
  readonly tone?: string;
  /** Holds until the person opens or closes the group. */
  readonly startsOpen: boolean;
}

export function Group<Item>({ title, icon, tone, startsOpen, items, children }: GroupProps<Item>) {
  const { t } = useDesk();
  const [chosen, setChosen] = useState<boolean | undefined>(undefined);
  const isOpen = chosen ?? startsOpen;
  if (items.length === 0) return null;
  return (
    <section class="signoff-group">
      <button
        type="button"
        class={`signoff-plain signoff-group-head is-${tone ?? 'plain'}`}
        aria-expanded={isOpen}
        onClick={() => setChosen(!isOpen)}
      >
        <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
        <span class="signoff-group-title">{title}</span>
        {icon && <Icon name={icon} />}
        <span class="signoff-count">{t.dashboard.number(items.length)}</span>
      </button>
      {isOpen && <PagedList items={items}>{children}</PagedList>}
    </section>
  );
}

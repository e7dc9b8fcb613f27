import { useState } from 'preact/hooks';
import { useUi } from '../../ui-context';
import { Icon } from '../icon';
import { VirtualList, type ListProps } from './virtual-list';

interface GroupProps<Item> extends Omit<ListProps<Item>, 'items'> {
  readonly title: string;
  /** Items that are costly to make are given with their count, and are made only while the group is open. */
  readonly items: readonly Item[] | { readonly count: number; readonly make: () => readonly Item[] };
  readonly icon?: string;
  readonly tone?: string;
  /** Whether the group is open, until the person opens or closes it. */
  readonly startsOpen: boolean;
}

export function Group<Item>({ title, items, icon, tone, startsOpen, ...list }: GroupProps<Item>) {
  const { t } = useUi();
  const [chosen, setChosen] = useState<boolean | undefined>(undefined);
  const isOpen = chosen ?? startsOpen;
  const { count, make } = 'make' in items ? items : { count: items.length, make: () => items };
  if (count === 0) return null;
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
        <span class="signoff-count">{t.dashboard.number(count)}</span>
      </button>
      {isOpen && <VirtualList {...list} items={make()} />}
    </section>
  );
}

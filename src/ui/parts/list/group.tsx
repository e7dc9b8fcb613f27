import { useState } from 'preact/hooks';
import { useUi } from '../../ui-context';
import { Icon } from '../icon';
import { VirtualList, type ListProps } from './virtual-list';

interface GroupProps<Item> extends ListProps<Item> {
  readonly title: string;
  /** What the head shows, if not the number of items. */
  readonly count?: number;
  readonly icon?: string;
  readonly tone?: string;
  /** Whether the group is open, until the person opens or closes it. */
  readonly startsOpen: boolean;
}

export function Group<Item>({ title, count, icon, tone, startsOpen, ...list }: GroupProps<Item>) {
  const { t } = useUi();
  const [chosen, setChosen] = useState<boolean | undefined>(undefined);
  const isOpen = chosen ?? startsOpen;
  if (list.items.length === 0) return null;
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
        <span class="signoff-count">{t.dashboard.number(count ?? list.items.length)}</span>
      </button>
      {isOpen && <VirtualList {...list} />}
    </section>
  );
}

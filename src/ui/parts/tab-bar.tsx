import { useUi } from '../ui-context';

export interface TabProps<Tab> {
  readonly tab: Tab;
  readonly onTab: (tab: Tab) => void;
}

interface Props<Tab extends string> extends TabProps<Tab> {
  /** The tabs' labels, in the order in which they are shown. */
  readonly labels: Readonly<Record<Tab, string>>;
  /** The tabs to show, if not all. */
  readonly tabs?: readonly Tab[];
  readonly waiting?: Partial<Record<Tab, number>>;
}

export function TabBar<Tab extends string>({
  tab,
  onTab,
  labels,
  tabs = Object.keys(labels) as Tab[],
  waiting,
}: Props<Tab>) {
  const { t } = useUi();
  const onKeyDown = (event: KeyboardEvent) => {
    const at = tabs.indexOf(tab);
    const moves: Record<string, number> = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 };
    const index = ((moves[event.key] ?? NaN) + tabs.length) % tabs.length;
    const next = tabs[index];
    if (!next) return;
    event.preventDefault();
    onTab(next);
    (event.currentTarget as HTMLElement).querySelectorAll('button')[index]?.focus();
  };
  return (
    <div class="signoff-tabs" role="tablist" onKeyDown={onKeyDown}>
      {tabs.map((each) => (
        <button
          key={each}
          type="button"
          role="tab"
          class="signoff-plain signoff-tab"
          aria-selected={each === tab}
          tabIndex={each === tab ? 0 : -1}
          onClick={() => onTab(each)}
        >
          {labels[each]}
          {Boolean(waiting?.[each]) && (
            <span class="signoff-count is-waiting">{t.dashboard.number(waiting?.[each] ?? 0)}</span>
          )}
        </button>
      ))}
    </div>
  );
}

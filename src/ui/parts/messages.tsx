import type { ComponentChildren } from 'preact';
import { Icon } from './icon';

const ICONS = { error: 'alert-octagon', warning: 'alert-triangle', info: 'info' } as const;

interface CalloutProps {
  readonly tone: keyof typeof ICONS;
  readonly title?: string;
  readonly children: ComponentChildren;
}

export function Callout({ tone, title, children }: CalloutProps) {
  return (
    <div class={`signoff-callout is-${tone}`} role={tone === 'error' ? 'alert' : undefined}>
      <Icon name={ICONS[tone]} />
      <div class="signoff-callout-body">
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

interface EmptyProps {
  readonly icon: string;
  readonly title: string;
  /** A sentence on how things get into this list. */
  readonly hint: string;
  readonly children?: ComponentChildren;
}

export function Empty({ icon, title, hint, children }: EmptyProps) {
  return (
    <div class="signoff-empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      <p>{hint}</p>
      {children}
    </div>
  );
}

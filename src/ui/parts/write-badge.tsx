import type { WriteMode } from '../../core/vault/config/route';
import { useUi } from '../ui-context';

const TONES: Record<WriteMode, string> = {
  free: 'good',
  append: 'info',
  create: 'info',
  propose: 'warning',
  none: 'error',
};

export function WriteBadge({ write }: { write: WriteMode }) {
  return <span class={`signoff-badge signoff-write is-${TONES[write]}`}>{useUi().t.setup.modes[write]}</span>;
}

import type { RefObject } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { lookAt, newSince } from '../../../core/app/health/new-findings';
import { setsBehind } from '../../../core/app/health/sets-behind';
import { openContext } from '../../../core/app/perform';
import type { HealthReport } from '../../../core/health/check-health';
import { loadLastLook, saveLastLook } from '../../../obsidian/last-look';
import { useSnapshot, useUi } from '../../ui-context';
import { useAsync } from '../../use-async';

/**
 * Gives the findings that are new since the person last looked, and the sets that caused them. They stay new until the
 * tab is left. A report counts as seen only while `place` is on screen.
 */
export function useNewFindings(health: HealthReport | undefined, place: RefObject<HTMLElement | null>) {
  const { app, session } = useUi();
  const { overview } = useSnapshot();
  const [last, setLast] = useState(() => loadLastLook(app));
  useEffect(() => {
    if (!health?.complete || !place.current?.offsetParent) return;
    const look = lookAt(health.findings, session.clock.now().getTime());
    saveLastLook(app, look);
    if (!last) setLast(look);
  }, [health]);
  const fresh = useMemo(() => newSince(last, health?.findings ?? []), [health, last]);
  // Without its cause a finding is still shown, so an error is not.
  const { result: behind } = useAsync(
    async () =>
      last && fresh.length > 0 ? setsBehind(await openContext(session), last.at, fresh) : undefined,
    [fresh, overview],
  );
  return { fresh, behind };
}

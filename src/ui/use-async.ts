import { useEffect, useState } from 'preact/hooks';
import { useUi } from './ui-context';

/**
 * Returns the latest result of `load`, which runs again when `inputs` change. The old result stays until the new one is
 * in.
 */
export function useAsync<Result>(load: () => Promise<Result>, inputs: readonly unknown[]) {
  const ui = useUi();
  const [state, setState] = useState<{ result?: Result; error?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (result) => isCurrent && setState({ result }),
      (error: unknown) => isCurrent && setState({ error: ui.explain(error) }),
    );
    return () => void (isCurrent = false);
  }, inputs);
  return state;
}

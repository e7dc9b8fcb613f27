import { useEffect, useState } from 'preact/hooks';
import { useDesk } from './desk';

/** The latest answer to `ask`, which is asked again when `inputs` change. The old answer stays until the new one is in. */
export function useAnswer<Answer>(ask: () => Promise<Answer>, inputs: readonly unknown[]) {
  const desk = useDesk();
  const [state, setState] = useState<{ answer?: Answer; error?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    ask().then(
      (answer) => isCurrent && setState({ answer }),
      (error: unknown) => isCurrent && setState({ error: desk.explain(error) }),
    );
    return () => void (isCurrent = false);
  }, inputs);
  return state;
}

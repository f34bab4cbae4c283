import { useState } from 'preact/hooks';
import type { ServiceError } from '../../data/service.ts';

/** Follows one call to the service at a time. `retry` runs the one that failed again. */
export function useAction() {
  const [state, setState] = useState<{ isBusy?: boolean; isDone?: boolean; error?: ServiceError; retry?(): void }>({});
  function run(action: () => Promise<void>): void {
    setState({ isBusy: true });
    action().then(
      () => setState({ isDone: true }),
      (error) => setState({ error, retry: () => run(action) }),
    );
  }
  return { ...state, run, dismiss: () => setState({}) };
}

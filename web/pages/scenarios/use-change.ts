import { useState } from 'preact/hooks';
import { call, type ServiceError } from '../../data/service.ts';
import { forget } from '../../data/use-answer.ts';

/** Puts a scenario, or without text removes it. */
export function useChange() {
  const [state, setState] = useState<{ isBusy?: boolean; error?: ServiceError; done?: string }>({});
  async function change(name: string, text?: string): Promise<void> {
    setState({ isBusy: true });
    try {
      await call(`scenarios/${encodeURIComponent(name)}`, {
        method: text === undefined ? 'DELETE' : 'PUT',
        body: text,
      });
      setState({ done: name });
      forget();
    } catch (error) {
      setState({ error: error as ServiceError });
    }
  }
  return { ...state, change, dismiss: () => setState({}) };
}

import { isTurnedAway, token } from './token.ts';

export class ServiceError extends Error {
  /** 0 when there was no answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The path is relative, so the page also works behind a proxy that adds a prefix. */
export async function call(path: string, init: Pick<RequestInit, 'method' | 'body' | 'signal'> = {}): Promise<unknown> {
  const headers = new Headers(init.body === undefined ? {} : { 'content-type': 'application/yaml' });
  if (token.get()) headers.set('authorization', `Bearer ${token.get()}`);
  const response = await fetch(`v1/${path}`, { ...init, headers }).catch(() => {
    throw new ServiceError(0, 'the service does not answer. Check that "kube-whatif serve" is running');
  });
  if (response.ok) return response.status === 204 ? undefined : response.json();
  // A change that is refused must not take the editor, and the text in it, off the screen.
  const isUnfit = response.status === 401 || (response.status === 403 && token.get());
  if (isUnfit && !init.method) isTurnedAway.set(true);
  const body: { error?: string } = await response.json().catch(() => ({}));
  throw new ServiceError(response.status, body.error ?? `the service answered with status ${response.status}`);
}

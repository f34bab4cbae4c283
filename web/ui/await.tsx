import type { ComponentChildren } from 'preact';
import { NeedsService } from '../data/file.ts';
import { type Answer, refresh } from '../data/use-answer.ts';
import { Notice } from './notice.tsx';
import { ServiceOnly } from './service-only.tsx';
import { sentence } from './words.ts';

interface Props<T> {
  answer: Answer<T>;
  /** What is awaited: `the plan`. */
  what: string;
  children(value: T): ComponentChildren;
}

/** An answer, or else that it is on its way or why it failed. */
export function Await<T>({ answer: { value, error }, what, children }: Props<T>) {
  if (error instanceof NeedsService) return <ServiceOnly what={what} />;
  if (error) {
    return (
      <Notice tone="bad" title={`Could not load ${what}`} isAlert>
        <p>{sentence(error.message)}</p>
        <button type="button" onClick={refresh}>
          Try again
        </button>
      </Notice>
    );
  }
  if (value !== undefined) return <>{children(value)}</>;
  return (
    <p class="loading" role="status">
      Loading {what}…
    </p>
  );
}

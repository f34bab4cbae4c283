import type { ComponentChildren } from 'preact';
import type { Tone } from './badge.tsx';

interface Props {
  tone: Tone;
  title: ComponentChildren;
  /** Read out at once by a screen reader. */
  isAlert?: boolean;
  children?: ComponentChildren;
}

export function Notice({ tone, title, isAlert, children }: Props) {
  return (
    <div class={`notice ${tone}`} role={isAlert ? 'alert' : 'note'}>
      <strong>{title}</strong>
      {children}
    </div>
  );
}

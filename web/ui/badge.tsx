import type { ComponentChildren } from 'preact';

export type Tone = 'good' | 'info' | 'warn' | 'bad' | 'doubt' | 'plain';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}
